import type { FrameLocator, Page } from "@playwright/test";

/** The picker's controls, found as a person or a screen reader finds them. */
export function controlsOf(root: Page | FrameLocator) {
  const button = (name: string | RegExp) => root.getByRole("button", { name });
  return {
    button,
    cards: root.getByRole("list", { name: "Results" }).locator("> li"),
    card: (title: string) => root.locator(".card", { hasText: title }),
    checkbox: (name: string) => root.getByRole("checkbox", { name, exact: true }),
    checked: root.getByRole("list", { name: "Results" }).getByRole("checkbox", { checked: true }),
    chip: (name: string) =>
      root.getByRole("group", { name: "Filter by source" }).getByRole("button", { name }),
    heading: (name: string) => root.getByRole("heading", { name, exact: true }),
    filter: root.getByRole("searchbox", { name: "Filter by text" }),
    query: root.getByRole("searchbox", { name: "Search query" }),
    time: root.getByRole("combobox", { name: "Time range" }),
    sources: button(/^Sources:/),
    source: (name: string) => root.getByRole("group", { name: "Sources to search" }).getByLabel(name),
    hearers: root.getByRole("status", { name: "Who hears the query" }),
    consent: root.getByRole("group", { name: "Other engines" }),
    notes: root.locator(".note").filter({ visible: true }),
    body: root.locator("body"),
    alert: root.getByRole("alert").filter({ hasText: /./ }),
    failures: root.getByRole("list", { name: "Sources that failed" }),
    ask: button("Ask the assistant to go on"),
    delve: button("Delve into selected"),
    back: button("Back to results"),
    tabs: root.getByRole("tab"),
    article: root.getByRole("article"),
    outline: root.getByRole("navigation", { name: "Outline" }),
    progress: root.getByRole("status", { name: "Progress" }),
    sharing: root.getByRole("status", { name: "Sharing" }),
  };
}
