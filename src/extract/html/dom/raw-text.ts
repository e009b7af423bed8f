/** Elements whose content is not markup. */
const RAW_ENDS = new Map(
  ["style", "title", "textarea", "iframe", "noembed", "noframes", "xmp"].map((tag) => [
    tag,
    new RegExp(`</${tag}(?=[\\s/>])`, "gi"),
  ]),
);
const SCRIPT_MARKS = /<\/?script(?=[\s/>])|<!(?=--)|-->/gi;

export const isRawText = (tag: string): boolean =>
  tag === "script" || tag === "plaintext" || RAW_ENDS.has(tag);

/** Where the end tag of such an element begins, if it has one. */
export function rawTextEnd(tag: string, html: string, start: number): number | undefined {
  if (tag === "script") return scriptEnd(html, start);
  const endTag = RAW_ENDS.get(tag);
  if (!endTag) return undefined;
  endTag.lastIndex = start;
  return endTag.exec(html)?.index;
}

/** Within `<!--` and `-->`, a script may write another, whose end tag is not its own. */
function scriptEnd(html: string, start: number): number | undefined {
  let [inComment, inInner] = [false, false];
  SCRIPT_MARKS.lastIndex = start;
  for (let match = SCRIPT_MARKS.exec(html); match; match = SCRIPT_MARKS.exec(html)) {
    const [mark] = match;
    if (mark === "<!") inComment = true;
    else if (mark === "-->") [inComment, inInner] = [false, false];
    else if (mark[1] !== "/") inInner = inComment;
    else if (inInner) inInner = false;
    else return match.index;
  }
  return undefined;
}
