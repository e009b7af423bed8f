import type { Cascade } from "../css/cascade.js";
import type { ParsedPage } from "../dom/parse.js";
import { type Element, walk } from "../dom/tree.js";
import { type Hiding, hidingOf, show } from "./hidden.js";
import { revealBody } from "./hidden-body.js";
import { hideUnreadable } from "./ink.js";
import { hideIfTypesetTwice } from "./maths.js";
import { useNoscript } from "./noscript.js";
import { type Openers, openIfPanel, targetsOf } from "./panels.js";
import { fillSlots, isShadowRoot } from "./slots.js";
import { chooseCopy } from "./spoken.js";
import { placeStreamed } from "./streamed.js";
import { isTabStrip, labelTabs } from "./tabs.js";

/** What one walk through the page finds. */
interface Findings {
  cascade: Cascade;
  hidings: Map<Element, Hiding>;
  byId: Map<string, Element>;
  openers: Openers;
  unspoken: Element[];
  noscripts: Element[];
  strips: Element[];
}

function inspect(element: Element, found: Findings): void {
  const { tag, id, attributes } = element;
  const { byId, openers } = found;
  const hiding = hidingOf(element, found.cascade);
  if (hiding) found.hidings.set(element, hiding);
  element.hidden = hiding !== undefined;
  hideIfTypesetTwice(element);
  if (id && !byId.has(id)) byId.set(id, element);
  for (const target of targetsOf(element)) if (!openers.has(target)) openers.set(target, element);
  if (attributes["aria-hidden"] === "true") found.unspoken.push(element);
  if (tag === "noscript") found.noscripts.push(element);
  if (isTabStrip(element)) found.strips.push(element);
}

/** Marks as `hidden` what a visitor would never see, even after scrolling and opening each tab and panel. */
export function revealContent(page: ParsedPage, cascade: Cascade): void {
  const { root } = page;
  const found: Findings = {
    cascade,
    hidings: new Map(),
    byId: new Map(),
    openers: new Map(),
    unspoken: [],
    noscripts: [],
    strips: [],
  };
  const shadows: Element[] = [];
  walk(root, (element) => {
    if (isShadowRoot(element)) shadows.push(element);
    inspect(element, found);
  });
  const { hidings, byId, openers, unspoken, noscripts, strips } = found;

  for (const shadow of shadows) fillSlots(shadow);
  hideUnreadable(page, cascade, hidings);
  placeStreamed(byId);
  const opens = (element: Element): boolean => /closed|faded/.test(hidings.get(element) ?? "");
  for (const element of hidings.keys()) if (element.hidden && opens(element)) openIfPanel(element, openers);
  for (const element of unspoken) chooseCopy(element, hidings);
  for (const element of noscripts) useNoscript(element);
  for (const panel of labelTabs(strips, byId)) if (opens(panel)) show(panel);
  revealBody(root, hidings);
}
