import {
  closest,
  type Element,
  find,
  headingLevel,
  shortTextOf,
  sibling,
  siblingElement,
} from "../dom/tree.js";
import { show } from "./hidden.js";

/** The first control that points to each id. */
export type Openers = Map<string, Element>;

const PANEL_CLASS =
  /accordi[ao]n|akkordeon|tabs?[-_]{0,2}(?:content|pane)|faq|collaps|toggle[-_]{1,2}content|spoiler|expander|(?:read|show)[-_]?more|more[-_]?(?:text|content)/i;
const GROUP_CLASS = /accordi[ao]n|akkordeon|faq|collaps|toggle|expand|disclosure|spoiler/i;
const TRIGGER_CLASS = /question|title|head|toggle|trigger|label|summary|(?:^|[\s_-])q(?:\s|$)/i;
const SLIDES_CLASS = /carousel|slide|swiper|slick|(?:^|[\s_-])tabs?(?:$|[\s_-])/i;
const DIALOG_NAME = /modal|dialog|pop-?up|lightbox|overlay|drawer|cookie|consent/i;
const NOTE_NAME = /(?:foot|end|side|margin)-?note|fussnote|^fn[-:_\d]/i;
const SHOWS_MORE =
  /^\W{0,4}(?:(?:read|show|see|view) (?:more|all|full)|more\W*$|expand|mehr|weiterlesen|(?:lire|voir|afficher) (?:la suite|plus)|(?:leer|ver|mostrar) m[aá]i?s|leggi|lees meer|(?:czytaj|pokaż) więcej|читать|показать|подробнее|展开|阅读全文|もっと|続きを|더\s?보기)/i;
const ACTION_ATTRIBUTES = ["data-bs-toggle", "data-toggle", "onclick", "@click", "x-on:click", "data-action"];
const OPENING_ACTION = /collapse|toggle|nextElementSibling|style\.display|= ?(?:!|true)/i;
const MAX_TRIGGER_CHARS = 200;
const MAX_CLICK_CHARS = 200;
const NONE: string[] = [];

/** The ids of what a control opens. */
export function targetsOf({ tag, attributes }: Element): string[] {
  const controlled = attributes["aria-controls"] ?? attributes.popovertarget ?? attributes.commandfor;
  if (controlled) return controlled.split(/\s+/);
  const pointer =
    attributes["data-bs-target"] ??
    attributes["data-target"] ??
    attributes["data-toggle-target"] ??
    attributes["data-collapse-toggle"] ??
    attributes["data-tab"];
  if (pointer) return [pointer.replace(/^#/, "")];
  if (tag === "a" && attributes.href?.[0] === "#" && attributes.href.length > 1)
    return [attributes.href.slice(1)];
  // As in `toggle('answer-2')`.
  return attributes.onclick?.slice(0, MAX_CLICK_CHARS).match(/(?<=['"]#?)[\w-]+(?=['"])/g) ?? NONE;
}

/** Shows a closed element if the page offers a way to open it. Planted text has none. */
export function openIfPanel(element: Element, openers: Openers): void {
  if (isNote(element, openers)) {
    show(element);
    if (!element.breaks) element.tag = "inline-note";
    return;
  }
  const trigger = triggerBefore(element);
  if (trigger) keepWording(trigger);
  if (
    trigger ||
    isNamedPanel(element) ||
    hasOpener(element, openers) ||
    isRestOfText(element) ||
    isSlide(element)
  )
    show(element);
}

/** Whether a button bears the title of a panel, which is a part of the text. */
export function titlesPanel(button: Element, text: string): boolean {
  const inGroup = closest(button, 3, ({ className }) =>
    /accordi[ao]n|akkordeon|faq|collapsible/i.test(className),
  );
  return inGroup !== undefined && !SHOWS_MORE.test(text) && !/^(?:collapse|close|copy)/i.test(text);
}

function isNamedPanel({ tag, attributes, className, parent }: Element): boolean {
  const { hidden, role } = attributes;
  if (hidden === "until-found" || role === "tabpanel" || attributes["x-collapse"] !== undefined) return true;
  if (role === "region" && attributes["aria-labelledby"] !== undefined) return true;
  return (
    PANEL_CLASS.test(`${className} ${attributes["data-testid"]}`) ||
    /tab|active|selected|expand/i.test(attributes["x-show"] ?? "") ||
    // MediaWiki folds a table down to its first row.
    (tag === "tr" && closest(parent, 1, (table) => /collapsible/.test(table.className)) !== undefined)
  );
}

function hasOpener({ id, className, attributes }: Element, openers: Openers): boolean {
  const opener = openers.get(id);
  if (!opener || closest(opener, Number.POSITIVE_INFINITY, ({ hidden }) => hidden)) return false;
  if (opener.attributes["aria-controls"]) return true;
  return opener.children.length > 0 && !DIALOG_NAME.test(`${id} ${className} ${attributes.role}`);
}

function isNote(element: Element, openers: Openers): boolean {
  const { id, className, attributes } = element;
  if (!NOTE_NAME.test(id) && !NOTE_NAME.test(className) && !NOTE_NAME.test(attributes.role ?? ""))
    return false;
  const marker = siblingElement(element, -1);
  if (marker && !marker.hidden && /^(?:sup|a|button|label)$/.test(marker.tag)) return true;
  return hasOpener(element, openers) || find(element, (inner) => hasOpener(inner, openers)) !== undefined;
}

/** The question or title that the element follows, where a click on it would open the element. */
function triggerBefore(element: Element): Element | undefined {
  // Forums put a spoiler in a frame of its own, after the box with its button.
  const bar = isAlone(element) ? siblingElement(element.parent, -1) : undefined;
  const trigger =
    bar &&
    shortTextOf(bar, MAX_TRIGGER_CHARS) &&
    find(bar, (inner) => inner.tag === "input" && isToggle(inner))
      ? bar
      : siblingElement(element, -1);
  const text = trigger && !trigger.hidden && shortTextOf(trigger, MAX_TRIGGER_CHARS);
  if (!trigger || !text || DIALOG_NAME.test(element.className)) return undefined;
  if (trigger.tag === "button" && element.breaks && trigger.attributes.type !== "submit") return trigger;
  if (isToggle(trigger) || find(trigger, isToggle)) return trigger;
  // A title that visible text follows needs no click, so what is hidden between the two is no answer.
  const next = sibling(element, 1);
  const isLike = typeof next === "object" && next.tag === trigger.tag && next.className === trigger.className;
  if (next !== undefined && !isLike) return undefined;
  if (trigger.tag === "dt" || trigger.tag === "summary" || trigger.tag === "button") return trigger;
  const asks = /[?？]$/.test(text);
  const isTitle = headingLevel(trigger) > 1 || TRIGGER_CLASS.test(trigger.className);
  const inGroup = closest(element.parent, 3, ({ id, className }) => GROUP_CLASS.test(`${id} ${className}`));
  return (inGroup ? asks || isTitle : asks && isTitle) ? trigger : undefined;
}

const isAlone = (element: Element): boolean =>
  sibling(element, -1) === undefined && sibling(element, 1) === undefined;

function isToggle({ attributes }: Element): boolean {
  if (attributes["aria-haspopup"] !== undefined) return false;
  const action = ACTION_ATTRIBUTES.map((name) => attributes[name]).find(Boolean);
  return attributes["aria-expanded"] === "false" || OPENING_ACTION.test(action ?? "");
}

/** Cleaning takes a short button for a control. */
function keepWording(trigger: Element): void {
  const button = trigger.tag === "button" ? trigger : find(trigger, ({ tag }) => tag === "button");
  const inMenu = closest(trigger, 5, ({ tag }) => tag === "nav" || tag === "header");
  if (button && !inMenu && !showsMore(button)) button.tag = "span";
}

function showsMore(control: Element | undefined): boolean {
  if (!control || control.hidden || /^(?!#|javascript:)./.test(control.attributes.href ?? "")) return false;
  const mayBeClicked = /^(?:a|button|label)$/.test(control.tag) || /more|toggle/i.test(control.className);
  return mayBeClicked && SHOWS_MORE.test(shortTextOf(control, MAX_TRIGGER_CHARS) ?? "");
}

/** The end of a text, a list or a table that is cut short at "Read more". */
function isRestOfText(element: Element): boolean {
  const isItem = element.tag === "li" || element.tag === "tr";
  const whole = isItem ? closest(element, 2, ({ tag }) => /^(?:ul|ol|table)$/.test(tag)) : undefined;
  const after = whole ?? (sibling(element, 1) === undefined ? element.parent : element);
  return [siblingElement(after, 1), siblingElement(element, 1), siblingElement(element, -1)].some(showsMore);
}

/** One of several alike, of which the page shows one at a time. Carousels repeat some to close their loop. */
function isSlide(element: Element): boolean {
  const [name] = element.className.trim().split(/\s/, 1);
  if (!name || /clone|duplicate/i.test(element.className)) return false;
  const isNamed = ({ className, attributes }: Element): boolean =>
    SLIDES_CLASS.test(className) || attributes["aria-roledescription"] === "slide";
  if (!closest(element, 1, isNamed)) return false;
  return [siblingElement(element, -1), siblingElement(element, 1)].some(
    (other) => other?.tag === element.tag && other.className.trim().split(/\s/, 1)[0] === name,
  );
}
