import type { Element } from "../dom/tree.js";

const HIDING_STYLE =
  /(?:^|[;\s])(?:display\s*:\s*none|visibility\s*:\s*(?:hidden|collapse)|(?:left|top|text-indent|margin-left)\s*:\s*-\d{4,}|color\s*:\s*transparent(?!.{0,300}clip)|clip\s*:\s*rect\(\s*[01](?:px)?[\s,]+[01](?:px)?[\s,]+[01]\D)/i;
const UNREADABLE_STYLE = /:\s*-\d{4}|font-size\s*:\s*0(?![.\d])|(?<!-)color\s*:\s*transparent/i;
const NO_OPACITY = /(?:^|[;\s])opacity\s*:\s*0(?:\.0+)?\s*(?:[;!]|$)/i;
const NO_FONT = /(?:^|[;\s])font-size\s*:\s*(?:0(?:\.0+)?[a-z%]{0,3}|1px)\s*(?:[;!]|$)/i;
const NO_ROOM = /(?:^|[;\s])(?:max-)?(?:height|width)\s*:\s*[01](?:px)?\s*(?:[;!]|$)/i;
const TEXT_COLOUR = /(?:^|[;\s])color\s*:\s*(#\w+|white|black|rgb\([\d, ]{5,15}\))/i;
const BACKGROUND_COLOUR = /background(?:-color)?\s*:\s*(#\w+|white|black|rgb\([\d, ]{5,15}\))/i;
const HIDING_CLASS =
  /(?:^|\s)(?:hidden|d-none|is-hidden|sr-only|visually-?hidden|screen-reader-(?:text|only)|element-invisible|show-for-sr|MathJax(?:_Preview|_Display|_SVG|_CHTML)?|mw-editsection)(?:\s|$)/;
/** Utility classes that show the element again on a wide screen. */
const SHOWN_WHEN_WIDE = /(?:(?:sm|md|lg|xl):!?|d-(?:sm|md|lg|xl)-)(?:block|flex|grid|inline|table|contents)/;
/** Tabs and accordions are hidden only until the reader opens them. */
const PANEL_CLASS =
  /accordi[ao]n|tab-?pane|tabs?[-_]{1,2}(?:content|panel)|faq|collaps|toggle[-_]{1,2}content|spoiler/i;
/** Larger sheets belong to frameworks, whose rules override each other in ways that only a browser can follow. */
const MAX_STYLE_SHEET_CHARS = 4000;

/** Whether a sighted reader cannot see the element. `selectors` comes from `hidingSelectors`. */
export function isHidden(element: Element, selectors: ReadonlySet<string>): boolean {
  const { attributes, className, id } = element;
  const hidden =
    attributes.hidden !== undefined ||
    (attributes["aria-hidden"] === "true" && element.breaks) ||
    (attributes.style !== undefined && hidesText(attributes.style, element)) ||
    (className !== "" && HIDING_CLASS.test(className) && !SHOWN_WHEN_WIDE.test(className)) ||
    (selectors.size > 0 &&
      (selectors.has(`#${id}`) || className.split(/\s+/).some((name) => selectors.has(`.${name}`))));
  // No panel is closed by pushing it off the screen or making its text unreadable.
  return hidden && (!isPanel(element) || UNREADABLE_STYLE.test(attributes.style ?? ""));
}

function isPanel({ attributes, className }: Element): boolean {
  if (attributes.hidden === "until-found" || attributes.role === "tabpanel") return true;
  return (
    (attributes.role === "region" && attributes["aria-labelledby"] !== undefined) ||
    PANEL_CLASS.test(className)
  );
}

function hidesText(style: string, element?: Element): boolean {
  if (HIDING_STYLE.test(style) || matchesBackground(style)) return true;
  // Scroll animations start from no opacity, and layouts zero the font of a wrapper to close gaps.
  if (NO_OPACITY.test(style)) return !/transform|transition|animation|will-change/i.test(style);
  if (NO_FONT.test(style))
    return !element?.children.some((child) => typeof child === "object" && child.breaks);
  return NO_ROOM.test(style) && /overflow\s*:\s*hidden/i.test(style) && !/padding/i.test(style);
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
export function hidingSelectors(styleSheets: string[]): Set<string> {
  const hiding = new Set<string>();
  const mentioned = new Set<string>();
  for (const sheet of styleSheets) {
    if (sheet.length > MAX_STYLE_SHEET_CHARS) continue;
    let depth = 0;
    let selectors = "";
    for (const [, text = "", brace] of sheet.matchAll(/([^{}]*)([{}]|$)/g)) {
      if (brace === "{") {
        selectors = text;
        depth++;
      } else if (brace === "}") {
        const hides = depth === 1 && hidesText(text);
        for (const selector of selectors.split(",").map((part) => part.trim())) {
          if (hides && /^[.#][\w-]+$/.test(selector)) hiding.add(selector);
          else for (const name of selector.match(/[.#][\w-]+/g) ?? []) mentioned.add(name);
        }
        selectors = "";
        depth--;
      }
    }
  }
  return new Set([...hiding].filter((selector) => !mentioned.has(selector)));
}
