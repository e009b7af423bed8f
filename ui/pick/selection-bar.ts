import { button, el, setDisabled, setText } from "../parts/dom.js";
import { icon } from "../parts/icons.js";

export interface SelectionBar {
  element: HTMLElement;
  update(counts: { selected: number; hidden: number; selectable: number }): void;
}

export function createSelectionBar(actions: {
  selectAll(): void;
  clear(): void;
  delve(): void;
}): SelectionBar {
  const selectAll = button({ class: "button quiet" }, actions.selectAll, "Select all");
  const clear = button({ class: "button quiet" }, actions.clear, "Clear");
  const hint = el("p", { class: "hint muted clipped" });
  const label = el("span");
  const delve = button(
    { class: "button primary", "aria-keyshortcuts": "Control+Enter Meta+Enter" },
    actions.delve,
    label,
    icon("forward"),
  );
  const keys = el(
    "p",
    { id: "card-keys", class: "hint muted clipped" },
    "Space selects, Enter delves, Ctrl+Enter delves selected",
  );

  return {
    element: el("div", { class: "bar selection" }, selectAll, clear, hint, keys, delve),
    update({ selected, hidden, selectable }): void {
      setDisabled(selectAll, selectable === 0);
      setDisabled(clear, selected === 0);
      setDisabled(delve, selected === 0);
      setText(label, `Delve into selected (${selected})`);
      hint.classList.toggle("advice", hidden === 0);
      setText(
        hint,
        hidden > 0 ? `${hidden} selected but not shown here` : "Click to select, double-click to delve",
      );
    },
  };
}
