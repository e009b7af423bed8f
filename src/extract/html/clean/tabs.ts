import {
  closest,
  createElement,
  type Element,
  isElement,
  shortTextOf,
  siblingElement,
  textOf,
  walk,
} from "../dom/tree.js";
import { targetsOf } from "./panels.js";

const STRIP_CLASS =
  /(?:^|[\s_-])(?:tabs?|tab-?(?:list|nav|bar|headers?|titles|buttons|links)|tabbed-labels|nav-pills)(?:\s|$)/i;
const PANEL_CLASS = /tab(?!le)|pane|blocks/i;
const MAX_TABS = 30;
const MAX_LABEL_CHARS = 80;
const MAX_STRIP_CHARS = 600;
/** How many wrappers may lie around the strip, and around the panels. */
const MAX_WRAPPERS = 3;

export function isTabStrip({ attributes, className }: Element): boolean {
  return attributes.role === "tablist" || (className !== "" && STRIP_CLASS.test(className));
}

/** Moves each tab's label to the head of its panel, as a term, since a text shows all panels at once. Returns them. */
export function labelTabs(strips: Element[], byId: Map<string, Element>): Element[] {
  const labels = new Map<Element, string>();
  for (const strip of strips) {
    const tabs = tabsIn(strip);
    const pointed = tabs.map((tab) =>
      targetsOf(tab)
        .map((id) => byId.get(id))
        .find(Boolean),
    );
    const panels = pointed.some(Boolean) ? pointed : panelsAfter(strip, tabs.length);
    tabs.forEach((tab, at) => {
      const panel = panels[at];
      const label = shortTextOf(tab, MAX_LABEL_CHARS) || tab.attributes["aria-label"];
      // Links to the sections of a page are often drawn as tabs.
      if (!label || !panel || labels.has(panel) || !(isPanel(panel) || tab.attributes.role === "tab")) return;
      if (closest(tab, MAX_WRAPPERS * 2, (outer) => outer === panel)) return;
      labels.set(panel, label);
      tab.hidden = true;
    });
  }
  for (const [panel, label] of labels) {
    const text = textOf(panel).trimStart();
    if (!text || opensWithTitle(panel, label)) continue;
    const term = createElement("dt", panel);
    term.className = "tab-label";
    term.children.push(label);
    panel.children.unshift(term);
  }
  return [...labels.keys()];
}

function tabsIn(strip: Element): Element[] {
  const tabs: Element[] = [];
  const isStrip = strip.attributes.role === "tablist" || shortTextOf(strip, MAX_STRIP_CHARS) !== undefined;
  if (!isStrip || strip.hidden) return tabs;
  walk(strip, (element) => {
    const { tag, attributes, children, hidden } = element;
    if (hidden || attributes.role === "tablist") return false;
    const isTab =
      attributes.role === "tab" ||
      /^(?:a|button|label)$/.test(tag) ||
      (tag === "li" && !children.some(isElement));
    if (isTab) tabs.push(element);
    return !isTab;
  });
  const leavesPage = tabs.some(({ attributes }) => /^(?!javascript:)[^#]+$/.test(attributes.href ?? ""));
  return leavesPage || tabs.length > MAX_TABS ? [] : tabs;
}

/** Without ids, the panels are known by their number: they follow the strip, or fill the box that does. */
function panelsAfter(strip: Element, count: number): Element[] {
  if (count < 2) return [];
  const last = closest(strip, MAX_WRAPPERS, (outer) => siblingElement(outer, 1)?.breaks === true);
  let group: Element[] = [];
  for (let next = siblingElement(last, 1); next && group.length <= count; next = siblingElement(next, 1)) {
    if (group.length > 0 && !isPanel(next)) break;
    group.push(next);
  }
  for (let level = 0; level <= MAX_WRAPPERS && group[0]; level++) {
    if (group.length === count && group.every(isPanel)) return group;
    if (group[0].children.length > MAX_TABS * 3) break;
    group = group[0].children.filter(isElement).filter(({ breaks }) => breaks);
  }
  return [];
}

const isPanel = (element: Element): boolean =>
  element.attributes.role === "tabpanel" ||
  closest(element, 1, ({ className }) => PANEL_CLASS.test(className)) !== undefined;

function opensWithTitle(panel: Element, label: string): boolean {
  const first = panel.children.find(isElement);
  return first !== undefined && !first.hidden && shortTextOf(first, MAX_LABEL_CHARS) === label;
}
