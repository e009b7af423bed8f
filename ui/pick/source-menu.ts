import { button, el, fill, setText } from "../parts/dom.js";
import { icon } from "../parts/icons.js";
import { counted, KNOWN_SOURCES, sourceName } from "../parts/words.js";

const PAID = ["perplexity", "brave"];

export interface SourceMenu {
  opener: HTMLElement;
  panel: HTMLElement;
  /** None means the defaults. */
  chosen(): string[];
  set(sources: string[]): void;
  close(): void;
}

/** The choice of the sources to search. */
export function createSourceMenu(changed: () => void): SourceMenu {
  const label = el("span", { class: "clipped" });
  const panel = el("div", {
    class: "source-menu",
    id: "sources",
    role: "group",
    "aria-label": "Sources to search",
  });
  const opener = button(
    { class: "button option", "aria-controls": panel.id },
    () => open(Boolean(panel.hidden)),
    label,
    icon("down"),
  );
  const chosen = (): string[] =>
    [...panel.querySelectorAll<HTMLInputElement>(":checked")].map(({ value }) => value);

  function open(isOpen: boolean): void {
    if (!isOpen && panel.contains(document.activeElement)) opener.focus();
    panel.hidden = !isOpen;
    opener.setAttribute("aria-expanded", String(isOpen));
  }

  function describe(): void {
    const [first, ...others] = chosen();
    setText(
      label,
      others.length > 0 ? counted(others.length + 1, "source") : sourceName(first ?? "Default sources"),
    );
    opener.setAttribute("aria-label", `Sources: ${label.textContent}`);
  }

  open(false);
  panel.addEventListener("change", () => {
    describe();
    changed();
  });
  for (const part of Array.of<HTMLElement>(opener, panel))
    part.addEventListener("keydown", ({ key }) => key === "Escape" && open(false));

  return {
    opener,
    panel,
    chosen,
    set(sources): void {
      const boxes = [...new Set([...KNOWN_SOURCES, ...sources])].map((value) => {
        const box = el("input", {
          type: "checkbox",
          value,
          checked: sources.includes(value) ? "" : undefined,
        });
        return el("label", {}, box, sourceName(value), PAID.includes(value) && " (paid)");
      });
      fill(
        panel,
        el("p", { class: "muted" }, "With none ticked, the default sources are searched."),
        ...boxes,
      );
      describe();
    },
    close: () => open(false),
  };
}
