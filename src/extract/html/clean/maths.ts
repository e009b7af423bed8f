import { parseHtml } from "../dom/parse.js";
import { closest, type Element, find, isElement, type Node, siblingElement, textOf } from "../dom/tree.js";
import { texOfMathMl } from "./mathml.js";
import { isPlanted } from "./tex-source.js";
import { texOfTypeset } from "./typeset.js";

const MAY_BE_MATHS = /math|katex|formula|equation|mjx/i;
/** MathJax 2 leaves a preview and a drawing before the script that holds the source. */
const MATHJAX_2_CLASS =
  /(?:^|\s)(?:MathJax(?:_Preview|_Display|_SVG|_SVG_Display|_CHTML|_MathML)?|MJXc-display)(?:\s|$)/;
/** Wrappers that hold a formula drawn with spans or an image, and mostly as MathML too. */
const TYPESET_CLASS = /(?:^|\s)(?:katex|katex-display|mwe-math-element)(?:\s|$)/;
const SOURCE_CLASS =
  /(?:^|\s)(?:math|math-container|math-tex|arithmatex|katex-eq|(?:math|formula|equation)-(?:inline|display|block))(?:\s|$)/;
const SOURCE_ATTRIBUTES = ["data-math", "data-formula", "data-equation", "data-expr"];
const IMAGE_CLASS =
  /(?:^|\s)(?:latex\w{0,10}|tex|math|equation|formula|ql-img-\S{1,30}|mwe-math-fallback\S{1,30})(?:\s|$)/i;
/** Services that draw the TeX in an image's address. */
const DRAWING_SERVICE =
  /(?:codecogs\.com\/[\w.]+\?|(?:mime|math)tex\.cgi\?|(?:latex\.php|equation|render\/math)\?(?:latex|tex|math)=|cht=tx&(?:[^&]*&){0,4}chl=)([^&]+)/;
const MAX_SHOWN_CHARS = 4000;
const DELIMITERS = [
  ["$$", "$$", true],
  ["\\[", "\\]", true],
  ["\\(", "\\)", false],
  ["$", "$", false],
] as const;

export interface Formula {
  /** Empty if the page shows a formula here that cannot be read. */
  tex: string;
  display: boolean;
}

export function hideIfTypesetTwice(element: Element): void {
  if (!element.className.includes("M") || !MATHJAX_2_CLASS.test(element.className)) return;
  const next = siblingElement(element, 1);
  const isPreview = element.className.includes("Preview");
  element.hidden ||=
    next?.tag === "script" ||
    (isPreview && (MATHJAX_2_CLASS.test(next?.className ?? "") || !textOf(element)));
}

/** The formula that an element stands for, in the markup of MathML, KaTeX, MathJax, MediaWiki or an image. */
export function formulaOf(element: Element): Formula | undefined {
  const { tag, className, attributes } = element;
  if (tag === "math") return { tex: texOfMathMl(element), display: attributes.display === "block" };
  if (tag === "script") return fromScript(element);
  if (tag === "img") return fromImage(element);
  const isNamed =
    tag === "mjx-container" ||
    tag === "d-math" ||
    tag === "math-renderer" ||
    (className !== "" && MAY_BE_MATHS.test(className));
  const declared =
    attributes["data-latex"] ?? attributes[className === "ql-formula" ? "data-value" : "data-tex"];
  if (!isNamed && !declared) return undefined;

  const display =
    element.breaks || /^(?:true|block)$/.test(attributes.display ?? "") || /display|block/i.test(className);
  const isTypeset =
    tag === "mjx-container" || TYPESET_CLASS.test(className) || MATHJAX_2_CLASS.test(className);
  const written = declared ?? SOURCE_ATTRIBUTES.map((name) => attributes[name]).find(Boolean);
  const source = trusted(written, element);
  if (source && !/^(?:true|false)$/.test(source) && !find(element, ({ tag }) => tag === "p"))
    return undelimited(source) ?? { tex: source, display };
  if (isTypeset) return fromTypeset(element, display);
  if (source !== written && !shownText(element)) return { tex: "", display };
  if ((!SOURCE_CLASS.test(className) && !tag.includes("math")) || element.children.some(isElement))
    return undefined;
  // A bare `math` may also be the class of a school subject's label.
  const text = textOf(element).trim();
  const isSurely =
    /inline|display|block|katex/.test(className) || tag.includes("math") || /[\\^_]/.test(text);
  return undelimited(text) ?? (isSurely ? { tex: text, display } : undefined);
}

/** The source that an attribute gives, unless it says more than the element shows. */
const trusted = (source: string | undefined, element: Element): string | undefined =>
  source && isPlanted(source, () => shownText(element)) ? undefined : source;

/** Only its start, since formulas may nest around a whole page. */
function shownText(node: Node, before = ""): string {
  if (!isElement(node)) return before + node.trim().slice(0, MAX_SHOWN_CHARS);
  let text = before;
  for (const child of node.hidden ? [] : node.children) {
    if (text.length >= MAX_SHOWN_CHARS) break;
    text = shownText(child, text);
  }
  return text;
}

function fromScript(script: Element): Formula {
  const { type = "" } = script.attributes;
  const source = textOf(script).replace(/^\s*%?\s*<!\[CDATA\[|%?\]\]>\s*$/g, "");
  return (type.includes("mml") && fromMarkup(source)) || { tex: source, display: type.includes("display") };
}

function fromMarkup(mathMl: string): Formula | undefined {
  const math = find(parseHtml(mathMl).root, ({ tag }) => tag === "math");
  return math && formulaOf(math);
}

function fromTypeset(element: Element, display: boolean): Formula {
  const holds = ({ tag, attributes }: Element): boolean =>
    tag === "math" || tag === "img" || Boolean(attributes["data-latex"] ?? attributes["data-mathml"]);
  const holder = holds(element) ? element : find(element, holds);
  const { "data-latex": latex, "data-mathml": mathMl, alt } = holder?.attributes ?? {};
  const inner = mathMl ? fromMarkup(mathMl) : holder?.tag === "math" ? formulaOf(holder) : undefined;
  const source =
    (mathMl ? trusted(inner?.tex, element) : inner?.tex) ||
    trusted(latex, element) ||
    alt ||
    undelimited(textOf(element).trim())?.tex;
  // MathJax 2 places its glyphs by coordinates, so their order says nothing.
  const isReadable = element.tag === "mjx-container" || element.className.includes("katex");
  return {
    tex: source || (isReadable ? texOfTypeset(element) : ""),
    display: display || Boolean(inner?.display),
  };
}

function fromImage(image: Element): Formula | undefined {
  const { alt = "", src = "" } = image.attributes;
  const drawn = DRAWING_SERVICE.exec(src)?.[1];
  const isMarked =
    IMAGE_CLASS.test(image.className) ||
    closest(image.parent, 1, ({ className }) => className.startsWith("math ") || className === "math");
  const written =
    trusted(image.attributes["data-latex"] ?? image.attributes["data-formula"], image) ?? alt.trim();
  const delimited = undelimited(written);
  if (delimited) return delimited;
  if (drawn && !/[\\^_=]/.test(written)) {
    // In a bare query, unlike a parameter, a plus stands for itself.
    const query = /codecogs|\.cgi/.test(src)
      ? (src.split("?")[1] ?? "").replaceAll("&space;", " ").replace(/[+&]/g, encodeURIComponent)
      : drawn;
    return { tex: new URLSearchParams(`tex=${query}`).get("tex") ?? "", display: false };
  }
  const isTex = /\\(?:frac|sum|int|sqrt|math[a-z]{2,4}|begin|left|displaystyle|cdot|alpha|beta)\b/.test(
    written,
  );
  return drawn || isMarked || isTex ? { tex: written, display: false } : undefined;
}

function undelimited(text: string): Formula | undefined {
  for (const [open, close, display] of DELIMITERS) {
    if (text.length > open.length && text.startsWith(open) && text.endsWith(close))
      return { tex: text.slice(open.length, -close.length), display };
  }
  return text.startsWith("\\begin") ? { tex: text, display: true } : undefined;
}
