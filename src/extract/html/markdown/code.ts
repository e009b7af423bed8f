import { stripInvisible } from "../../../text/clean.js";
import { type Element, find, isElement } from "../dom/tree.js";
import { fenceFor } from "./escape.js";
import { markedChildren } from "./scripts.js";

/** The class conventions of Prism, highlight.js, GitHub, Sphinx, Pandoc and SyntaxHighlighter. */
const LANGUAGE_CLASS =
  /(?:^|\s)(?:language-|lang-|highlight-source-|highlight-text-|highlight-|brush: ?|sourceCode |hljs (?!lang))([\w+#]{1,20}(?:-[a-z]{1,10})?)(?=[\s;]|$)/;
const NO_LANGUAGE =
  /^(?:none|default|plain|plaintext|text|txt|undefined|auto|nohighlight|wrap|wrapper|container)$/;
const WRAPPER_LEVELS = 6;

/** A `pre` element as the lines of a fenced block; none if it is blank. */
export function codeLines(pre: Element): string[] {
  const code = stripInvisible(codeText(pre)).replaceAll("\u00A0", " ").trimEnd();
  if (!code) return [];
  const lines = code.split("\n");
  const fence = fenceFor(code, 3);
  return [fence + languageOf(pre), ...lines.slice(lines.findIndex((line) => line.trim())), fence];
}

/** Highlighters end a line with a line feed, a `br`, the end of a block, or a mixture of them. */
function codeText(pre: Element): string {
  const parts: string[] = [];
  let lineIsOpen = false;
  let justEndedBlock = false;
  const add = (text: string): void => {
    const fresh = justEndedBlock ? text.replace(/^\r?\n/, "") : text;
    justEndedBlock = false;
    if (!fresh) return;
    parts.push(fresh);
    lineIsOpen = !fresh.endsWith("\n");
  };
  const visit = (element: Element): void => {
    const isLine = element.breaks || /(?:^|\s)(?:code-|token-)?line(?:\s|$)/.test(element.className);
    if (isLine && lineIsOpen) add("\n");
    if (isLine) justEndedBlock = false;
    const partsBefore = parts.length;
    for (const child of markedChildren(element)) {
      if (!isElement(child)) add(child);
      else if (child.tag === "br") add("\n");
      else visit(child);
    }
    if (isLine && (lineIsOpen || parts.length === partsBefore)) {
      add("\n");
      justEndedBlock = true;
    }
  };
  visit(pre);
  return parts.join("");
}

function languageOf(pre: Element): string {
  const places = [find(pre, (element) => element.tag === "code")];
  for (let at: Element | undefined = pre; at && places.length <= WRAPPER_LEVELS + 1; at = at.parent) {
    if (at.tag === "body" || at.tag === "main" || at.tag === "article") break;
    places.push(at);
  }
  for (const place of places) {
    if (!place) continue;
    const { attributes, className } = place;
    const declared = attributes["data-language"] ?? attributes["data-lang"];
    // GitHub puts the programming language in `lang`; anywhere else that names a human one.
    const name = declared ?? LANGUAGE_CLASS.exec(className)?.[1] ?? (place === pre ? attributes.lang : "");
    const language = name?.toLowerCase() ?? "";
    if (/^[\w+#.-]{1,30}$/.test(language)) return NO_LANGUAGE.test(language) ? "" : language;
  }
  return "";
}
