import { type Element, find, isElement, type Node, textOf } from "../dom/tree.js";

/** Wrappers that hold a formula twice: as MathML for screen readers, and drawn with spans or an image. */
const TYPESET_CLASS = /(?:^|\s)(?:katex|katex-display|mwe-math-element)(?:\s|$)/;
const SOURCE_CLASS = /(?:^|\s)(?:math|math-container|arithmatex|math-inline|math-display)(?:\s|$)/;
const IMAGE_CLASS = /(?:^|\s)(?:latex|tex|math|ql-img-\S{1,30}|mwe-math-fallback\S{1,30})(?:\s|$)/;
const DELIMITERS = [
  ["$$", "$$", true],
  ["\\[", "\\]", true],
  ["\\(", "\\)", false],
  ["$", "$", false],
] as const;

export interface Formula {
  tex: string;
  display: boolean;
}

/** The formula that an element stands for, in the markup of MathML, KaTeX, MathJax, MediaWiki or WordPress. */
export function formulaOf(element: Element): Formula | undefined {
  const { tag, className, attributes } = element;
  if (tag === "math") return fromMathMl(element);
  if (tag === "script") return { tex: textOf(element), display: /display/.test(attributes.type ?? "") };
  const source = attributes["data-latex"] ?? attributes["data-tex"];
  if (source) return { tex: source, display: element.breaks };
  if (tag === "img") {
    return attributes.alt && IMAGE_CLASS.test(className)
      ? { tex: attributes.alt, display: false }
      : undefined;
  }
  if (tag !== "mjx-container" && !/math|katex/.test(className)) return undefined;
  if (tag === "mjx-container" || TYPESET_CLASS.test(className)) {
    const math = find(element, (inner) => inner.tag === "math");
    const formula = math && fromMathMl(math);
    return formula && { ...formula, display: formula.display || className.includes("katex-display") };
  }
  return SOURCE_CLASS.test(className) && !element.children.some(isElement) ? fromSource(element) : undefined;
}

function fromSource(element: Element): Formula | undefined {
  const text = textOf(element).trim();
  for (const [open, close, display] of DELIMITERS) {
    if (text.startsWith(open) && text.endsWith(close))
      return { tex: text.slice(open.length, -close.length), display };
  }
  return text.startsWith("\\begin") ? { tex: text, display: true } : undefined;
}

function fromMathMl(math: Element): Formula {
  const annotation = find(
    math,
    ({ tag, attributes }) => tag === "annotation" && /tex/i.test(attributes.encoding ?? ""),
  );
  const tex = (annotation ? textOf(annotation) : (math.attributes.alttext ?? toTex(math))).trim();
  const unwrapped = /^\{\\(?:display|text)style /.test(tex) ? tex.slice(tex.indexOf(" ") + 1, -1) : tex;
  return { tex: unwrapped, display: math.attributes.display === "block" };
}

/** For MathML with no TeX beside it: plain text would turn a half into 12. */
function toTex(node: Node): string {
  if (!isElement(node)) return node.trim().replace(/[{}$%#&]/g, "\\$&");
  if (node.tag.startsWith("annotation")) return "";
  const parts = node.children.map(toTex).filter(Boolean);
  const [a = "", b = "", c = ""] = parts;
  switch (node.tag) {
    case "mfrac":
      return `\\frac{${a}}{${b}}`;
    case "msqrt":
      return `\\sqrt{${parts.join("")}}`;
    case "mroot":
      return `\\sqrt[${b}]{${a}}`;
    case "msup":
    case "mover":
      return `${a}^{${b}}`;
    case "msub":
    case "munder":
      return `${a}_{${b}}`;
    case "msubsup":
    case "munderover":
      return `${a}_{${b}}^{${c}}`;
    case "mtable":
      return `\\begin{matrix}${parts.join(" \\\\ ")}\\end{matrix}`;
    case "mtr":
      return parts.join(" & ");
    case "mtext":
      return a && `\\text{${a}}`;
    default:
      return parts.join("");
  }
}
