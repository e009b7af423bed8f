import type { Cascade } from "../css/cascade.js";
import type { Declarations } from "../css/declarations.js";
import { ALL_SCREENS, EACH_SCREEN, pixelsOf } from "../css/media.js";
import type { Source, Style } from "../css/style.js";
import { closest, type Element, find, shortTextOf } from "../dom/tree.js";

/**
 * How an element is kept from sight. A click may open what is `closed`, and an animation may bring in what is `faded`.
 * What is `spoken` is for screen readers. No page means to show what is `unreadable`.
 */
export type Hiding = "closed" | "faded" | "spoken" | "unreadable";

const MAY_HIDE =
  /^(?:display:none|(?:content-)?visibility:[hc]|(?:opacity|scale):[-+0.]|clip|filter:.*opacity|transform:.*(?:scale|\d{4})|(?:max-)?(?:height|width):[01.](?![\d])|(?:left|right|top|text-indent|margin-\w+):(?:-\d\d|\d{3}))|^(?:display|visibility|opacity):var/;
const CLIPPED =
  /^(?:rect\(\s*[01](?:px)?[\s,]+[01](?:px)?[\s,]+[01]\D|inset\((?:50|100)%\)|circle\(0[a-z%]*[ )]|polygon\((?:0(?:px)?[\s,]*)+\))/;
const SHRUNK = /scale[xy]?\(0(?:\.0\d*)?[,)]/;
const MAX_FADED_OPACITY = 0.05;
const MAX_PARTLY_VISIBLE_CHARS = 500;
const OFF_SCREEN_PIXELS = 999;
/** A carousel moves its slides by some thousands. */
const FAR_PIXELS = 9000;
const HIDING_CLASS =
  /(?:^|\s)(?:(hidden|d-none|is-hidden|mw-editsection)|sr-only|visually-?hidden|screen-reader-(?:text|only)|element-invisible|show-for-sr)(?=\s|$)/;
/** Utility classes that show the element again on some screens, or under the pointer. */
const SHOWN_AT_TIMES =
  /(?:(?<!print):!?|d-(?:sm|md|lg|xx?l)-)(?:block|flex|grid|inline|table|contents)|(?:sm|md|lg|xl):not-sr-only/;
const ANIMATED_CLASS =
  /fade|anim|reveal|appear|gsap|motion|elementor-invisible|(?:^|[\s_-])(?:wow|aos|inview|scroll|onload)/i;
const ANIMATED_ATTRIBUTE = /^data-(?:w-id|ix|aos|sal|sr|scroll|anim|fade|reveal|motion|gsap|framer-appear)/;
const SLIDES_CLASS = /carousel|slide|swiper|slick|track|stage|marquee/i;

/** Nothing if a sighted reader sees the element, at once or on scrolling to it. */
export function hidingOf(element: Element, cascade: Cascade): Hiding | undefined {
  const { tag, attributes, className } = element;
  const styled = styledHiding(element, cascade);
  if (styled === "unreadable" || styled === "spoken") return styled;
  const named = className ? HIDING_CLASS.exec(className) : null;
  if (named && !SHOWN_AT_TIMES.test(className)) return named[1] ? "closed" : "spoken";
  if (attributes.hidden !== undefined || attributes.popover !== undefined) return "closed";
  if (tag === "dialog" && attributes.open === undefined) return "closed";
  // On a block, `aria-hidden` mostly stands for what a linked style sheet hides. Within a line it does not.
  if (attributes["aria-hidden"] === "true" && element.breaks) return "closed";
  return styled === "faded" && isAnimated(element) ? undefined : styled;
}

/** So that no later reader of the markup takes it for hidden again. */
export function show(element: Element): void {
  element.hidden = false;
  element.className = element.className
    .split(/\s+/)
    .filter((name) => !HIDING_CLASS.test(name))
    .join(" ");
}

/** Only what stays hidden on every screen, whatever a reader or a script is meant to do. */
function styledHiding(element: Element, cascade: Cascade): Hiding | undefined {
  const style = cascade.styleOf(element);
  const hiding = style?.sources.some(mayHide) ? hidingBy(style, element) : undefined;
  if (!style || !hiding) return undefined;
  // A link that skips to the content shows itself when it has the focus, and is still no part of the text.
  if (hiding === "spoken") return hiding;
  const shows = (other: Style): boolean => !hidingBy(other, element);
  const varies = style.sources.some(({ screens }) => screens !== ALL_SCREENS);
  if (varies && EACH_SCREEN.some((screen) => shows(style.on(screen)))) return undefined;
  if (cascade.laterSources(element, mayHide).some((source) => shows(style.with(source)))) return undefined;
  return hiding === "faded" && isInvisible(style) && isVisibleInPart(element, cascade) ? undefined : hiding;
}

/** A descendant can undo `visibility`. The text around it is then judged with its ink. */
export function isVisibleInPart(element: Element, cascade: Cascade): boolean {
  // A script shows the wrapper of a page or a slide, and all in it, so a large one is judged as a whole.
  return (
    shortTextOf(element, MAX_PARTLY_VISIBLE_CHARS) !== undefined &&
    find(element, (inner) => cascade.styleOf(inner)?.get("visibility") === "visible") !== undefined
  );
}

const suspects = new WeakMap<Declarations, boolean>();

/** Few rules do, so most elements need no closer look. */
function mayHide({ declarations }: Source): boolean {
  let isSuspect = suspects.get(declarations);
  if (isSuspect === undefined) {
    const { normal, important = [] } = declarations;
    isSuspect = [...normal, ...important].some(([name, value]) => MAY_HIDE.test(`${name}:${value}`));
    suspects.set(declarations, isSuspect);
  }
  return isSuspect;
}

function hidingBy(style: Style, element: Element): Hiding | undefined {
  const has = (property: string): boolean =>
    !/^(?:none|0[a-z]*$|initial|unset)/.test(style.get(property) ?? "none");
  if (CLIPPED.test(style.get("clip") ?? "") || CLIPPED.test(style.get("clip-path") ?? "")) return "spoken";
  if (isOffScreen(style, element)) return "unreadable";
  if (style.get("display") === "none" || style.get("content-visibility") === "hidden") return "closed";

  const isShrunk = SHRUNK.test(style.get("transform") ?? "") || style.get("scale") === "0";
  const isClear =
    isNearZero(style.get("opacity")) || isNearZero(/opacity\((.*?)\)/.exec(style.get("filter") ?? "")?.[1]);
  const moves =
    has("transition") || has("animation") || has("will-change") || (has("transform") && !isShrunk);
  if (isInvisible(style) ? !has("animation") : (isClear || isShrunk) && !moves) return "faded";

  const isFlat = ["height", "max-height", "width", "max-width"].some(
    (side) => (pixelsOf(style.get(side)) ?? 2) <= 1,
  );
  const crops = /hidden|clip/.test(style.get("overflow") ?? "");
  // Padding gives an embedded player its height.
  return isFlat && crops && !has("padding") && !has("min-height") ? "closed" : undefined;
}

export const isInvisible = (style: Style): boolean =>
  /^(?:hidden|collapse)$/.test(style.get("visibility") ?? "");

function isNearZero(amount = ""): boolean {
  return Number.parseFloat(amount) / (amount.endsWith("%") ? 100 : 1) <= MAX_FADED_OPACITY;
}

function isOffScreen(style: Style, { className }: Element): boolean {
  const pixels = (property: string): number => pixelsOf(style.get(property)) ?? 0;
  if (pixels("text-indent") <= -OFF_SCREEN_PIXELS) return true;
  const offsets = ["left", "right", "top", "margin-left", "margin-top"].map(pixels);
  const moved = /translate\w*\(([^)]*)/.exec(style.get("transform") ?? "")?.[1]?.split(/[\s,]+/) ?? [];
  const isFar = [...offsets.slice(0, 2), ...moved.map(pixelsOf)].some(
    (shift = 0) => Math.abs(shift) >= FAR_PIXELS,
  );
  // A box that spans the window is pulled out by a margin, and pushed back by as much padding or an offset.
  const isPulled =
    offsets.some((offset) => offset <= -OFF_SCREEN_PIXELS) && !/\d{3}/.test(style.get("padding") ?? "");
  return (isFar || isPulled) && !SLIDES_CLASS.test(className);
}

function isAnimated(element: Element): boolean {
  const isMarked = ({ attributes }: Element): boolean =>
    Object.keys(attributes).some((name) => ANIMATED_ATTRIBUTE.test(name));
  // A heading or a picture may be brought in by the box around it.
  const levels = element.className ? 2 : 0;
  return ANIMATED_CLASS.test(element.className) || closest(element, levels, isMarked) !== undefined;
}
