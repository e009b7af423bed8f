import { markedIn, offsetOf } from "../parts/lines.js";

/** The top of what can be seen in a scroller, below anything that sticks there. */
function topOf(scroller: Element): number {
  return (
    scroller.getBoundingClientRect().top + Number.parseFloat(getComputedStyle(scroller).scrollPaddingTop)
  );
}

/** scrollIntoView would also move the conversation around the picker. */
export function scrollToTop(scroller: Element, target: Element): void {
  scroller.scrollBy(0, target.getBoundingClientRect().top - topOf(scroller));
}

/** Scrolls only when the target's first line cannot be seen. */
export function showStartOf(scroller: Element, target: Element): void {
  const { top } = target.getBoundingClientRect();
  const lineHeight = Number.parseFloat(getComputedStyle(scroller).lineHeight);
  if (top < topOf(scroller) || top + lineHeight > scroller.getBoundingClientRect().bottom)
    scrollToTop(scroller, target);
}

/** The offset of the first text in sight. */
export function offsetInSight(scroller: Element): number | undefined {
  const top = topOf(scroller);
  const first = markedIn(scroller).find(
    (element) => element.getBoundingClientRect().bottom > top && !element.querySelector("[data-offset]"),
  );
  return first && offsetOf(first);
}
