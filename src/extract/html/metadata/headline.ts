import { type Element, headingLevel, shortTextOf, walk } from "../dom/tree.js";

/** The longest line that may be a date or a byline, or be added to a title. */
export const MAX_LINE_CHARS = 160;
export const MIN_HEADLINE_CHARS = 10;

/** The first of these that the page has is its headline. */
/** Older pages set their headline in a lower heading, or in none. */
export function findHeadline(root: Element, title: string): Element | undefined {
  const found: Partial<Record<"titledH1" | "titledHeading" | "titledText" | "lastH1", Element>> = {};
  walk(root, (element) => {
    if (found.titledH1) return false;
    const level = headingLevel(element);
    const only = element.children.length === 1 ? element.children[0] : undefined;
    if (level) {
      const text = shortTextOf(element, title.length + MAX_LINE_CHARS);
      if (text && (isTitle(text, title) || (title && text.includes(title))))
        found[level === 1 ? "titledH1" : "titledHeading"] ??= element;
      else if (text && level === 1) found.lastH1 = element;
    } else if (typeof only === "string" && only.length < title.length * 2 && isTitle(only.trim(), title)) {
      found.titledText ??= element;
    }
    return !level && element.tag !== "a" && element.tag !== "nav";
  });
  return found.titledH1 ?? found.titledHeading ?? found.titledText ?? found.lastH1;
}

const isTitle = (text: string, title: string): boolean =>
  text === title || (text.length >= Math.max(MIN_HEADLINE_CHARS, title.length / 3) && title.includes(text));
