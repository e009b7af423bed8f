import type { Cascade } from "../css/cascade.js";
import type { Declarations } from "../css/declarations.js";
import { ALL_SCREENS, EACH_SCREEN } from "../css/media.js";
import type { Style } from "../css/style.js";
import { closest, type Element, find, isElement, shortTextOf, type TextPlace } from "../dom/tree.js";
import { type Hiding, isInvisible, WAYS, type Way } from "./out-of-sight.js";

const ANY_CAUSE = new RegExp(WAYS.map(({ cause }) => cause.source).join("|"));
const MAX_PARTLY_VISIBLE_CHARS = 500;
const MAX_TITLE_CHARS = 80;
const HIDING_CLASS =
  /(?:^|\s)(?:(hidden|d-none|is-hidden|mw-editsection)|sr-only|visually-?hidden|screen-reader-(?:text|only)|element-invisible|show-for-sr)(?=\s|$)/;
/** Utility classes that show the element again on some screens, or under the pointer. */
const SHOWN_AT_TIMES =
  /(?:(?<!print):!?|d-(?:sm|md|lg|xx?l)-)(?:block|flex|grid|inline|table|contents)|(?:sm|md|lg|xl):not-sr-only/;
const ANIMATED_CLASS =
  /fade|anim|reveal|appear|gsap|motion|elementor-invisible|waypoint|(?:^|[\s_-])(?:wow|aos|inview|scroll|onload)/i;
const ANIMATED_ATTRIBUTE = /^data-(?:w-id|ix|aos|sal|sr|scroll|anim|fade|reveal|motion|gsap|framer)/;

/** Gives a test of how an element is hidden: not at all, if a sighted reader sees it at once or on scrolling to it. */
export function createHidingTest(
  cascade: Cascade,
  isWhole: boolean,
): (element: Element) => Hiding | undefined {
  const suspects = cascade.reachedBy((declarations) => declarations.mayHold(ANY_CAUSE));
  return (element) => {
    const { attributes, className } = element;
    const causes = suspects.get(element);
    const styled = causes && WAYS.find((way) => staysHidden(element, way, causes, cascade))?.hiding;
    if (styled === "unreadable" || styled === "spoken") return styled;
    const named = className ? HIDING_CLASS.exec(className) : null;
    const isNamed =
      named !== null &&
      !SHOWN_AT_TIMES.test(className) &&
      !(causes && fadesIn(cascade.styleOf(element), causes));
    if (isNamed && !named[1]) return "spoken";
    if ((isNamed || isClosedByBrowser(element)) && !isDisplayed(element, cascade)) return "closed";
    // On a block, `aria-hidden` mostly stands for what a linked style sheet hides. Within a line it does not.
    // It hides nothing by itself, so it is heeded only where the menus and dialogs that bear it are not wanted.
    if (!isWhole && attributes["aria-hidden"] === "true" && element.breaks && !titlesParent(element))
      return "closed";
    return styled === "faded" && isAnimated(element) ? undefined : styled;
  };
}

/** Many pages call `hidden` what they fade in on scrolling, and say so in a rule of their own. */
const fadesIn = (style: Style, causes: Declarations[]): boolean =>
  style.has("transition") &&
  causes.some(({ values }) => values.normal.get("opacity") === "0" && values.normal.has("transition")) &&
  style.get("display") !== "none";

/** So that no later reader of the markup takes it for hidden again. */
export function show(element: Element): void {
  element.hidden = false;
  element.className = element.className
    .split(/\s+/)
    .filter((name) => !HIDING_CLASS.test(name))
    .join(" ");
}

/** The title of a warning, which screen readers get from the label of its box. */
function titlesParent(element: Element): boolean {
  const label = element.parent?.attributes["aria-label"];
  return Boolean(label) && shortTextOf(element, MAX_TITLE_CHARS) === label;
}

function isClosedByBrowser({ tag, attributes: { hidden, popover, open } }: Element): boolean {
  return hidden !== undefined || popover !== undefined || (tag === "dialog" && open === undefined);
}

/** A `display` of the page's outweighs the browser's rules and a class's usual meaning. Most linked sheets enforce both. */
const isDisplayed = (element: Element, cascade: Cascade): boolean =>
  !cascade.isPartial && cascade.styleOf(element).has("display");

/** On every screen, and whatever a reader or a script is meant to do. */
function staysHidden(
  element: Element,
  { cause, properties, holds }: Way,
  causes: Declarations[],
  cascade: Cascade,
): boolean {
  if (!causes.some((declarations) => declarations.mayHold(cause))) return false;
  const style = cascade.styleOf(element);
  if (!holds(style, element)) return false;
  const varies = properties.some((property) =>
    style.sourcesOf(property).some(({ screens }) => screens !== ALL_SCREENS),
  );
  if (varies && !EACH_SCREEN.every((screen) => holds(style.on(screen), element))) return false;
  return cascade
    .laterSources(element, properties, cause)
    .every((source) => holds(style.with(source), element));
}

/** A descendant can undo `visibility`. If one does, this gives the texts around it, which stay invisible. */
export function invisibleTextsIn(element: Element, cascade: Cascade): TextPlace[] | undefined {
  // A script shows the wrapper of a page or a slide, and all in it, so a large one is judged as a whole.
  if (!isInvisible(cascade.styleOf(element)) || !shortTextOf(element, MAX_PARTLY_VISIBLE_CHARS))
    return undefined;
  const isVisible = (inner: Element): boolean => cascade.styleOf(inner).get("visibility") === "visible";
  const textsIn = (parent: Element): TextPlace[] =>
    parent.children.flatMap((child, at): TextPlace[] =>
      !isElement(child) ? [[parent, at]] : isVisible(child) ? [] : textsIn(child),
    );
  return find(element, isVisible) && textsIn(element);
}

function isAnimated(element: Element): boolean {
  const isMarked = ({ attributes }: Element): boolean =>
    Object.keys(attributes).some((name) => ANIMATED_ATTRIBUTE.test(name));
  // A heading or a picture may be brought in by the box around it.
  const levels = element.className ? 2 : 0;
  return ANIMATED_CLASS.test(element.className) || closest(element, levels, isMarked) !== undefined;
}
