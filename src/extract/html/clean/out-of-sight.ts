// What a style does to an element's box.
import { type Declarations, declares } from "../css/declarations.js";
import { pixelsOf, sidesOf } from "../css/lengths.js";
import { MAIN_SIZE } from "../css/media.js";
import type { Style } from "../css/style.js";
import type { Element } from "../dom/tree.js";

/**
 * How an element is kept from sight. A click may open what is `closed`, and an animation may bring in what is `faded`.
 * What is `spoken` is for screen readers. No page means to show what is `unreadable`.
 */
export type Hiding = "closed" | "faded" | "spoken" | "unreadable";

/** A factor up to this leaves nothing to read, be it of opacity or of size. */
const MAX_UNSEEN_FACTOR = 0.05;
const OFF_SCREEN_PIXELS = 999;
/** A carousel moves its slides by some thousands. */
const FAR_PIXELS = 9000;
const SLIDES_CLASS = /carousel|slide|swiper|slick|track|stage|marquee/i;
const CLIPPED_SHAPE = /^(?:(?:circle|ellipse)\(0[a-z%]*[ )]|polygon\((?:0(?:px|%)?[\s,]*)+\))/;
const SIZES = ["height", "max-height", "width", "max-width"];

const SMALL = /^(?:calc\()?[-+]?0*(?:\.\d|0(?!\d)|1(?:px|%))/;
const LARGE = /\d{3}|\d\d(?:r?em|cm|in)|\de\d/;
/** For each property, the values that deserve a closer look. */
const SUSPECT_VALUES = new Map(
  Object.entries({
    display: /none|var/,
    visibility: /hidden|collapse|var/,
    "content-visibility": /hidden/,
    opacity: /^(?!1$|0?\.[1-9])/,
    filter: /opacity/,
    clip: /rect/,
    "clip-path": /\(/,
    transform: /(?:scale|matrix)\w*\((?:[^,]*,\s*)?0?(?:\.0|[,)])|rotate[xy]\(-?(?:90|270)|\d{4}|\d{3}v/,
    "line-height": /^0[a-z]*$/,
    ...Object.fromEntries(["scale", "zoom", ...SIZES].map((name) => [name, SMALL])),
    ...Object.fromEntries(
      ["left", "right", "top", "bottom", "translate", "text-indent"].map((name) => [name, LARGE]),
    ),
    ...Object.fromEntries(["margin-left", "margin-top"].map((name) => [name, /^-(?:\d{3}|\d\d[recv])/])),
  }),
);

/** Few rules do, so most elements need no closer look. */
export const mayHide = (declarations: Declarations): boolean =>
  declares(declarations, (name, value) => SUSPECT_VALUES.get(name)?.test(value) ?? false);

export const isInvisible = (style: Style): boolean =>
  /^(?:hidden|collapse)$/.test(style.get("visibility") ?? "");

export function hidingBy(style: Style, element: Element): Hiding | undefined {
  if (isClipped(style)) return isAnimated(style) ? undefined : "spoken";
  if (isOffScreen(style) && !SLIDES_CLASS.test(element.className)) return "unreadable";
  if (style.get("display") === "none" || style.get("content-visibility") === "hidden") return "closed";
  if (isInvisible(style) && !style.has("animation")) return "faded";
  if (isShrunk(style) && !isAnimated(style)) return "faded";
  // What is clear and out of place is about to move in.
  if (isClear(style) && !isAnimated(style) && !style.has("transform") && !style.has("translate"))
    return "faded";
  if (isFlat(style) && !isAnimated(style)) return "closed";
  return isPushedOut(style, element) && !isAnimated(style) ? "closed" : undefined;
}

/** A transition that all elements have says nothing of this one. */
function isAnimated({ sources }: Style): boolean {
  const moves = (name: string, value: string): boolean =>
    /^(?:transition|animation|will-change)$/.test(name) && !/^(?:none|auto|initial|unset|0s$)/.test(value);
  return sources.some(
    ({ selector, declarations }) => selector?.specificity !== 0 && declares(declarations, moves),
  );
}

const isNextToNothing = (factor: string | undefined): boolean =>
  Math.abs(pixelsOf(factor?.trim(), 1) ?? 1) <= MAX_UNSEEN_FACTOR;

/** The arguments of the first function of this name in a property's value. */
const argumentsOf = (style: Style, property: string, call: RegExp): string[] =>
  call
    .exec(style.get(property) ?? "")?.[1]
    ?.trim()
    .split(/[\s,]+/) ?? [];

function isClipped(style: Style): boolean {
  const [top, right, bottom, left] = argumentsOf(style, "clip", /^rect\(([^)]*)/).map((edge) =>
    pixelsOf(edge),
  );
  const isEmpty = (from?: number, to?: number): boolean =>
    from !== undefined && to !== undefined && to - from <= 1;
  const insets = sidesOf(argumentsOf(style, "clip-path", /^inset\(([^)]*?)(?:round|\))/).join(" "));
  const [above = 0, after = 0, below = 0, before = 0] = insets.map((inset) =>
    inset.endsWith("%") ? Number.parseFloat(inset) : 0,
  );
  return (
    isEmpty(top, bottom) ||
    isEmpty(left, right) ||
    Math.max(above + below, before + after) >= 100 ||
    CLIPPED_SHAPE.test(style.get("clip-path") ?? "")
  );
}

function isClear(style: Style): boolean {
  return [style.get("opacity"), ...argumentsOf(style, "filter", /opacity\(([^)]*)/)].some(isNextToNothing);
}

function isShrunk(style: Style): boolean {
  const factors = [
    ...argumentsOf(style, "transform", /scale[xy]?\(([^)]*)/),
    ...(style.get("scale")?.split(" ", 2) ?? []),
    // A zoom of 0 is taken for 1.
    style.has("zoom") ? style.get("zoom") : undefined,
  ];
  const [a = 1, b = 0, c = 0, d = 1] = argumentsOf(style, "transform", /matrix\(([^)]*)/).map(Number);
  const isEdgeOn = /rotate[xy]\(-?(?:90|270)deg/.test(style.get("transform") ?? "");
  return isEdgeOn || factors.some(isNextToNothing) || Math.abs(a * d - b * c) <= MAX_UNSEEN_FACTOR ** 2;
}

const crops = (style: Style): boolean => /hidden|clip|auto|scroll/.test(style.get("overflow") ?? "");

function isFlat(style: Style): boolean {
  if (!crops(style)) return false;
  const hasNoLines = pixelsOf(style.get("line-height")) === 0 && !style.has("height");
  // Padding gives an embedded player its height.
  const hasRoom = ["padding-top", "padding-bottom", "min-height", "flex"].some((name) => style.has(name));
  return !hasRoom && (hasNoLines || SIZES.some((side) => (pixelsOf(style.get(side)) ?? 2) <= 1));
}

/** So far that it is not meant to come back. */
function isOffScreen(style: Style): boolean {
  const pixels = (property: string): number => pixelsOf(style.get(property)) ?? 0;
  const offsets = ["left", "right", "top", "margin-left", "margin-top"].map(pixels);
  const shifts = [...offsets.slice(0, 2), ...shiftsOf(style)];
  // A box that spans the window is pulled out by a margin, and pushed back by as much padding.
  const isPadded = ["padding-left", "padding-top"].some((side) => pixels(side) >= OFF_SCREEN_PIXELS / 2);
  return (
    pixels("text-indent") <= -OFF_SCREEN_PIXELS ||
    shifts.some((shift) => Math.abs(shift) >= FAR_PIXELS) ||
    (!isPadded && offsets.some((offset) => offset <= -OFF_SCREEN_PIXELS))
  );
}

function shiftsOf(style: Style): number[] {
  const moves = [
    ...argumentsOf(style, "transform", /translate\w*\(([^)]*)/),
    style.get("translate")?.split(" ")[0],
  ];
  return moves.map((move) => pixelsOf(move) ?? 0);
}

/** Just past the edge of the window or of its own box, as a drawer is until it slides in. */
function isPushedOut(style: Style, { className }: Element): boolean {
  if (SLIDES_CLASS.test(className)) return false;
  const { width, height } = MAIN_SIZE;
  const pixels = (property: string, whole?: number): number => pixelsOf(style.get(property), whole) ?? 0;
  if (crops(style) && pixels("text-indent", width) >= width) return true;
  if (shiftsOf(style).some((shift) => Math.abs(shift) >= width)) return true;
  const position = style.get("position");
  if (position === "fixed" && ["top", "bottom"].some((side) => Math.abs(pixels(side, height)) >= height))
    return true;
  if (position === "fixed" && ["left", "right"].some((side) => Math.abs(pixels(side, width)) >= width))
    return true;
  const isFree = position === "fixed" || position === "absolute";
  return isFree && (pixels("top") <= -height / 2 || pixels("left", width / 2) <= -width / 2);
}
