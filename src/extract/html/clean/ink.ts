import type { RgbaColor } from "colord";
import type { Cascade } from "../css/cascade.js";
import { blends, colourOf } from "../css/colour.js";
import { MAIN_SCREEN, pixelsOf } from "../css/media.js";
import type { Source, Style } from "../css/style.js";
import type { ParsedPage } from "../dom/parse.js";
import { type Element, isElement, wrapChild } from "../dom/tree.js";
import { type Hiding, isInvisible, isVisibleInPart } from "./hidden.js";

/** How text is painted at some place, by inheritance. What is not known for sure is left out. */
interface Ink {
  colour: RgbaColor | undefined;
  ground: RgbaColor | undefined;
  fontPixels: number;
  /** A shadow, an outline or a gradient draws the letters, whatever their colour. */
  isOutlined: boolean;
  isInvisible: boolean;
}

const USUAL_FONT_PIXELS = 16;
const MAX_UNREADABLE_PIXELS = 2;
const PAINTING = ["color", "text-fill-color", "background-color", "background-image", "font-size"];
/** Scripts that load pictures late. */
const LATE_PICTURE = /^data-(?:bg|back|src|lazy|image|parallax)/;

/** Hides the text that is too small to read, or has the colour of what is behind it. */
export function hideUnreadable(page: ParsedPage, cascade: Cascade, hidings: Map<Element, Hiding>): void {
  function visit(element: Element, outer: Ink): void {
    const ink = inkWithin(element, outer, cascade);
    const isUnseen = isUnreadable(ink);
    const { children } = element;
    for (let at = 0; at < children.length; at++) {
      const child = children[at];
      if (isElement(child)) visit(child, ink);
      else if (isUnseen && child?.trim()) {
        const wrapper = wrapChild(element, at, "span");
        wrapper.hidden = true;
        hidings.set(wrapper, "unreadable");
      }
    }
  }

  const { html, root, meta } = page;
  const mayBeDark = /dark/.test(meta.get("color-scheme") ?? "");
  const isKnown = !page.isFragment && !cascade.isPartial && !mayBeDark;
  const blank: Ink = {
    colour: isKnown ? colourOf("black") : undefined,
    ground: isKnown ? colourOf("white") : undefined,
    fontPixels: USUAL_FONT_PIXELS,
    isOutlined: false,
    isInvisible: false,
  };
  visit(root, inkWithin(html, blank, cascade));
}

function isUnreadable({ colour, ground, fontPixels, isOutlined, isInvisible }: Ink): boolean {
  if (isInvisible || fontPixels <= MAX_UNREADABLE_PIXELS) return true;
  return colour !== undefined && !isOutlined && blends(colour, ground);
}

function inkWithin(element: Element, outer: Ink, cascade: Cascade): Ink {
  const { tag, id, className, attributes, breaks, parent } = element;
  const style = cascade.styleOf(element);
  let ink = outer;
  // A sheet that we lack may restyle whatever it can name, and a script may draw a custom element.
  const isOpenToOthers =
    (cascade.isPartial && (className !== "" || id !== "" || breaks)) || tag.includes("-");
  if (isOpenToOthers) {
    const isPlain = !className && !id && (tag === "p" || tag === "li");
    if (!isPlain) ink = { ...ink, colour: undefined, ground: undefined, fontPixels: USUAL_FONT_PIXELS };
  } else if (tag === "a" && attributes.href !== undefined) ink = { ...ink, colour: undefined };
  else if (tag === "button" || tag === "mark") ink = { ...ink, colour: undefined, ground: undefined };
  if (style) ink = styled(ink, style);
  if (style?.get("visibility")) ink.isInvisible = isInvisible(style) && isVisibleInPart(element, cascade);
  if (ink.ground && mayHaveBackdrop(element, cascade)) ink = { ...ink, ground: undefined };
  // What hides a whole page is lifted on loading.
  if (!parent) return { ...ink, fontPixels: USUAL_FONT_PIXELS, isInvisible: false };
  return style && isUnreadable(ink) && mayBeRepainted(element, style, cascade)
    ? { ...ink, colour: undefined, fontPixels: USUAL_FONT_PIXELS }
    : ink;
}

function styled(outer: Ink, style: Style): Ink {
  const ink = { ...outer };
  const fill = style.get("text-fill-color");
  const colour = fill && fill !== "currentcolor" ? fill : style.get("color");
  if (colour && !/^(?:inherit|unset|currentcolor)$/.test(colour)) ink.colour = colourOf(colour);

  if (/absolute|fixed/.test(style.get("position") ?? "") || style.get("margin-top")?.startsWith("-"))
    ink.ground = undefined;
  const ground = style.get("background-color");
  if (ground && !/^(?:inherit|initial|unset)$/.test(ground)) {
    const paint = ground === "currentcolor" ? ink.colour : colourOf(ground);
    if (paint?.a !== 0) ink.ground = paint?.a === 1 ? paint : undefined;
  }
  if ((style.get("background-image") ?? "none") !== "none") ink.ground = undefined;

  const size = style.get("font-size");
  if (size) ink.fontPixels = fontPixelsOf(size, outer.fontPixels);
  ink.isOutlined ||=
    (style.get("text-shadow") ?? "none") !== "none" ||
    style.get("text-stroke") !== undefined ||
    style.get("background-clip") === "text";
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

/** Whether a picture or a box may be laid behind its text. */
function mayHaveBackdrop(element: Element, cascade: Cascade): boolean {
  for (const name in element.attributes) if (LATE_PICTURE.test(name)) return true;
  if (!element.parent) return false;
  return (
    cascade.isDecorated(element) ||
    element.children.some((child) => {
      const style = isElement(child) ? cascade.styleOf(child) : undefined;
      return (
        isElement(child) &&
        style?.get("position") === "absolute" &&
        (child.breaks || /^(?:img|picture|video|svg|canvas)$/.test(child.tag))
      );
    })
  );
}

/** As a spoiler is, under the pointer. */
function mayBeRepainted(element: Element, style: Style, cascade: Cascade): boolean {
  const paints = ({ declarations }: Source): boolean =>
    PAINTING.some((property) => declarations.normal.has(property));
  const others = [
    ...cascade.laterSources(element, paints),
    ...style.sources.filter(({ screens }) => !(screens & MAIN_SCREEN)),
  ];
  return others.some((source) =>
    PAINTING.some((property) => style.with(source).get(property) !== style.get(property)),
  );
}
