import { closest, type Element, isElement } from "../dom/tree.js";

/**
 * How an element is kept from sight. A click may open what is `closed`, and an animation may bring in what is `faded`.
 * What is `spoken` is for screen readers. No page means to show what is `unreadable`.
 */
export type Hiding = "closed" | "faded" | "spoken" | "unreadable";

/** What the page's style sheets hide, by selector. */
export type HidingRules = Map<string, Hiding>;

const MAY_HIDE = /none|hidden|collapse|opacity|color|clip|font|scale|:\s*-\d{3}/i;
const CLOSED_STYLE = /(?:^|[;\s])display\s*:\s*none/i;
const FADED_STYLE =
  /(?:^|[;\s])(?:visibility\s*:\s*(?:hidden|collapse)|opacity\s*:\s*(?:0|0?\.0(?:[0-2]\d*)?|0%)\s*(?:[;!]|$)|transform\s*:\s*scale\(0\))/i;
const CLIPPED_STYLE =
  /(?:^|[;\s])(?:clip\s*:\s*rect\(\s*[01](?:px)?[\s,]+[01](?:px)?[\s,]+[01]\D|clip-path\s*:\s*(?:inset\((?:50|100)%\)|circle\(0\)))/i;
const OFF_SCREEN =
  /(?:^|[;\s])(?:left|right|top|text-indent|margin-left)\s*:\s*-(?:\d{4}|999|\d{3}(?:r?em|v[wh]))/i;
const NO_COLOUR = /(?:^|[;\s])color\s*:\s*(?:transparent|rgba\([\d ,]{5,15},\s*0\))/i;
const NO_FONT =
  /(?:^|[;\s])font-size\s*:\s*(?:0(?:\.0+)?[a-z%]{0,3}|(?:1|0?\.\d+)p[xt]|0?\.0\d+r?em)\s*(?:[;!]|$)/i;
const NO_ROOM = /(?:^|[;\s])(?:max-)?(?:height|width)\s*:\s*[01](?:px)?\s*(?:[;!]|$)/i;
const TEXT_COLOUR = /(?:^|[;\s])color\s*:\s*(#\w+|white|black|rgb\([\d, ]{5,15}\))/i;
const BACKGROUND_COLOUR = /background(?:-color)?\s*:\s*(#\w+|white|black|rgb\([\d, ]{5,15}\))/i;
const HIDING_CLASS =
  /(?:^|\s)(?:(hidden|d-none|is-hidden|mw-editsection)|sr-only|visually-?hidden|screen-reader-(?:text|only)|element-invisible|show-for-sr)(?=\s|$)/;
/** Utility classes that show the element again on a wide screen. */
const SHOWN_WHEN_WIDE =
  /(?:(?:sm|md|lg|xl):!?|d-(?:sm|md|lg|xl)-)(?:block|flex|grid|inline|table|contents)|(?:sm|md|lg|xl):not-sr-only/;
const MOVING_STYLE = /(?<!text-)transform\s*:(?!\s*scale\(0\))|transition|animation|will-change/i;
const ANIMATED_CLASS = /fade|anim|reveal|appear|gsap|motion|(?:^|[\s_-])(?:wow|aos|inview|scroll|onload)/i;
const ANIMATED_ATTRIBUTE = /^data-(?:w-id|ix|aos|sal|sr|scroll|anim|fade|reveal|motion|gsap|framer-appear)/;
/** Larger sheets belong to frameworks, whose rules override each other in ways that only a browser can follow. */
const MAX_STYLE_SHEET_CHARS = 4000;

/** Nothing if a sighted reader sees the element, at once or on scrolling to it. */
export function hidingOf(element: Element, rules: HidingRules): Hiding | undefined {
  const { attributes, className } = element;
  const styled = (attributes.style && hidingBy(attributes.style, element)) || ruledHiding(element, rules);
  if (styled === "unreadable" || styled === "spoken") return styled;
  const named = className ? HIDING_CLASS.exec(className) : null;
  if (named && !SHOWN_WHEN_WIDE.test(className)) return named[1] ? "closed" : "spoken";
  // On a block, `aria-hidden` mostly stands for what a linked style sheet hides. Within a line it does not.
  if (attributes.hidden !== undefined || (attributes["aria-hidden"] === "true" && element.breaks))
    return "closed";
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

function ruledHiding({ tag, id, className }: Element, rules: HidingRules): Hiding | undefined {
  if (rules.size === 0 || !(id || className)) return undefined;
  const byId = id ? (rules.get(`#${id}`) ?? rules.get(`${tag}#${id}`)) : undefined;
  if (byId) return byId;
  for (const name of className.split(/\s+/)) {
    const hiding = rules.get(`.${name}`) ?? rules.get(`${tag}.${name}`);
    if (hiding) return hiding;
  }
  return undefined;
}

function isAnimated(element: Element): boolean {
  const isMarked = ({ attributes }: Element): boolean =>
    Object.keys(attributes).some((name) => ANIMATED_ATTRIBUTE.test(name));
  // A heading or a picture may be brought in by the box around it.
  const levels = element.className ? 2 : 0;
  return ANIMATED_CLASS.test(element.className) || closest(element, levels, isMarked) !== undefined;
}

function hidingBy(style: string, element?: Element): Hiding | undefined {
  if (!MAY_HIDE.test(style)) return undefined;
  if (CLIPPED_STYLE.test(style)) return "spoken";
  if (OFF_SCREEN.test(style) || matchesBackground(style)) return "unreadable";
  // Text that is painted with a gradient has no colour, and layouts zero the font of a wrapper to close gaps.
  if (NO_COLOUR.test(style) && !style.includes("clip") && element?.tag !== "img") return "unreadable";
  if (NO_FONT.test(style) && !element?.children.some((child) => isElement(child) && child.breaks))
    return "unreadable";
  if (CLOSED_STYLE.test(style)) return "closed";
  if (FADED_STYLE.test(style) && (/visibility\s*:\s*[hc]/i.test(style) || !MOVING_STYLE.test(style)))
    return "faded";
  return NO_ROOM.test(style) && /overflow(?:-y)?\s*:\s*hidden/i.test(style) && !/padding/i.test(style)
    ? "closed"
    : undefined;
}

function matchesBackground(style: string): boolean {
  const colour = (pattern: RegExp): string | undefined =>
    pattern
      .exec(style)?.[1]
      ?.toLowerCase()
      .replace(/^(?:white|#ffffff)$/, "#fff")
      .replace(/^(?:black|#000000)$/, "#000");
  const text = colour(TEXT_COLOUR);
  return text !== undefined && text === colour(BACKGROUND_COLOUR);
}

/** The lone class and id selectors that the page's small style sheets hide and mention nowhere else. */
export function hidingRules(styleSheets: string[]): HidingRules {
  const rules: HidingRules = new Map();
  const mentioned = new Set<string>();
  for (const sheet of styleSheets) {
    if (sheet.length > MAX_STYLE_SHEET_CHARS) continue;
    let depth = 0;
    let selectors = "";
    for (const [, text = "", brace] of sheet
      .replace(/\/\*.*?(?:\*\/|$)/gs, "")
      .matchAll(/([^{}]*)([{}]|$)/g)) {
      if (brace === "{") {
        selectors = text;
        depth++;
      } else if (brace === "}") {
        const hiding = depth === 1 ? hidingBy(text) : undefined;
        for (const selector of selectors.split(",").map((part) => part.trim())) {
          if (hiding && /^[a-z\d]*[.#][\w-]+$/.test(selector)) rules.set(selector, hiding);
          else for (const name of selector.match(/[.#][\w-]+/g) ?? []) mentioned.add(name);
        }
        selectors = "";
        depth--;
      }
    }
  }
  return new Map([...rules].filter(([selector]) => !mentioned.has(selector.replace(/^[a-z\d]+/, ""))));
}
