import { type Element, find, isElement, type Node, setOf, textOf } from "../dom/tree.js";

const FUNCTIONS = setOf(
  "arccos arcsin arctan cos cosh cot det exp gcd inf lim ln log max min sin sinh sup tan tanh",
);
const ACCENTS = new Map(
  Object.entries({
    hat: "^ˆ\u0302",
    bar: "¯‾―_\u0304",
    vec: "→\u20D7",
    tilde: "~˜\u0303",
    dot: "˙\u0307",
    ddot: "¨",
  }).flatMap(([name, signs]) => [...signs].map((sign) => [sign, name] as const)),
);
const FONTS = new Map([
  ["bold", "mathbf"],
  ["double-struck", "mathbb"],
  ["script", "mathcal"],
  ["fraktur", "mathfrak"],
]);
const PRESCRIPTS = "\\prescripts";

/** The TeX that a `math` element was made from, or else TeX that means the same. */
export function texOfMathMl(math: Element): string {
  const annotation = find(
    math,
    ({ tag, attributes }) => tag === "annotation" && /tex/i.test(attributes.encoding ?? ""),
  );
  const tex = ((annotation && textOf(annotation)) || math.attributes.alttext || toTex(math)).trim();
  return /^\{\\(?:display|text)style /.test(tex) ? tex.slice(tex.indexOf(" ") + 1, -1) : tex;
}

export const escapeTex = (text: string): string => text.replace(/[{}$%#&]/g, "\\$&");

/** Plain text would turn a half into 12. */
function toTex(node: Node): string {
  if (!isElement(node)) return escapeTex(node.trim());
  const { tag, attributes, children } = node;
  if (tag.startsWith("annotation") || tag === "mphantom") return "";
  // An empty element still holds its place, as the base of an isotope's number does.
  const parts = children.filter((child) => isElement(child) || child.trim()).map(toTex);
  const font = FONTS.get(attributes.mathvariant ?? "");
  if (font) return `\\${font}{${parts.join("")}}`;
  if (tag === "mfenced")
    return `${escapeTex(attributes.open ?? "(")}${parts.join(attributes.separators?.trim().charAt(0) ?? ",")}${escapeTex(attributes.close ?? ")")}`;
  if (tag === "mfrac" && /^0[a-z]*$/.test(attributes.linethickness ?? ""))
    return `{${parts.join(" \\atop ")}}`;
  return composeTex(tag, parts);
}

/** The TeX for a MathML element, given that of its children. */
export function composeTex(tag: string, parts: string[]): string {
  const [a = "", b = "", c = ""] = parts;
  const base = /^(?:.|\d+|\\[a-z]+ ?|\(.*\))$/u.test(a) ? a : `{${a}}`;
  switch (tag) {
    case "mfrac":
      return `\\frac{${a}}{${b}}`;
    case "msqrt":
      return `\\sqrt{${parts.join("")}}`;
    case "mroot":
      return `\\sqrt[${b}]{${a}}`;
    case "mover":
      return ACCENTS.has(b) ? `\\${ACCENTS.get(b)}{${a}}` : `\\overset{${b}}{${a}}`;
    case "msup":
      return `${base}^{${b}}`;
    case "msub":
    case "munder":
      return `${base}_{${b}}`;
    case "msubsup":
    case "munderover":
      return `${base}_{${b}}^{${c}}`;
    case "mmultiscripts":
      return multiscripts(parts);
    case "mprescripts":
      return PRESCRIPTS;
    case "mtable":
      return `\\begin{matrix}${parts.join(" \\\\ ")}\\end{matrix}`;
    case "mtr":
    case "mlabeledtr":
      return parts.join(" & ");
    case "mtext":
      return a && `\\text{${a}}`;
    case "mspace":
      return " ";
    case "maction":
      return a;
    case "mi":
    case "mo":
      return FUNCTIONS.has(a) ? `\\${a} ` : parts.join("");
    default:
      return parts.join("");
  }
}

/** The scripts come in pairs, lower then upper: first those after the base, then those before it. */
function multiscripts([base = "", ...scripts]: string[]): string {
  const split = scripts.includes(PRESCRIPTS) ? scripts.indexOf(PRESCRIPTS) : scripts.length;
  const write = (pairs: string[]): string =>
    pairs.map((script, at) => script && `${at % 2 ? "^" : "_"}{${script}}`).join("");
  const before = write(scripts.slice(split + 1));
  return `${before && `{}${before}`}${base}${write(scripts.slice(0, split))}`;
}
