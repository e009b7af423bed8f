import { codeSpan, escapeLabel, escapeText } from "./escape.js";
import { PLAIN, type Span, type Style } from "./spans.js";

/** Styles nest in this order, outermost first. */
const LAYERS = [
  { key: "strike", mark: "~~" },
  { key: "bold", mark: "**" },
  { key: "href", mark: "" },
  { key: "italic", mark: "*" },
] as const;

/** The characters on either side of some spans, and whether they lie in a link. */
interface Surroundings {
  before: string;
  after: string;
  inLink: boolean;
}

/** Writes spans as Markdown. Line feeds pass through. */
export function writeSpans(spans: Span[]): string {
  const [only] = spans;
  if (spans.length === 1 && only?.kind === "text" && only.style === PLAIN) return escapeText(only.text);
  return writeLayer(spans, 0, { before: " ", after: " ", inLink: false });
}

function writeLayer(spans: Span[], depth: number, around: Surroundings): string {
  const layer = LAYERS[depth];
  if (layer && !hasStyle(spans, layer.key)) return writeLayer(spans, depth + 1, around);

  const groups = groupBy(spans, layer?.key);
  const parts: string[] = [];
  for (let index = 0; index < groups.length; index++) {
    const group = groups[index];
    const first = group?.[0];
    if (!first) continue;
    const before = parts.at(-1)?.at(-1) ?? around.before;
    const after = firstCharacter(groups[index + 1]?.[0]) ?? around.after;
    const value = layer && first.style[layer.key];
    let part: string;
    if (!layer) part = writeSpan(first, { before, after, inLink: around.inLink });
    else if (typeof value === "string") {
      part = link(writeLayer(group, depth + 1, { before: " ", after: " ", inLink: true }), value);
    } else {
      part = writeLayer(group, depth + 1, { before, after, inLink: around.inLink });
      const isAmbiguous = layer.key === "italic" && first.style.bold && couldClose(before, part);
      if (value && !isAmbiguous) part = emphasise(part, layer.mark, before, after);
    }
    // An exclamation mark would turn the link after it into an image.
    if (before === "!" && part[0] === "[" && parts.length > 0) parts.push(`${parts.pop()?.slice(0, -1)}\\!`);
    if (part) parts.push(part);
  }
  return parts.join("");
}

function hasStyle(spans: Span[], key: keyof Style): boolean {
  for (const { style } of spans) if (style !== PLAIN && style[key]) return true;
  return false;
}

/** With no key, each is alone. */
function groupBy(spans: Span[], key: keyof Style | undefined): Span[][] {
  const groups: Span[][] = [];
  for (const span of spans) {
    const group = groups.at(-1);
    if (key && group?.[0] && group[0].style[key] === span.style[key]) group.push(span);
    else groups.push([span]);
  }
  return groups;
}

function firstCharacter(span: Span | undefined): string | undefined {
  return span?.kind === "code" ? "`" : span?.text[0];
}

function writeSpan({ kind, text, style }: Span, { before, after, inLink }: Surroundings): string {
  if (kind === "markup") return text;
  // A link that opens a line, with `]:` in its code, would read as the definition of a link.
  const isCode = kind === "code" && !(inLink && text.includes("]:"));
  // Two code spans that touch would read as one longer fence.
  if (isCode) return (before === "`" ? " " : "") + codeSpan(text);
  const escaped = inLink ? escapeLabel(text) : escapeText(text, after);
  // Even a lone tilde would join the marks of struck text.
  return style.strike ? escaped.replace(/\\.|~/g, (match) => (match === "~" ? "\\~" : match)) : escaped;
}

/** Splits off the white space at both ends, which must stay outside any mark. */
function splitEdges(text: string): [string, string, string] {
  const core = text.trim();
  const start = text.length - text.trimStart().length;
  return [text.slice(0, start), core, text.slice(start + core.length)];
}

function link(label: string, destination: string): string {
  const [lead, core, trail] = splitEdges(label);
  return core ? `${lead}[${core}](${destination})${trail}` : label;
}

const isPunctuation = (character: string): boolean => /[\p{P}\p{S}\p{Cs}]/u.test(character);
const isInWord = (character: string): boolean => !/[\s\p{P}\p{S}]/u.test(character);

/** Inside bold text, an opening `*` that could also close something would take one of the bold's marks. */
function couldClose(before: string, text: string): boolean {
  const first = text.charAt(0);
  return /\S/.test(before) && /\S/.test(first) && (isInWord(before) || isPunctuation(first));
}

/** Emphasis is left out where CommonMark would not recognise the marks and show them as text. */
function emphasise(text: string, mark: string, before: string, after: string): string {
  const [lead, whole, space] = splitEdges(text);
  const shifts = !space && isInWord(after) && /[^\\][:.,!?：。，！？、]$/.test(whole.slice(-2));
  const core = shifts ? whole.slice(0, -1) : whole;
  const trail = shifts ? whole.slice(-1) : space;
  if (!/[\p{L}\p{N}]/u.test(core) || core.endsWith(" ")) return text;
  const opens = lead || !(/[*~]/.test(before) || (isInWord(before) && isPunctuation(core.charAt(0))));
  const closes = trail || !(after === "~" || (isInWord(after) && isPunctuation(core.slice(-1))));
  // Without its marks, an old price would read as live. A space lets them count.
  if (mark === "~~") return `${opens ? lead : " "}~~${core}~~${closes ? trail : " "}`;
  return opens && closes ? lead + mark + core + mark + trail : text;
}
