import type { RgbaColor } from "colord";
import type { Cascade } from "../css/cascade.js";
import { blends, colourOf } from "../css/colour.js";
import type { Declarations } from "../css/declarations.js";
import { pixelsOf } from "../css/lengths.js";
import { MAIN_SCREEN } from "../css/media.js";
import { Style } from "../css/style.js";
import type { ParsedPage } from "../dom/parse.js";
import { closest, type Element, holdsText, isElement, setOf, type TextPlace } from "../dom/tree.js";
import { createBackdropTest } from "./backdrop.js";

/** How text is painted at some place, by inheritance. What is not known for sure is left out. */
interface Ink {
  colour: RgbaColor | undefined;
  ground: RgbaColor | undefined;
  fontPixels: number;
  /** The element that gave the ground. */
  painter?: Element;
}

const USUAL_FONT_PIXELS = 16;
const MAX_UNREADABLE_PIXELS = 2;
/** Of 255, in each channel. Ink that is not light can be read on any ground that is not dark. */
const [MIN_LIGHT_INK, MIN_LIGHT_GROUND] = [200, 220];
const UNKNOWN_TYPE = { colour: undefined, fontPixels: USUAL_FONT_PIXELS };
const UNKNOWN_INK: Ink = { ...UNKNOWN_TYPE, ground: undefined };
const PAINTING = ["color", "text-fill-color", "background-color", "background-image", "font-size"];
/** Style sheets seldom give these a ground of their own, unless by a name. */
const PLAIN_BLOCKS = setOf("p li ul ol div article section main");
/** A script may bring the rules for such classes. */
const PAINTED_CLASS = /(?:^|[\s_-])(?:bg|background|dark|hero|banner|invers|invert)/i;

/** Type that may be too small, and ink that may be clear or unseen. */
const FAINT =
  /font(?:-size)?\s*:\s*(?:calc\()?(?:0?\.[0-2]|0(?![\d.])|[12](?:\.\d+)?p|[12]?\d%)|(?:(?<![\w-])|fill-)color\s*:\s*(?:transp|#[\da-f]{3}0\b|#[\da-f]{6}0|[^;]{0,40}[,/]\s*0?(?:\.0\d*|0%?)\s*\))/;
const COLOURED = /(?:(?<![\w-])|fill-)color\s*:/;
/** In a `style` attribute, it outweighs any ground that a linked sheet gives. */
const NO_GROUND = /background\s*:\s*(?:none|transparent)\s*(?:[;!]|$)/i;
const ANY_PAINT = /color|background|font/;
const GROUNDED = /background(?:-color)?\s*:/;

/** The texts that are too small to read, or have the colour of what is behind them. */
export function findUnreadable(page: ParsedPage, cascade: Cascade): TextPlace[] {
  const { html, root } = page;
  const blank = blankInk(page, cascade);
  const mayHaveBackdrop = createBackdropTest(cascade);
  const inks = new Map<Element, Ink>();

  function inkOf(element: Element): Ink {
    const parent = element === root ? html : element.parent;
    const ink = inks.get(element) ?? inkWithin(element, () => (parent ? inkOf(parent) : blank), cascade);
    inks.set(element, ink);
    return ink;
  }

  /** A shadow, an outline, a gradient or a filter draws the letters, whatever their colour. */
  const isOutlined = (element: Element): boolean =>
    closest(element, Number.POSITIVE_INFINITY, (outer) => {
      const style = cascade.styleOf(outer);
      const isInverted = /invert|difference|exclusion/.test(
        `${style.get("filter")} ${style.get("mix-blend-mode")}`,
      );
      return (
        style.has("text-shadow") ||
        style.has("text-stroke") ||
        style.get("background-clip") === "text" ||
        isInverted
      );
    }) !== undefined;

  const found: TextPlace[] = [];
  const visited = new Set<Element>();
  /** Within a dark ground, any text may be of its colour. Elsewhere, what is readable ends the search. */
  function visit(element: Element): void {
    if (visited.has(element) || element.hidden || !holdsText(element)) return;
    visited.add(element);
    const ink = inkOf(element);
    const isBlotted = isUnreadable(ink);
    if (!isBlotted && !isDark(ink.ground)) return;
    const isSure =
      ink.fontPixels <= MAX_UNREADABLE_PIXELS ||
      (isBlotted &&
        !isOutlined(element) &&
        (isUnreadable({ ...ink, ground: undefined }) || !mayHaveBackdrop(element, ink.painter)));
    const isRestyled = cascade.restylesSlots(element);
    for (const [at, child] of element.children.entries()) {
      if (isElement(child)) visit(child);
      else if (isSure && !isRestyled && child.trim()) found.push([element, at]);
    }
  }

  const variables = cascade.styleOf(root);
  const suspects = cascade.reachedBy((declarations, isInline) =>
    mayBlot(declarations, isInline, cascade.isPartial, variables),
  );
  for (const element of [root, ...suspects.keys()]) visit(element);
  return found;
}

const isDark = (colour: RgbaColor | undefined): boolean =>
  colour !== undefined && Math.min(colour.r, colour.g, colour.b) < MIN_LIGHT_GROUND;
const isLight = (colour: RgbaColor | undefined): boolean =>
  colour !== undefined && Math.min(colour.r, colour.g, colour.b) >= MIN_LIGHT_INK;

function blankInk({ html, root, meta, isFragment }: ParsedPage, cascade: Cascade): Ink {
  if (isFragment || cascade.isPartial) return UNKNOWN_INK;
  const schemes = [
    meta.get("color-scheme"),
    ...[html, root].map((top) => cascade.styleOf(top).get("color-scheme")),
  ];
  return /dark/.test(schemes.join())
    ? UNKNOWN_INK
    : { ...UNKNOWN_INK, colour: colourOf("black"), ground: colourOf("white") };
}

/** Unless more may be known of the ink, a rule has to give both colours itself. */
function mayBlot(
  declarations: Declarations,
  isInline: boolean,
  isPartial: boolean,
  variables: Style,
): boolean {
  const mayKnowMore = isInline || !isPartial;
  if (declarations.mayHold(FAINT)) return true;
  const count = Number(declarations.mayHold(COLOURED)) + Number(declarations.mayHold(GROUNDED));
  if (count < (mayKnowMore ? 1 : 2)) return false;
  const sources = [{ declarations, screens: MAIN_SCREEN }];
  const ink = styled(
    UNKNOWN_INK,
    new Style(
      () => sources,
      () => variables,
    ),
  );
  if (ink.colour && ink.ground && !isUnreadable(ink)) return mayKnowMore && isDark(ink.ground);
  if (isInline && ink.ground) return true;
  return isUnreadable(ink) || (mayKnowMore && (isLight(ink.colour) || isDark(ink.ground)));
}

function inkWithin(element: Element, outer: () => Ink, cascade: Cascade): Ink {
  const style = cascade.styleOf(element);
  const ink = styled(inheritedBy(element, outer, cascade), style, element);
  // What hides a whole page is lifted on loading.
  if (!element.parent) return { ...ink, fontPixels: USUAL_FONT_PIXELS };
  return isUnreadable(ink) && mayBeRepainted(element, style, cascade) ? { ...ink, ...UNKNOWN_TYPE } : ink;
}

function isUnreadable({ colour, ground, fontPixels }: Ink): boolean {
  if (fontPixels <= MAX_UNREADABLE_PIXELS) return true;
  return colour !== undefined && blends(colour, ground);
}

/** A sheet that we lack may restyle whatever it can name, and a script or a shadow root may draw a component. */
function inheritedBy(element: Element, inkAround: () => Ink, cascade: Cascade): Ink {
  const { tag, id, className, breaks, parent, children, attributes } = element;
  if (tag !== "template" && parent && cascade.restylesSlots(parent)) return UNKNOWN_INK;
  const isNameable = className !== "" || id !== "" || (breaks && !PLAIN_BLOCKS.has(tag));
  const isComponent =
    tag.includes("-") || children.some((child) => isElement(child) && child.tag === "template");
  if (isComponent || tag === "button" || tag === "mark") return UNKNOWN_INK;
  if (cascade.isPartial && isNameable)
    return NO_GROUND.test(attributes.style ?? "") ? { ...inkAround(), ...UNKNOWN_TYPE } : UNKNOWN_INK;
  const outer = inkAround();
  if (className !== "" && PAINTED_CLASS.test(className)) return { ...outer, ground: undefined };
  return outer;
}

function styled(outer: Ink, style: Style, element?: Element): Ink {
  const ink = { ...outer };
  const fill = style.get("text-fill-color");
  const colour = fill && fill !== "currentcolor" ? fill : style.get("color");
  if (colour && !/^(?:inherit|unset|currentcolor)$/.test(colour)) ink.colour = colourOf(colour);
  // A link has a colour of its own, unless it is told to inherit.
  else if (!colour && element?.tag === "a" && element.attributes.href !== undefined) ink.colour = undefined;

  const ground = style.get("background-color");
  if (ground && !/^(?:inherit|initial|unset)$/.test(ground)) {
    const paint = ground === "currentcolor" ? ink.colour : colourOf(ground);
    if (paint?.a !== 0) [ink.ground, ink.painter] = [paint?.a === 1 ? paint : undefined, element];
  }

  const size = style.get("font-size");
  if (size) ink.fontPixels = fontPixelsOf(size, outer.fontPixels);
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
  const others = [
    ...cascade.laterSources(element, PAINTING, ANY_PAINT),
    ...PAINTING.flatMap((property) => style.sourcesOf(property)).filter(
      ({ screens }) => !(screens & MAIN_SCREEN),
    ),
  ];
  return others.some((source) =>
    PAINTING.some((property) => style.with(source).get(property) !== style.get(property)),
  );
}
