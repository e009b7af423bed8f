import { button, el, fill, setDisabled, setText } from "../parts/dom.js";
import { icon } from "../parts/icons.js";
import type { Report } from "./report.js";

export interface ShareBar {
  element: HTMLElement;
  update(report: Report | undefined): void;
}

export function createShareBar(ask: () => void): ShareBar {
  const symbol = el("span", { class: "symbol" });
  const status = el("p", { role: "status", "aria-label": "Sharing" });
  const action = button({ class: "button primary" }, ask);
  // It appears where "Delve into selected" was, and a double click on that must not start a turn.
  action.addEventListener("click", (event) => event.detail > 1 && event.stopImmediatePropagation(), true);
  const element = el("div", { class: "bar sharing" }, el("div", { class: "report" }, symbol, status), action);

  return {
    element,
    update(report): void {
      element.hidden = !report;
      if (!report) return;
      const { tone, text } = report;
      element.dataset.tone = tone;
      fill(
        symbol,
        tone === "busy" ? el("span", { class: "spinner" }) : icon(tone === "good" ? "check" : "warning"),
      );
      setText(status, text);
      setText(action, report.action);
      setDisabled(action, tone === "busy");
    },
  };
}
