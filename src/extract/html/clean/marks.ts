import type { Cascade } from "../css/cascade.js";
import { pixelsOf } from "../css/media.js";
import type { Style } from "../css/style.js";
import {
  adopt,
  createElement,
  type Element,
  isElement,
  setAttribute,
  shortTextOf,
  wrapChild,
} from "../dom/tree.js";

/** Classes of common frameworks and shops, whose rules are in sheets that we do not have. */
const STRUCK_CLASS =
  /(?:^|\s)(?:(?:text-decoration-)?line-through|strike-?through|(?:a-)?text-strike)(?:\s|$)/;
const SCRIPT_CLASS = /(?:^|\s)(?:(superscript|align-super)|subscript|align-sub)(?:\s|$)/;
const MAX_SCRIPT_CHARS = 12;
const LIST_TYPES = new Map(
  Object.entries({
    decimal: "1",
    "lower-alpha": "a",
    "lower-latin": "a",
    "upper-alpha": "A",
    "upper-latin": "A",
    "lower-roman": "i",
    "upper-roman": "I",
  }),
);

/** Says in markup what only a style said: that text is struck, raised or lowered, and how a list is numbered. */
export function markStyles(element: Element, cascade: Cascade, inStruck = false): void {
  const { tag, className, children } = element;
  const style = cascade.styleOf(element);
  const decoration = style?.get("text-decoration");
  const isStruck =
    inStruck ||
    (decoration ? decoration.includes("line-through") : className !== "" && STRUCK_CLASS.test(className));
  for (let at = 0; at < children.length; at++) {
    const child = children[at];
    if (isElement(child)) markStyles(child, cascade, isStruck);
    else if (isStruck && child?.trim()) wrapChild(element, at, "s");
  }

  if (tag === "ol" || tag === "ul" || tag === "li") {
    const type = style
      ?.get("list-style-type")
      ?.split(" ")
      .map((word) => LIST_TYPES.get(word))
      .find(Boolean);
    if (type) setAttribute(element, "type", type);
  } else if (!element.breaks && tag !== "sup" && tag !== "sub") {
    const script = scriptOf(className, style);
    if (script && shortTextOf(element, MAX_SCRIPT_CHARS)) wrapChildren(element, script);
  }
}

function scriptOf(className: string, style: Style | undefined): "sup" | "sub" | undefined {
  const named = className ? SCRIPT_CLASS.exec(className) : null;
  if (named) return named[1] ? "sup" : "sub";
  if (!style) return undefined;
  const align = style.get("font-variant-position") ?? style.get("vertical-align") ?? "";
  if (align === "super" || align === "sub") return align === "sub" ? "sub" : "sup";

  // Any other shift lines up icons and labels too, so it counts only for small type.
  const size = style.get("font-size") ?? "";
  if (!/small|^0?\.[0-8]\d*em$|^[4-8]\d(?:\.\d+)?%$/.test(size)) return undefined;
  const lengthOf = (value = ""): number => pixelsOf(value) ?? (Number.parseFloat(value) / 6 || 0);
  const shift =
    style.get("position") === "relative" ? lengthOf(style.get("bottom")) - lengthOf(style.get("top")) : 0;
  const rise = align.endsWith("top") ? Number.POSITIVE_INFINITY : shift + lengthOf(align);
  return Math.abs(rise) < 3 ? undefined : rise > 0 ? "sup" : "sub";
}

function wrapChildren(element: Element, tag: string): void {
  const wrapper = createElement(tag, element);
  adopt(wrapper, element.children);
  element.children = [wrapper];
}
