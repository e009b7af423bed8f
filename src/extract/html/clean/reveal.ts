import type { ParsedPage } from "../dom/parse.js";
import { type Element, walk } from "../dom/tree.js";
import { type Hiding, hidingOf, hidingRules, show } from "./hidden.js";
import { revealBody } from "./hidden-body.js";
import { hideIfTypesetTwice } from "./maths.js";
import { useNoscript } from "./noscript.js";
import { type Openers, openIfPanel, targetsOf } from "./panels.js";
import { chooseCopy } from "./spoken.js";
import { placeStreamed } from "./streamed.js";
import { isTabStrip, labelTabs } from "./tabs.js";

/** Marks as `hidden` what a visitor would never see, even after scrolling and opening each tab and panel. */
export function revealContent({ root, styleSheets }: ParsedPage): void {
  const rules = hidingRules(styleSheets);
  const hidings = new Map<Element, Hiding>();
  const byId = new Map<string, Element>();
  const openers: Openers = new Map();
  const unspoken: Element[] = [];
  const noscripts: Element[] = [];
  const strips: Element[] = [];

  walk(root, (element) => {
    const { tag, id, attributes } = element;
    if (tag === "template" && attributes.shadowrootmode) element.tag = "div";
    const hiding = hidingOf(element, rules);
    if (hiding) hidings.set(element, hiding);
    element.hidden = hiding !== undefined;
    hideIfTypesetTwice(element);
    if (id && !byId.has(id)) byId.set(id, element);
    for (const target of targetsOf(element)) if (!openers.has(target)) openers.set(target, element);
    if (attributes["aria-hidden"] === "true") unspoken.push(element);
    if (tag === "noscript") noscripts.push(element);
    if (isTabStrip(element)) strips.push(element);
  });

  placeStreamed(byId);
  const opens = (element: Element): boolean => /closed|faded/.test(hidings.get(element) ?? "");
  for (const element of hidings.keys()) if (element.hidden && opens(element)) openIfPanel(element, openers);
  for (const element of unspoken) chooseCopy(element, hidings);
  for (const element of noscripts) useNoscript(element);
  for (const panel of labelTabs(strips, byId)) if (opens(panel)) show(panel);
  revealBody(root, rules, hidings);
}
