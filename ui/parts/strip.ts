import { el } from "./dom.js";
import { icon } from "./icons.js";

/** The share of the row's width that an arrow moves it by. */
const STEP = 0.7;

/** Wraps a row that scrolls sideways, and shows an arrow at each end past which there is more. */
export function strip(row: HTMLElement): HTMLElement {
  // The keyboard needs no arrows, as the row follows its focus.
  function arrow(side: "left" | "right"): HTMLElement {
    const element = el("span", { class: `strip-arrow ${side}`, "aria-hidden": true, hidden: "" }, icon(side));
    const direction = side === "left" ? -1 : 1;
    element.addEventListener("click", () => row.scrollBy(direction * STEP * row.clientWidth, 0));
    return element;
  }
  const left = arrow("left");
  const right = arrow("right");

  function update(): void {
    left.hidden = row.scrollLeft < 1;
    right.hidden = row.scrollWidth - row.clientWidth - row.scrollLeft <= 1;
  }
  row.addEventListener("scroll", update);
  new ResizeObserver(update).observe(row);
  new MutationObserver(update).observe(row, { childList: true });
  return el("div", { class: "strip" }, row, left, right);
}
