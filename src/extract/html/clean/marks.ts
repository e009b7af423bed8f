import type { Cascade } from "../css/cascade.js";
import { pixelsOf } from "../css/lengths.js";
import type { Style } from "../css/style.js";
import {
  adopt,
  createElement,
  type Element,
  find,
  isElement,
  isScript,
  setAttribute,
  shortTextOf,
  wrapChild,
} from "../dom/tree.js";
import { listTypeOf } from "./lists.js";

const MAX_SCRIPT_CHARS = 12;
const MIN_SCRIPT_SHIFT_PIXELS = 3;
const LINE_PIXELS = 16;
const SMALL_TYPE =
  /small|^0?\.[0-8]\d*r?em$|^[4-8]\d(?:\.\d+)?%$|^(?:[6-9]|1[01])(?:\.\d+)?px$|^[5-8](?:\.\d+)?pt$/;
const MARKING =
  /line-through|-(?:alpha|latin|roman|greek)\b|\bdecimal|\bsu(?:bs?|per|ps)\b|vertical-align\s*:\s*(?:[-.\d]|text-top)|(?<![\w-])(?:(?:top|bottom)\s*:\s*|translatey\()-?(?:0?\.\d+r?e|1(?:\.\d+)?ex|[3-9](?:\.\d+)?p)/;
/** Icons and cells are lined up so too, and are many, so this counts only beside a size of type. */
const SMALL_AT_TOP = [/vertical-align\s*:\s*top/, /font-size/];
/** Names that say where digits stand, for a rule in a linked sheet. */
const SCRIPT_CLASS = /(?:^|[\s_-])(?:(sub)|sup|super|exponent|cents?|pence|decimals?|fraction)(?:\s|$)/i;

/** The styles that `markStyles` needs. They are read before the tree changes. */
export function readMarkingStyles(cascade: Cascade): Map<Element, Style> {
  const others = [
    ...[...cascade.withTag("small"), ...cascade.withClass(SCRIPT_CLASS)].filter(followsDigit),
    ...cascade.withTag("iframe"),
    ...cascade.withTag("img").filter(({ attributes }) => attributes.alt && attributes.style),
  ];
  const elements = [
    ...cascade
      .reachedBy(
        (declarations) =>
          declarations.mayHold(MARKING) || SMALL_AT_TOP.every((part) => declarations.mayHold(part)),
      )
      .keys(),
    ...others,
  ];
  return new Map(elements.map((element) => [element, cascade.styleOf(element)]));
}

/** On its line and with no space between, in whatever elements either lies. */
function followsDigit({ parent, index }: Element): boolean {
  if (index === 0) return parent !== undefined && !parent.breaks && followsDigit(parent);
  let before = parent?.children[index - 1];
  while (isElement(before) && !before.breaks) before = before.children.at(-1);
  return typeof before === "string" && /\d/.test(before.slice(-1));
}

/** Editors split an exponent where its font changes, as after its minus sign. */
export function continuesScript(previous: Element, next: Element): boolean {
  if (previous.tag !== next.tag || !isScript(next)) return false;
  return [previous, next].every(
    ({ children: [text, more] }) =>
      more === undefined && typeof text === "string" && /^[-−–+\d.]{1,12}$/.test(text),
  );
}

/** Says in markup what only a style said: that text is struck, raised or lowered, how a list counts, how small a picture is. */
export function markStyles(styles: Map<Element, Style>): void {
  for (const [element, style] of styles) {
    const { tag, breaks } = element;
    if (style.get("text-decoration")?.includes("line-through")) strike(element);
    if (tag === "ol" || tag === "ul" || tag === "li") {
      const type = listTypeOf(style.get("list-style-type"));
      if (type) setAttribute(element, "type", type);
    } else if (tag === "img" || tag === "iframe") {
      for (const side of ["width", "height"]) {
        const pixels = pixelsOf(style.get(side));
        if (pixels !== undefined && !style.has(`min-${side}`)) setAttribute(element, side, String(pixels));
      }
    } else if (!breaks && !isScript(element)) {
      const script = scriptOf(element, style);
      if (script && shortTextOf(element, MAX_SCRIPT_CHARS) && !find(element, isScript))
        wrapChildren(element, script);
    }
  }
}

/** Each text is wrapped by itself, so that lists and tables keep their shape. */
export function strike(element: Element): void {
  if (element.tag === "s") return;
  for (const [at, child] of element.children.entries()) {
    if (isElement(child)) strike(child);
    else if (child.trim()) wrapChild(element, at, "s");
  }
}

function scriptOf(element: Element, style: Style): "sup" | "sub" | undefined {
  const feature = /su[pb]/.exec(
    `${style.get("font-variant-position")} ${style.get("font-feature-settings")}`,
  )?.[0];
  const align = feature ?? style.get("vertical-align") ?? "";
  if (/^su[pb]/.test(align)) return align === "sub" ? "sub" : "sup";

  // Any other shift lines up icons and labels too, so it counts only for small type, or where two numbers would join.
  const joinsNumber = followsDigit(element) && /^[-−+]?\d/.test(shortTextOf(element, MAX_SCRIPT_CHARS) ?? "");
  if (!joinsNumber && !SMALL_TYPE.test(style.get("font-size") ?? "")) return undefined;
  const lengthOf = (property: string): number => pixelsOf(style.get(property), LINE_PIXELS) ?? 0;
  const shift = style.get("position") === "relative" ? lengthOf("bottom") - lengthOf("top") : 0;
  const drop = pixelsOf(/translatey\(([^)]*)/.exec(style.get("transform") ?? "")?.[1], LINE_PIXELS) ?? 0;
  const rise =
    align === "text-top" || (align === "top" && followsDigit(element))
      ? LINE_PIXELS
      : shift - drop + lengthOf("vertical-align");
  if (Math.abs(rise) >= MIN_SCRIPT_SHIFT_PIXELS) return rise > 0 ? "sup" : "sub";
  const named = joinsNumber && SCRIPT_CLASS.exec(element.className);
  return named ? (named[1] ? "sub" : "sup") : undefined;
}

function wrapChildren(element: Element, tag: string): void {
  const wrapper = createElement(tag, element);
  adopt(wrapper, element.children);
  element.children = [wrapper];
}
