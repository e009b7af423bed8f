import type { McpUiHostContext } from "@modelcontextprotocol/ext-apps";
import { applyAppearance } from "./host/appearance.js";
import type { Host } from "./host/host.js";
import { button, el, fill, setText } from "./parts/dom.js";
import { icon } from "./parts/icons.js";
import { counted } from "./parts/words.js";

/** What surrounds both views: the header, the host's appearance, and warnings. */
export interface Frame {
  header: HTMLElement;
  warning: HTMLElement;
  /** `pages` is how many delved pages the header offers to return to, and `failed` how many sources failed. */
  update(state: { query: string; summary: string; failed: number; pages: number }): void;
  /** Takes a change to the host's context. */
  adapt(change: McpUiHostContext): void;
  /** With no text, it takes the last warning away. */
  warn(text?: string): void;
}

export function createFrame(
  host: Host,
  searchBar: { fields: HTMLElement; audience: HTMLElement; trail: HTMLElement },
  actions: { showPages(): void; showFailures(): void },
): Frame {
  let context: McpUiHostContext = {};
  const title = el("h1", { class: "clipped", dir: "auto" });
  const counts = el("span");
  const failures = button({ class: "failed" }, actions.showFailures);
  const summary = el(
    "p",
    { class: "muted", role: "status", "aria-label": "Progress", tabindex: -1 },
    counts,
    failures,
  );
  const pagesLabel = el("span");
  const pages = button({ class: "chip to-pages" }, actions.showPages, icon("read"), pagesLabel);
  const resize = button({ class: "button quiet square", hidden: "" }, toggleFullScreen);
  const warning = el("div", { class: "warning", role: "alert" });

  function adapt(change: McpUiHostContext): void {
    context = { ...context, ...change };
    applyAppearance(context);
    const full = context.displayMode === "fullscreen";
    resize.hidden = !context.availableDisplayModes?.includes(full ? "inline" : "fullscreen");
    resize.title = full ? "Leave full screen" : "Full screen";
    resize.setAttribute("aria-label", resize.title);
    fill(resize, icon(full ? "shrink" : "expand"));
  }

  function toggleFullScreen(): void {
    host.requestDisplayMode(context.displayMode === "fullscreen" ? "inline" : "fullscreen").then(
      (displayMode) => adapt({ displayMode }),
      () => warn("The chat app would not change the picker’s size."),
    );
  }

  function warn(text?: string): void {
    function dismiss(): void {
      fill(warning);
      summary.focus();
    }
    const close = button({ class: "button quiet square", "aria-label": "Dismiss" }, dismiss, icon("close"));
    if (text) fill(warning, icon("warning"), el("p", {}, text), close);
    else fill(warning);
  }

  return {
    header: el(
      "header",
      {},
      title,
      searchBar.fields,
      resize,
      searchBar.audience,
      el("div", { class: "status" }, summary, searchBar.trail, pages),
    ),
    warning,
    update(state): void {
      title.title = state.query;
      setText(title, state.query || "Delve");
      setText(counts, state.failed > 0 ? `${state.summary} · ` : state.summary);
      setText(failures, state.failed > 0 ? `${counted(state.failed, "source")} failed` : "");
      failures.hidden = state.failed === 0;
      setText(pagesLabel, counted(state.pages, "page"));
      pages.hidden = state.pages === 0;
    },
    adapt,
    warn,
  };
}
