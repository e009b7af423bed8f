import { button, el, fill, setDisabled, setText } from "../parts/dom.js";
import { icon } from "../parts/icons.js";
import type { Report } from "./report.js";

export interface ShareBar {
  element: HTMLElement;
  update(report: Report | undefined): void;
}

export function createShareBar(ask: () => void): ShareBar {
  const symbol = el("span", { class: "symbol" });
  const status = el("p", { role: "status", "aria-label": "Sharing", tabindex: -1 });
  const action = button({ class: "button primary" }, () => {
    // However quickly the host answers, a second Enter must not start a second turn.
    status.focus({ preventScroll: true });
    ask();
  });
  action.addEventListener("click", (event) => event.detail > 1 && event.stopImmediatePropagation(), true);
  const element = el("div", { class: "bar sharing" }, el("div", { class: "report" }, symbol, status), action);

  return {
    element,
    update(report): void {
      element.hidden = !report;
      if (!report) return;
      const { tone, text } = report;
      element.dataset.tone = tone;
      const isDone = tone === "good" || tone === "warning";
      fill(symbol, isDone ? icon(tone === "good" ? "check" : "warning") : el("span", { class: "spinner" }));
      setText(status, text);
      setText(action, report.action);
      setDisabled(action, tone === "busy");
    },
  };
}
