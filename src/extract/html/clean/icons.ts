import { type Element, find, isElement, type Node, shortTextOf, textOf } from "../dom/tree.js";

/** Icon fonts that turn a word into a sign. */
const LIGATURE_CLASS = /material-(?:icons|symbols)|google-symbols|\bmat-icon\b/;
const TICK = /(?:^|[^a-z])(?:check(?:mark|ed)?|tick|yes|done|ok|true|included|supported)(?![a-z])/i;
const CROSS =
  /(?:^|[^a-z])(?:x-?mark|times|cross|close|clear|cancel|remove|ban|false|unchecked|excluded|unsupported|not[-_](?:included|supported|available)|(?:icon|bi|lucide|feather)[-_](?:x|no)|x[-_](?:circle|icon)|no(?=\.|\s|$))(?![a-z])/i;
const DASH = /(?:^|[^a-z])(?:minus|dash)(?![a-z])/i;
const MAX_LABEL_CHARS = 40;
const MAX_ICON_LEVELS = 4;

export const isLigature = ({ tag, className, breaks }: Element): boolean =>
  tag === "mat-icon" || (!breaks && className !== "" && LIGATURE_CLASS.test(className));

const isStroke = ({ tag, parent }: Element): boolean =>
  tag !== "title" && /^(?:svg|g|defs)$/.test(parent?.tag ?? "");

/** What a cell with no text says by an icon or a checkbox: its label, or else the sign that its name describes. */
export function markIn(cell: Element): string | undefined {
  if (cell.children.some(showsText)) return undefined;
  const parts: Element[] = [];
  find(cell, (part) => !isStroke(part) && parts.push(part) > MAX_LABEL_CHARS);
  if (parts.some(({ tag }) => tag === "button")) return undefined;
  parts.push(cell);
  return parts.map(labelOf).find(Boolean) ?? parts.map((part) => signOf(part, true)).find(Boolean);
}

/** Without its cross, "Support by phone" in a plan's list would say the opposite. Ticks alone are only bullets. */
export function markItems(list: Element): void {
  const items = list.children.filter(isElement);
  const signs = items.map(leadingSign);
  if (!signs.includes("✗")) return;
  items.forEach((item, at) => {
    if (signs[at]) firstLineOf(item).children.unshift(`${signs[at]} `);
  });
}

/** A rating that is drawn as stars, and put in words only by its label. */
export function ratingOf(element: Element): string | undefined {
  const { role, "aria-label": label } = element.attributes;
  const isRating =
    role === "img" &&
    label &&
    label.length <= MAX_LABEL_CHARS &&
    /\d ?(?:\/|out of|of|von|sur|de) ?(?:5|10)\b|\d stars?\b/i.test(label);
  return isRating && !/\d/.test(textOf(element)) ? ` ${label} ` : undefined;
}

function showsText(node: Node): boolean {
  // Icon fonts draw their signs for characters of private use.
  if (!isElement(node)) return /[^\s\p{Co}\u200B]/u.test(node);
  return !node.hidden && node.tag !== "svg" && !isLigature(node) && node.children.some(showsText);
}

function labelOf(element: Element): string | undefined {
  const { attributes, className, hidden } = element;
  if (hidden && !/sr-only|visually|screen-reader/.test(className)) return undefined;
  const spoken = hidden ? shortTextOf(element, MAX_LABEL_CHARS) : undefined;
  const label = (spoken || attributes["aria-label"] || attributes.alt || attributes.title || "").trim();
  return label.length <= MAX_LABEL_CHARS && !/\.\w{3,4}$/.test(label) ? label : undefined;
}

function signOf(element: Element, inCell: boolean): string | undefined {
  const { tag, className, attributes, hidden } = element;
  if (hidden) return undefined;
  if (tag === "input") return inCell && attributes.type === "checkbox" ? checkboxMark(element) : undefined;
  const name = [
    isLigature(element) ? textOf(element) : className,
    attributes["data-icon"] ?? attributes["data-testid"] ?? attributes.name,
    attributes["aria-label"] ?? attributes.alt,
    attributes.src?.startsWith("data:") ? "" : attributes.src?.split("/").at(-1),
    tag === "svg" ? symbolOf(element) : "",
  ]
    .join(" ")
    .replace(/(?<=[a-z])(?=[A-Z])/g, "-");
  if (CROSS.test(name)) return "✗";
  if (TICK.test(name)) return "✓";
  return inCell && DASH.test(name) ? "–" : undefined;
}

/** The name of the drawing that an icon borrows. */
function symbolOf(svg: Element): string | undefined {
  const attributes = find(svg, ({ tag }) => tag === "use")?.attributes;
  return (attributes?.href ?? attributes?.["xlink:href"])?.split("#")[1];
}

export const checkboxMark = ({ attributes }: Element): string =>
  attributes.checked === undefined ? "[ ]" : "[x]";

const firstChildOf = ({ children }: Element): Node | undefined =>
  children.find((child) => isElement(child) || child.trim());

function leadingSign(item: Element): string | undefined {
  if (item.attributes.role?.startsWith("menuitem")) return undefined;
  let first = firstChildOf(item);
  for (let level = 0; level < MAX_ICON_LEVELS && isElement(first); level++) {
    if (first.tag === "a" || first.tag === "button") break;
    const isIcon = /^(?:i|svg|img|span)$/.test(first.tag) && !showsText(first);
    const sign = isIcon ? signOf(first, false) : undefined;
    if (sign) return showsText(item) ? sign : undefined;
    first = firstChildOf(first);
  }
  return undefined;
}

function firstLineOf(element: Element): Element {
  const first = element.children.find(showsText);
  return isElement(first) && first.breaks ? firstLineOf(first) : element;
}
