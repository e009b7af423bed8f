import { type Element, find, isElement, type Node, setOf, textOf } from "../dom/tree.js";
import { isPlanted } from "./tex-source.js";

const FUNCTIONS = setOf(
  "arccos arcsin arctan cos cosh cot det exp gcd inf lim ln log max min sin sinh sup tan tanh",
);

const bySign = (signsByName: Record<string, string>): Map<string, string> =>
  new Map(
    Object.entries(signsByName).flatMap(([name, signs]) => [...signs].map((sign) => [sign, name] as const)),
  );

const ABOVE = bySign({
  hat: "^ˆ\u0302",
  bar: "¯‾―_\u0304\u0305",
  vec: "→\u20D7",
  tilde: "~˜\u0303",
  dot: "˙\u0307",
  ddot: "¨\u0308",
  check: "ˇ\u030C",
  breve: "˘\u0306",
  overbrace: "⏞︷",
});
const BELOW = bySign({ underline: "_¯‾―\u0332", underbrace: "⏟︸" });
const FONTS = new Map(
  Object.entries({
    bold: "mathbf",
    "bold-italic": "boldsymbol",
    "double-struck": "mathbb",
    script: "mathcal",
    "bold-script": "mathcal",
    fraktur: "mathfrak",
    "bold-fraktur": "mathfrak",
    "sans-serif": "mathsf",
    monospace: "mathtt",
  }),
);
/** What stands before and after the content of an `menclose`, by its notation. */
const ENCLOSURES = new Map<string, [string, string]>([
  ["radical", ["\\sqrt{", "}"]],
  ["longdiv", ["\\overline{)", "}"]],
  ["actuarial", ["\\overline{", "|}"]],
  ["madruwb", ["\\underline{", "|}"]],
  ["box", ["\\boxed{", "}"]],
  ["roundedbox", ["\\boxed{", "}"]],
  ["top", ["\\overline{", "}"]],
  ["bottom", ["\\underline{", "}"]],
  ["left", ["|", ""]],
  ["right", ["", "|"]],
  ["updiagonalstrike", ["\\cancel{", "}"]],
  ["downdiagonalstrike", ["\\bcancel{", "}"]],
  ["horizontalstrike", ["\\sout{", "}"]],
]);
/** Signs that are not drawn, and TeX's own. An invisible plus joins the parts of a mixed number. */
const SIGNS = new Map(
  Object.entries({ "\u2061": "", "\u2062": "", "\u2063": ",", "\u2064": "+", "\\": "\\backslash " }),
);
const TOKEN_TAGS = setOf("mi mn mo ms mtext");
/** Content MathML, which no browser lays out. Its operands in a row would read as one number. */
const CONTENT_TAGS = setOf("apply bind ci cn csymbol");
const PRESCRIPTS = "\\prescripts";

/** The TeX that a `math` element was made from, or else TeX that means the same. Empty if it cannot be read. */
export function texOfMathMl(math: Element): string {
  const annotation = find(
    math,
    ({ tag, attributes }) => tag === "annotation" && /tex/i.test(attributes.encoding ?? ""),
  );
  const source = ((annotation && textOf(annotation)) || math.attributes.alttext || "").trim();
  const tex =
    source && !isPlanted(source, () => toTex(math))
      ? source
      : isContentMarkup(math)
        ? ""
        : toTex(math).trim();
  return /^\{\\(?:display|text)style /.test(tex) ? tex.slice(tex.indexOf(" ") + 1, -1) : tex;
}

function isContentMarkup({ tag, children }: Element): boolean {
  return (
    CONTENT_TAGS.has(tag) ||
    (!tag.startsWith("annotation") && children.some((child) => isElement(child) && isContentMarkup(child)))
  );
}

export const escapeTex = (text: string): string =>
  text.replace(/[{}$%#&\\\u2061-\u2064]/g, (sign) => SIGNS.get(sign) ?? `\\${sign}`);

/** Plain text would turn a half into 12. */
function toTex(node: Node): string {
  if (!isElement(node)) return escapeTex(node.trim());
  const { tag, attributes, hidden } = node;
  if (hidden || tag.startsWith("annotation") || tag === "mphantom") return "";
  const tex = TOKEN_TAGS.has(tag) ? tokenTex(node) : layoutTex(node);
  const font = tex && FONTS.get(attributes.mathvariant ?? "");
  return font ? `\\${font}{${tex}}` : tex;
}

function tokenTex(token: Element): string {
  const { tag, attributes } = token;
  const shownText = (node: Node): string =>
    !isElement(node)
      ? node
      : node.hidden
        ? ""
        : (node.attributes.alt ?? node.children.map(shownText).join(""));
  // Only a space that does not break counts at either end.
  const text = escapeTex(
    shownText(token)
      .replace(/[ \t\n]+/g, " ")
      .replace(/^ | $/g, ""),
  );
  if (tag === "ms")
    return `\\text{${escapeTex(attributes.lquote ?? '"')}${text}${escapeTex(attributes.rquote ?? '"')}}`;
  if (tag === "mtext") return text.trim() ? `\\text{${text}}` : text && " ";
  const isWord = tag !== "mn" && /^[a-z]{2,}$/i.test(text) && !FUNCTIONS.has(text);
  return isWord && !FONTS.has(attributes.mathvariant ?? "") ? `\\mathrm{${text}}` : composeTex(tag, [text]);
}

function layoutTex({ tag, attributes, children }: Element): string {
  // An empty element still holds its place, as the base of an isotope's number does.
  const parts = children.filter((child) => isElement(child) || child.trim()).map(toTex);
  switch (tag) {
    case "mfenced":
      return fenced(parts, attributes);
    case "menclose":
      return enclosed(row(parts), attributes.notation ?? "longdiv");
    case "maction":
      return parts[Number(attributes.selection ?? 1) - 1] ?? parts[0] ?? "";
    case "mglyph":
      return composeTex("mtext", [escapeTex(attributes.alt ?? "")]);
    case "mspace":
      return attributes.linebreak === "newline" ? " \\\\ " : " ";
    case "mfrac":
      return /^0(?:\.0+)?[a-z]*$/.test(attributes.linethickness ?? "")
        ? `{${parts.join(" \\atop ")}}`
        : composeTex(tag, parts);
    default:
      return composeTex(tag, parts);
  }
}

/** The TeX for a MathML element, given that of its children. */
export function composeTex(tag: string, parts: string[]): string {
  const [a = "", b = "", c = ""] = parts;
  const base = /^(?:.|\d+|\\[a-z]+ ?|\([^()]*\))$/u.test(a) ? a : `{${a}}`;
  switch (tag) {
    case "mfrac":
      return `\\frac{${a}}{${b}}`;
    case "msqrt":
      return `\\sqrt{${row(parts)}}`;
    case "mroot":
      return `\\sqrt[${b}]{${a}}`;
    case "mover":
      return ABOVE.has(b) ? `\\${ABOVE.get(b)}{${a}}` : `\\overset{${b}}{${a}}`;
    case "munder":
      if (BELOW.has(b)) return `\\${BELOW.get(b)}{${a}}`;
      return takesLimits(a) ? `${a.startsWith("\\under") ? a : base}_{${b}}` : `\\underset{${b}}{${a}}`;
    case "munderover":
      return takesLimits(a)
        ? `${base}_{${b}}^{${c}}`
        : composeTex("mover", [composeTex("munder", [a, b]), c]);
    case "msup":
      return `${base}^{${b}}`;
    case "msub":
      return `${base}_{${b}}`;
    case "msubsup":
      return `${base}_{${b}}^{${c}}`;
    case "mmultiscripts":
      return multiscripts([base, ...parts.slice(1)]);
    case "mprescripts":
      return PRESCRIPTS;
    case "mtable":
      return `\\begin{matrix}${parts.join(" \\\\ ")}\\end{matrix}`;
    case "mtr":
      return parts.join(" & ");
    case "mlabeledtr":
      return `${parts.slice(1).join(" & ")} \\qquad ${a}`;
    case "mstack":
      return stacked(parts);
    case "mlongdiv":
      return stacked([b, `${a}\\overline{)${c}}`, ...parts.slice(3)]);
    case "msgroup":
      return parts.join(" \\\\ ");
    case "msrow":
      return parts.join("");
    case "mscarries":
      return `{\\scriptstyle ${parts.map((carry) => carry || "\\phantom{0}").join("\\,")}}`;
    case "msline":
      return "\\hline";
    case "mtext":
      return a && `\\text{${a}}`;
    case "mspace":
      return " ";
    case "maction":
    case "semantics":
      return a;
    case "mi":
    case "mo":
      return FUNCTIONS.has(a) ? `\\${a} ` : parts.join("");
    case "mn":
      return parts.join("");
    default:
      return row(parts);
  }
}

/** Two numbers side by side must not become one. An empty part between them is an invisible sign for times. */
function row(parts: string[]): string {
  let [tex, last, hasGap] = ["", "", false];
  for (const part of parts) {
    if (part && /\d/.test(last) && /^\d/.test(part)) tex += hasGap ? "\\cdot " : "\\,";
    tex += part;
    [last, hasGap] = [part.at(-1) ?? last, part === ""];
  }
  return tex;
}

const takesLimits = (base: string): boolean => /^(?:[∑∏∐∫-∳⋀-⋃⨀-⨆]|\\[a-z]+ )$|^\\underbrace/.test(base);

/** Sums as they are set out at school. */
const stacked = (rows: string[]): string =>
  `\\begin{array}{r}${rows.join(" \\\\ ").replaceAll("\\hline \\\\", "\\hline")}\\end{array}`;

/** The last separator serves for all further gaps. */
function fenced(
  parts: string[],
  { open = "(", close = ")", separators = "," }: Element["attributes"],
): string {
  const signs = [...separators.replace(/\s/g, "")].map(escapeTex);
  const joined = parts.flatMap((part, at) =>
    at > 0 && signs.length > 0 ? [signs[at - 1] ?? signs.at(-1) ?? "", part] : part,
  );
  return escapeTex(open) + row(joined) + escapeTex(close);
}

function enclosed(content: string, notations: string): string {
  let tex = content;
  for (const notation of new Set(notations.toLowerCase().match(/[a-z]+/g))) {
    const [before, after] = ENCLOSURES.get(notation) ?? [`\\enclose{${notation}}{`, "}"];
    tex = before + tex + after;
  }
  return tex;
}

/** The scripts come in pairs, lower then upper: first those after the base, then those before it. */
function multiscripts([base = "", ...scripts]: string[]): string {
  const split = scripts.includes(PRESCRIPTS) ? scripts.indexOf(PRESCRIPTS) : scripts.length;
  const write = (pairs: string[]): string =>
    pairs
      .map(
        (script, at) => (at > 0 && at % 2 === 0 ? "{}" : "") + (script && `${at % 2 ? "^" : "_"}{${script}}`),
      )
      .join("");
  const before = write(scripts.slice(split + 1));
  return `${before && `{}${before}`}${base}${write(scripts.slice(0, split))}`;
}
