import type { Cascade } from "../css/cascade.js";
import type { ParsedPage } from "../dom/parse.js";
import { type Element, isOpaque, isShadowRoot, walk, wrapChild } from "../dom/tree.js";
import { createHidingTest, invisibleTextsIn, show } from "./hidden.js";
import { revealBody } from "./hidden-body.js";
import { findUnreadable } from "./ink.js";
import { hideIfTypesetTwice } from "./maths.js";
import { useNoscript } from "./noscript.js";
import type { Hiding } from "./out-of-sight.js";
import { type Openers, openIfPanel, targetsOf } from "./panels.js";
import { createScriptTest } from "./scripted.js";
import { fillSlots } from "./slots.js";
import { chooseCopy, isSignInNumber } from "./spoken.js";
import { placeStreamed } from "./streamed.js";
import { isTabStrip, labelTabs } from "./tabs.js";

/** What one walk through the page finds. */
interface Findings {
  hidingOf: (element: Element) => Hiding | undefined;
  hidings: Map<Element, Hiding>;
  byId: Map<string, Element>;
  openers: Openers;
  unspoken: Element[];
  noscripts: Element[];
  strips: Element[];
  shadows: Element[];
}

/** Returns whether to look within it. */
function inspect(element: Element, found: Findings): boolean {
  const { tag, id, attributes } = element;
  const { byId, openers } = found;
  const hiding = found.hidingOf(element);
  if (hiding) found.hidings.set(element, hiding);
  element.hidden = hiding !== undefined;
  hideIfTypesetTwice(element);
  if (id && !byId.has(id)) byId.set(id, element);
  for (const target of targetsOf(element)) if (!openers.has(target)) openers.set(target, element);
  if (attributes["aria-hidden"] === "true") found.unspoken.push(element);
  if (tag === "noscript") found.noscripts.push(element);
  if (isTabStrip(element)) found.strips.push(element);
  if (isShadowRoot(element)) found.shadows.push(element);
  return !isOpaque(element);
}

/** Marks as `hidden` what a visitor would never see, even after scrolling and opening each tab and panel. */
export function revealContent(page: ParsedPage, cascade: Cascade, isWhole = false): void {
  const { root } = page;
  const found: Findings = {
    hidingOf: createHidingTest(cascade, isWhole),
    hidings: new Map(),
    byId: new Map(),
    openers: new Map(),
    unspoken: [],
    noscripts: [],
    strips: [],
    shadows: [],
  };
  walk(root, (element) => inspect(element, found));
  const { hidings, byId, openers, unspoken, noscripts, strips, shadows } = found;
  hideTexts(page, cascade, hidings);
  for (const shadow of shadows) fillSlots(shadow);
  placeStreamed(byId);
  const opens = (element: Element): boolean => /closed|faded/.test(hidings.get(element) ?? "");
  const isShownByScript = createScriptTest(page.scripts);
  for (const element of hidings.keys()) {
    if (hidings.get(element) === "spoken" && isSignInNumber(element)) show(element);
    if (!element.hidden || !opens(element)) continue;
    openIfPanel(element, openers);
    if (isShownByScript(element)) show(element);
  }
  for (const element of unspoken) chooseCopy(element, hidings);
  for (const element of noscripts) useNoscript(element);
  for (const panel of labelTabs(strips, byId)) if (opens(panel)) show(panel);
  revealBody(root, hidings, noscripts);
}

/** Hides by themselves the texts whose elements may hold others that are seen. */
function hideTexts(page: ParsedPage, cascade: Cascade, hidings: Map<Element, Hiding>): void {
  const invisible = [...hidings].flatMap(([element, hiding]) => {
    const texts = hiding === "faded" ? invisibleTextsIn(element, cascade) : undefined;
    if (texts) element.hidden = false;
    return texts ?? [];
  });
  for (const [parent, at] of [...invisible, ...findUnreadable(page, cascade)]) {
    const wrapper = wrapChild(parent, at, "span");
    wrapper.hidden = true;
    hidings.set(wrapper, "unreadable");
  }
}
