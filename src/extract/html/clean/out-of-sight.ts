// What a style does to an element's box.
import { colourOf } from "../css/colour.js";
import { pixelsOf, sidesOf } from "../css/lengths.js";
import { MAIN_SIZE } from "../css/media.js";
import type { Style } from "../css/style.js";
import { type Element, isCell } from "../dom/tree.js";

/**
 * How an element is kept from sight. A click may open what is `closed`, and an animation may bring in what is `faded`.
 * What is `spoken` is for screen readers. No page means to show what is `unreadable`.
 */
export type Hiding = "closed" | "faded" | "spoken" | "unreadable";

/** A factor up to this leaves nothing to read, be it of opacity or of size. */
const MAX_UNSEEN_FACTOR = 0.05;
const MAX_FLAT_PIXELS = 2;
const OFF_SCREEN_PIXELS = 999;
/** A carousel moves its slides by some thousands. */
const FAR_PIXELS = 9000;
/** Both up and to the left, as text is put that a reader is to copy without seeing it. */
const PAST_CORNER_PIXELS = 100;
const SLIDES_CLASS = /carousel|slide|swiper|slick|track|stage|marquee/i;
const CLIPPED_SHAPE = /^(?:(?:circle|ellipse)\(0[a-z%]*[ )]|(?:polygon|rect|xywh)\((?:0(?:px|%)?[\s,]*)+\))/;
const COLOUR = /transparent|#\w+|(?:rgb|hsl)a?\([^()]*\)/g;
/** What is left of gradients once their colours are taken out. */
const BARE_GRADIENTS =
  /^(?:[\w-]+-gradient\((?:[-\s,.%\d]|px|r?em|deg|turn|top?|at|right|bottom|left|center|circle|ellipse)*\)(?:[\s,]|no-repeat)*)+$/;
const PAINT_PROPERTY = /color|background|border|shadow|fill|stroke/;
const SIZES = ["height", "max-height", "width", "max-width"];

/** One way to hide a box. */
export interface Way {
  hiding: Hiding;
  /** Matches the declarations that deserve a closer look. Few do. */
  cause: RegExp;
  /** What another rule could set, to undo it. */
  properties: string[];
  holds(style: Style, element: Element): boolean;
}

const OFFSET = "(?<![\\w-])(?:left|right|top|bottom|inset(?:-\\w+-start)?|text-indent)\\s*:";
const SHIFT = "translate\\w*\\s*[:(][^;)]{0,30}(?<![.\\d])(?:\\d{4}|\\d{3}[ver])";
const OFFSETS = ["left", "right", "top", "bottom", "text-indent", "transform", "translate"];

/** The first that holds says how an element is hidden. */
export const WAYS: Way[] = [
  {
    hiding: "spoken",
    cause: /clip(?:-path)?\s*:\s*\w+\(/,
    // A link that skips to the content shows itself when it has the focus, and is still no part of the text.
    properties: [],
    holds: (style) => isClipped(style) && !isAnimated(style),
  },
  {
    hiding: "unreadable",
    cause: new RegExp(
      `(?:${OFFSET}|margin[\\w-]*\\s*:)[^;]{0,30}?(?:(?<![.\\d])\\d{4}|-(?:999|\\d\\d+(?:r?em|c[mh]|in|v|pt))|\\de\\d)|${SHIFT}`,
    ),
    properties: [...OFFSETS, "margin-left", "margin-top"],
    holds: (style, { className }) => isOffScreen(style) && !SLIDES_CLASS.test(className),
  },
  {
    hiding: "closed",
    cause: /display\s*:\s*(?:none|var|table-col)/,
    properties: ["display"],
    // Only what opens needs its height to glide.
    holds: (style) =>
      /^(?:none|table-column)/.test(style.get("display") ?? "") &&
      !style.get("transition")?.includes("height"),
  },
  {
    hiding: "closed",
    cause: /content-visibility\s*:\s*hid/,
    properties: ["content-visibility"],
    holds: (style) => style.get("content-visibility") === "hidden",
  },
  {
    hiding: "faded",
    cause: /visibility\s*:\s*(?:hid|col|var)/,
    properties: ["visibility"],
    holds: (style) => isInvisible(style) && !style.has("animation"),
  },
  {
    hiding: "faded",
    cause:
      /(?:scale|zoom|matrix)(?:[xy]|3d)?\s*[:(](?:[^,;)]{0,20},)?\s*0?(?:\.0|0\b(?!\.))|rotate[xy]\(-?(?:90|270)/,
    properties: ["transform", "scale", "zoom"],
    holds: (style) => isShrunk(style) && !isAnimated(style),
  },
  {
    hiding: "faded",
    cause: /(?<![\w-])opacity\s*[:(]\s*(?!\s|1(?!%)|0?\.[1-9])/,
    properties: ["opacity", "filter", "animation"],
    // What is clear, and out of place or blurred, is about to come in.
    holds: (style) =>
      isClear(style) &&
      !isAnimated(style) &&
      !style.has("transform") &&
      !style.has("translate") &&
      !style.get("filter")?.includes("blur"),
  },
  {
    hiding: "faded",
    cause: /mask(?:-image|-size)?\s*:/,
    properties: ["mask-image", "mask-size"],
    holds: (style) => isMaskedOut(style) && !isAnimated(style),
  },
  {
    hiding: "closed",
    cause:
      /(?<![\w-])(?:max-|line-)?(?:height|width|(?:block|inline)-size)\s*:\s*(?:calc\()?(?:0(?:px|r?em|%)?(?![\w.])|[12]px|0?\.\d+px)/,
    properties: [...SIZES, "overflow"],
    holds: (style, element) => isFlat(style, element) && !isAnimated(style),
  },
  {
    hiding: "closed",
    cause: new RegExp(
      `${OFFSET}[^;]{0,30}?(?:-\\d{3}|\\d{3}v|\\d{4}p)|(?:text-indent|fixed)[^}]{0,80}100%|${SHIFT}`,
    ),
    properties: OFFSETS,
    holds: (style, { className }) =>
      isPushedOut(style) && !isAnimated(style) && !SLIDES_CLASS.test(className),
  },
];

export const isInvisible = (style: Style): boolean =>
  /^(?:hidden|collapse)$/.test(style.get("visibility") ?? "");

/** A transition of colours brings nothing into view, and one that all elements have says nothing of this one. */
function isAnimated(style: Style): boolean {
  return ["transition", "animation", "will-change"].some(
    (property) =>
      style.has(property) &&
      !style
        .get(property)
        ?.split(/,(?![^(]*\))/)
        .every((part) => PAINT_PROPERTY.test(part)) &&
      style.sourcesOf(property).some(({ specificity }) => specificity !== 0),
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
  const factors = [style.get("opacity"), ...argumentsOf(style, "filter", /opacity\(([^)]*)/)];
  return factors.some((factor) => factor?.startsWith("-") || isNextToNothing(factor));
}

/** By a mask that has no size, or is clear all over. What a picture lets through is not known. */
function isMaskedOut(style: Style): boolean {
  if (!style.has("mask-image")) return false;
  const mask = style.get("mask-image") ?? "";
  const size = style.get("mask-size") ?? /\/([^(),/]*)$/.exec(mask)?.[1] ?? "";
  const hasOneLayer = !/\)[^()]*,[^()]*(?:gradient|url)\(/.test(mask);
  if (hasOneLayer && size.split(" ").some((side) => pixelsOf(side, 1) === 0)) return true;
  const isClearColour = (colour: string): boolean => (colourOf(colour)?.a ?? 1) <= MAX_UNSEEN_FACTOR;
  return BARE_GRADIENTS.test(mask.replace(COLOUR, (colour) => (isClearColour(colour) ? "" : colour)));
}

function isShrunk(style: Style): boolean {
  const factors = [
    ...argumentsOf(style, "transform", /scale(?:[xy]|3d)?\(([^)]*)/).slice(0, 2),
    ...(style.get("scale")?.split(" ", 2) ?? []),
    // A zoom of 0 is taken for 1.
    style.has("zoom") ? style.get("zoom") : undefined,
  ];
  const [a = 1, b = 0, c = 0, d = 1] = argumentsOf(style, "transform", /matrix\(([^)]*)/).map(Number);
  const isEdgeOn = /rotate[xy]\(-?(?:90|270)deg/.test(style.get("transform") ?? "");
  return isEdgeOn || factors.some(isNextToNothing) || Math.abs(a * d - b * c) <= MAX_UNSEEN_FACTOR ** 2;
}

const crops = (style: Style): boolean =>
  /hidden|clip|auto|scroll/.test(style.get("overflow") ?? "") ||
  /paint|strict|content/.test(style.get("contain") ?? "");

function isFlat(style: Style, element: Element): boolean {
  // A cell is as large as its table makes it. `max-width: 0` is the usual way to end its text in dots.
  if (isCell(element) || !crops(style) || style.has("flex")) return false;
  const isNone = (side: string): boolean =>
    [side, `max-${side}`].some(
      (name) => (pixelsOf(style.get(name)) ?? Number.POSITIVE_INFINITY) <= MAX_FLAT_PIXELS,
    ) && !style.has(`min-${side}`);
  const hasNoLines =
    pixelsOf(style.get("line-height")) === 0 && !style.has("height") && !style.has("min-height");
  // Padding gives an embedded player its height.
  const isPadded = style.has("padding-top") || style.has("padding-bottom");
  return (isNone("width") || isNone("height") || hasNoLines) && !isPadded;
}

/** So far that it is not meant to come back. */
function isOffScreen(style: Style): boolean {
  const pixels = (property: string): number => pixelsOf(style.get(property)) ?? 0;
  const offsets = ["left", "right", "top", "margin-left", "margin-top"].map(pixels);
  const shifts = [...offsets.slice(0, 2), pixels("bottom"), ...shiftsOf(style)];
  // A box that spans the window is pulled out by a margin, and pushed back by as much padding.
  const isPadded = (): boolean =>
    ["padding-left", "padding-top"].some((side) => pixels(side) >= OFF_SCREEN_PIXELS / 2);
  return (
    pixels("text-indent") <= -OFF_SCREEN_PIXELS ||
    shifts.some((shift) => Math.abs(shift) >= FAR_PIXELS) ||
    (offsets.some((offset) => offset <= -OFF_SCREEN_PIXELS) && !isPadded())
  );
}

function shiftsOf(style: Style): number[] {
  const moves = [
    ...argumentsOf(style, "transform", /translate\w*\(([^)]*)/),
    ...(style.get("translate")?.split(" ") ?? []),
  ];
  return moves.map((move) => pixelsOf(move) ?? 0);
}

/** Just past the edge of the window or of its own box, as a drawer is until it slides in. */
function isPushedOut(style: Style): boolean {
  const { width, height } = MAIN_SIZE;
  const pixels = (property: string, whole?: number): number => pixelsOf(style.get(property), whole) ?? 0;
  if (crops(style) && pixels("text-indent", width) >= width) return true;
  if (shiftsOf(style).some((shift) => Math.abs(shift) >= width)) return true;
  const position = style.get("position");
  if (position === "fixed" && ["top", "bottom"].some((side) => Math.abs(pixels(side, height)) >= height))
    return true;
  if (position === "fixed" && ["left", "right"].some((side) => Math.abs(pixels(side, width)) >= width))
    return true;
  if (position !== "fixed" && position !== "absolute") return false;
  const [top, left] = [pixels("top"), pixels("left", width / 2)];
  return top <= -height / 2 || left <= -width / 2 || Math.max(top, left) <= -PAST_CORNER_PIXELS;
}
