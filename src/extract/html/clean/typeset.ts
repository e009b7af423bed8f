import { type Element, isElement, type Node, walk } from "../dom/tree.js";
import { composeTex, escapeTex } from "./mathml.js";

/** Stands for a part that cannot be read back. A formula with its parts in the wrong order is worse than none. */
const UNKNOWN = "\0";
const MATHJAX_UNKNOWN = /^(?:mroot|munder|mover|munderover|mtable|mmultiscripts|menclose|stretchy-[hv])$/;
/** TeX sets every variable in italics, which MathJax draws with letters of their own. */
const ITALIC_LETTER = /[\u{1D434}-\u{1D467}\u{1D6E2}-\u{1D71B}\u210E]/gu;

/** Reads TeX back from what MathJax 3 or KaTeX drew, for pages that keep neither its source nor MathML. */
export function texOfTypeset(element: Element): string {
  const tex = element.tag === "mjx-container" ? fromMathJax(element) : fromKatex(element);
  return tex.includes(UNKNOWN) ? "" : tex.replace(ITALIC_LETTER, (letter) => letter.normalize("NFKC"));
}

/** Its SVG and its HTML both name each part as MathML does, and each glyph by its code point. */
function fromMathJax(node: Node): string {
  if (!isElement(node)) return escapeTex(node.trim());
  const { tag, attributes, className, children } = node;
  const code = attributes["data-c"] ?? /\bmjx-c([\dA-F]{2,5})\b/.exec(className)?.[1];
  if (code)
    return /^[\dA-F]{2,5}$/i.test(code)
      ? escapeTex(String.fromCodePoint(Number.parseInt(code, 16)))
      : UNKNOWN;
  const name = attributes["data-mml-node"] ?? tag.replace("mjx-", "");
  if (MATHJAX_UNKNOWN.test(name)) return UNKNOWN;
  const parts = operandsOf(children)
    .map(fromMathJax)
    .filter((part) => part && (name !== "msqrt" || part !== "√"));
  const [base = "", upper = "", lower = ""] = parts;
  return composeTex(name, name === "msubsup" ? [base, lower, upper] : parts);
}

function operandsOf(nodes: Node[]): Node[] {
  return nodes.flatMap((node) =>
    isElement(node) && /^mjx-(?:frac|script|sqrt)$/.test(node.tag) ? operandsOf(node.children) : node,
  );
}

/** KaTeX stacks the parts of a fraction, and the scripts, from the bottom up. */
function fromKatex(node: Node): string {
  if (!isElement(node)) return escapeTex(node.replaceAll("\u200B", "").trim());
  const classes = node.className.split(" ");
  if (classes.includes("vlist")) return UNKNOWN;
  if (!classes.some((name) => name === "mfrac" || name === "msupsub" || name === "sqrt"))
    return node.children.map(fromKatex).join("");

  const stack: string[] = [];
  let hangsBelow = false;
  walk(node, ({ className, children }) => {
    hangsBelow ||= className.includes("vlist-t2");
    if (className !== "vlist") return true;
    for (const part of children.map(fromKatex)) if (part) stack.push(part);
    return false;
  });
  const [lower = "", upper] = stack;
  if (stack.length > 2) return UNKNOWN;
  if (classes.includes("sqrt")) return upper ? UNKNOWN : composeTex("msqrt", [lower]);
  if (classes.includes("mfrac")) return composeTex("mfrac", [upper ?? UNKNOWN, lower]);
  return upper ? `_{${lower}}^{${upper}}` : `${hangsBelow ? "_" : "^"}{${lower}}`;
}
