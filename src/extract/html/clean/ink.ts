import type { RgbaColor } from "colord";
import type { Cascade } from "../css/cascade.js";
import { blends, colourOf } from "../css/colour.js";
import { type Declarations, declares } from "../css/declarations.js";
import { pixelsOf } from "../css/lengths.js";
import { MAIN_SCREEN } from "../css/media.js";
import type { Style } from "../css/style.js";
import type { ParsedPage } from "../dom/parse.js";
import { type Element, isElement, setOf, wrapChild } from "../dom/tree.js";
import { createBackdropTest } from "./backdrop.js";
import { isVisibleInPart } from "./hidden.js";
import { isInvisible } from "./out-of-sight.js";

/** How text is painted at some place, by inheritance. What is not known for sure is left out. */
interface Ink {
  colour: RgbaColor | undefined;
  ground: RgbaColor | undefined;
  fontPixels: number;
  /** A shadow, an outline or a gradient draws the letters, whatever their colour. */
  isOutlined: boolean;
  isInvisible: boolean;
  /** The element that gave the ground. */
  painter?: Element;
}

const USUAL_FONT_PIXELS = 16;
const MAX_UNREADABLE_PIXELS = 2;
const UNKNOWN_INK: Ink = {
  colour: undefined,
  ground: undefined,
  fontPixels: USUAL_FONT_PIXELS,
  isOutlined: false,
  isInvisible: false,
};
const PAINTING = ["color", "text-fill-color", "background-color", "background-image", "font-size"];
/** Style sheets seldom give these a ground of their own, unless by a name. */
const PLAIN_BLOCKS = setOf("p li ul ol div article");
/** A script may bring the rules for such classes. */
const PAINTED_CLASS = /(?:^|[\s_-])(?:bg|background|dark|hero|banner|invers|invert)/i;

/** Wraps each text that is too small to read, or has the colour of what is behind it, in an element. Returns those. */
export function wrapUnreadable(page: ParsedPage, cascade: Cascade): Element[] {
  const { html, root, meta } = page;
  const painted = cascade.reachedBy(mayBlot);
  const mayHaveBackdrop = createBackdropTest(cascade);
  const found: [Element, number][] = [];

  function inkWithin(element: Element, outer: Ink): Ink {
    const inherited = outer === UNKNOWN_INK ? outer : inheritedBy(element, outer, cascade.isPartial);
    if (inherited === UNKNOWN_INK && !painted.has(element) && !element.attributes.style) return inherited;
    const style = cascade.styleOf(element);
    const ink = styled(inherited, style, element);
    if (style.get("visibility")) ink.isInvisible = isInvisible(style) && isVisibleInPart(element, cascade);
    // What hides a whole page is lifted on loading.
    if (!element.parent) return { ...ink, fontPixels: USUAL_FONT_PIXELS, isInvisible: false };
    return isUnreadable(ink) && mayBeRepainted(element, style, cascade)
      ? { ...ink, colour: undefined, fontPixels: USUAL_FONT_PIXELS }
      : ink;
  }

  function visit(element: Element, outer: Ink): void {
    const ink = inkWithin(element, outer);
    const { children } = element;
    const isUnseen =
      isUnreadable(ink) &&
      (isUnreadable({ ...ink, ground: undefined }) || !mayHaveBackdrop(element, ink.painter));
    for (let at = 0; at < children.length; at++) {
      const child = children[at];
      if (isElement(child)) {
        if (child.tag !== "svg" && child.tag !== "select") visit(child, ink);
      } else if (isUnseen && child?.trim()) found.push([element, at]);
    }
  }

  const schemes = [
    meta.get("color-scheme"),
    ...[html, root].map((top) => cascade.styleOf(top).get("color-scheme")),
  ];
  const isKnown = !page.isFragment && !cascade.isPartial && !/dark/.test(schemes.join());
  const blank = isKnown
    ? { ...UNKNOWN_INK, colour: colourOf("black"), ground: colourOf("white") }
    : UNKNOWN_INK;
  visit(root, inkWithin(html, blank));
  return found.map(([element, at]) => wrapChild(element, at, "span"));
}

/** Where nothing is known of the ink, only these can make it unreadable. */
function mayBlot(declarations: Declarations): boolean {
  return declares(declarations, (name, value) => {
    if (name === "background-color") return value !== "transparent";
    if (name === "font-size") return fontPixelsOf(value, USUAL_FONT_PIXELS) <= USUAL_FONT_PIXELS / 2;
    if (name === "visibility") return value !== "visible";
    const colour = name === "color" || name === "text-fill-color" ? colourOf(value) : undefined;
    return colour !== undefined && blends(colour, undefined);
  });
}

function isUnreadable({ colour, ground, fontPixels, isOutlined, isInvisible }: Ink): boolean {
  if (isInvisible || fontPixels <= MAX_UNREADABLE_PIXELS) return true;
  return colour !== undefined && !isOutlined && blends(colour, ground);
}

/** A sheet that we lack may restyle whatever it can name, and a script or a shadow root may draw a component. */
function inheritedBy(element: Element, outer: Ink, isPartial: boolean): Ink {
  const { tag, id, className, attributes, breaks, children } = element;
  const isNameable = className !== "" || id !== "" || (breaks && !PLAIN_BLOCKS.has(tag));
  const isComponent =
    tag.includes("-") || children.some((child) => isElement(child) && child.tag === "template");
  if ((isPartial && isNameable) || isComponent || tag === "button" || tag === "mark")
    return outer.isInvisible ? { ...UNKNOWN_INK, isInvisible: true } : UNKNOWN_INK;
  if (className !== "" && PAINTED_CLASS.test(className)) return { ...outer, ground: undefined };
  return tag === "a" && attributes.href !== undefined ? { ...outer, colour: undefined } : outer;
}

function styled(outer: Ink, style: Style, element: Element): Ink {
  const ink = { ...outer };
  const fill = style.get("text-fill-color");
  const colour = fill && fill !== "currentcolor" ? fill : style.get("color");
  if (colour && !/^(?:inherit|unset|currentcolor)$/.test(colour)) ink.colour = colourOf(colour);

  const ground = style.get("background-color");
  if (ground && !/^(?:inherit|initial|unset)$/.test(ground)) {
    const paint = ground === "currentcolor" ? ink.colour : colourOf(ground);
    if (paint?.a !== 0) [ink.ground, ink.painter] = [paint?.a === 1 ? paint : undefined, element];
  }
  if (style.has("background-image") || style.get("box-shadow")?.includes("inset")) ink.ground = undefined;

  const size = style.get("font-size");
  if (size) ink.fontPixels = fontPixelsOf(size, outer.fontPixels);
  ink.isOutlined ||=
    style.has("text-shadow") || style.has("text-stroke") || style.get("background-clip") === "text";
  return ink;
}

function fontPixelsOf(size: string, outer: number): number {
  if (/^(?:inherit|unset|smaller|larger)$/.test(size)) return outer;
  const [, amount, unit] = /^([\d.]+)(em|%|rem|v\w+)$/.exec(size) ?? [];
  if (unit === "em" || unit === "%") return (outer * Number(amount)) / (unit === "%" ? 100 : 1);
  // Pages for phones make the root's size as much as 100 pixels.
  return unit
    ? Number(amount) * (Number(amount) < 0.1 ? USUAL_FONT_PIXELS : 100)
    : (pixelsOf(size) ?? USUAL_FONT_PIXELS);
}

/** As a spoiler is, under the pointer. */
function mayBeRepainted(element: Element, style: Style, cascade: Cascade): boolean {
  const paints = (declarations: Declarations): boolean =>
    declares(declarations, (name) => PAINTING.includes(name));
  const others = [
    ...cascade.laterSources(element, paints),
    ...style.sources.filter(({ screens }) => !(screens & MAIN_SCREEN)),
  ];
  return others.some((source) =>
    PAINTING.some((property) => style.with(source).get(property) !== style.get(property)),
  );
}
