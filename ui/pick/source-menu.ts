import type { Audiences } from "../../src/text/picker-marks.js";
import { button, el, setDisabled, setText } from "../parts/dom.js";
import { icon } from "../parts/icons.js";
import { counted, KNOWN_SOURCES, sourceName } from "../parts/words.js";
import { factsAbout } from "./audience.js";
import { isSameValue } from "./question.js";

export interface SourceMenu {
  opener: HTMLElement;
  panel: HTMLElement;
  /** With no `sources`, the defaults are ticked. */
  update(sources: string[] | undefined): void;
  close(): void;
}

function labelOf(sources: string[] | undefined): string {
  if (!sources) return "Default sources";
  const [first, second] = sources;
  return first && !second ? sourceName(first) : counted(sources.length, "source");
}

function remarkOn(source: string, audiences: Audiences): string {
  const { hearers = [], paid, keepsQueries } = factsAbout(audiences, source) ?? {};
  if (hearers.length === 0) return "(not set up)";
  return paid ? "(paid)" : keepsQueries ? "(keeps queries)" : "";
}

/** The choice of the sources to search. */
export function createSourceMenu(
  audiences: () => Audiences,
  choose: (sources?: string[]) => void,
): SourceMenu {
  const options = new Map<string, { box: HTMLInputElement; remark: HTMLElement }>();
  const label = el("span");
  const useDefaults = button({}, () => choose(), "Use the defaults");
  const untick = button({}, () => choose([]), "Untick all");
  const panel = el(
    "div",
    { class: "source-menu", id: "sources", role: "group", "aria-label": "Sources to search" },
    el("div", { class: "row" }, useDefaults, untick),
  );
  const opener = button(
    { class: "button option", "aria-controls": panel.id },
    () => open(Boolean(panel.hidden)),
    label,
    icon("down"),
  );

  function open(isOpen: boolean): void {
    if (!isOpen && panel.contains(document.activeElement)) opener.focus();
    panel.hidden = !isOpen;
    opener.setAttribute("aria-expanded", String(isOpen));
  }

  function addOption(source: string): void {
    const [box, remark] = [el("input", { type: "checkbox" }), el("span", { class: "muted" })];
    options.set(source, { box, remark });
    panel.append(el("label", {}, box, el("span", {}, sourceName(source), " ", remark)));
  }

  open(false);
  panel.addEventListener("change", () => {
    const ticked = [...options].flatMap(([source, { box }]) => (box.checked ? source : []));
    choose(isSameValue(ticked, audiences().defaults.sources) ? undefined : ticked);
  });
  for (const part of Array.of<HTMLElement>(opener, panel))
    part.addEventListener("keydown", ({ key }) => key === "Escape" && open(false));

  return {
    opener,
    panel,
    update(sources): void {
      const ticked = sources ?? audiences().defaults.sources;
      for (const source of [...KNOWN_SOURCES, ...ticked]) if (!options.has(source)) addOption(source);
      for (const [source, { box, remark }] of options) {
        box.checked = ticked.includes(source);
        setText(remark, remarkOn(source, audiences()));
      }
      setDisabled(useDefaults, !sources);
      setDisabled(untick, ticked.length === 0);
      setText(label, labelOf(sources));
      opener.setAttribute("aria-label", `Sources: ${label.textContent}`);
    },
    close: () => open(false),
  };
}
