import type { Result } from "../../src/contract/generated/types.js";
import { el } from "../parts/dom.js";
import { bringIntoView } from "../parts/input-guards.js";
import { type Card, createCard } from "./card.js";

export interface Grid {
  element: HTMLElement;
  update(
    results: Result[],
    marks: { isSelected(result: Result): boolean; isRead(result: Result): boolean },
  ): void;
  focus(result: Result): void;
}

/** Each card is built once, so that it keeps its focus and its open passages. */
export function createGrid(actions: { toggle(result: Result): void; delve(result: Result): void }): Grid {
  const element = el("ul", { class: "grid", "aria-label": "Results" });
  const cards = new WeakMap<Result, Card>();
  element.addEventListener("keydown", (event) => moveFocus(element, event));

  function cardOf(result: Result): Card {
    const card =
      cards.get(result) ??
      createCard(result, { toggle: () => actions.toggle(result), delve: () => actions.delve(result) });
    cards.set(result, card);
    return card;
  }

  return {
    element,
    update(results, { isSelected, isRead }): void {
      const wanted = results.map((result) => cardOf(result).element);
      const focused = [...element.children].findIndex((card) => card.contains(document.activeElement));
      for (const child of [...element.children]) if (!wanted.some((card) => card === child)) child.remove();
      for (const [index, card] of wanted.entries()) {
        if (element.children[index] !== card) element.insertBefore(card, element.children[index] ?? null);
      }
      // A card is rebuilt when another source finds its page.
      if (!element.contains(document.activeElement))
        wanted[focused]?.querySelector("input")?.focus({ preventScroll: true });
      for (const result of results) {
        cardOf(result).checkbox.checked = isSelected(result);
        cardOf(result).readMark.hidden = !isRead(result);
      }
      element.hidden = results.length === 0;
    },
    focus: (result) => focusBox(cardOf(result).checkbox),
  };
}

function moveFocus(grid: HTMLElement, event: KeyboardEvent): void {
  if (!(event.target instanceof HTMLInputElement) || event.altKey || event.metaKey) return;
  const boxes = [...grid.querySelectorAll<HTMLInputElement>("input:enabled")];
  const index = boxes.indexOf(event.target);
  const columns = getComputedStyle(grid).gridTemplateColumns.split(" ").length;
  const destinations: Record<string, number> = {
    ArrowLeft: index - 1,
    ArrowRight: index + 1,
    ArrowUp: index - columns,
    ArrowDown: index + columns,
    Home: 0,
    End: boxes.length - 1,
  };
  const box = boxes[destinations[event.key] ?? -1];
  if (!box) return;
  event.preventDefault();
  focusBox(box);
}

function focusBox(box: HTMLElement): void {
  box.focus({ preventScroll: true });
  bringIntoView(box);
}
