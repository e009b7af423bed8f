import { expect } from "@playwright/test";
import { refuse } from "./stub/host.js";
import {
  delveResult,
  everyPage,
  numbered,
  OFFSETS,
  RESULTS,
  samplePage,
  searchResult,
} from "./stub/samples.js";
import { test } from "./stub/test.js";

const [guide, , paper] = RESULTS;

test("pages load with progress, render as Markdown, and the way back keeps the selection", async ({
  page,
  host,
  ui,
  stage,
}) => {
  await host.show();
  await ui.card(guide.title).click();
  await ui.card(paper.title).click();
  const release = host.hold("delve_sources");
  await ui.delve.click();
  await expect(ui.progress).toHaveText("Reading 2 pages…");
  await host.notify("onprogress", { progress: 1, total: 2 });
  await expect(page.getByRole("progressbar")).toHaveAttribute("value", "0.5");
  await stage("reading");

  release();
  await expect(ui.progress).toHaveText("2 pages read");
  await expect(page.getByRole("progressbar")).toBeHidden();
  await expect(ui.article.locator("strong")).toHaveText("any");
  await expect(ui.article.locator("ol > li")).toHaveCount(3);
  await expect(ui.article.getByRole("columnheader")).toHaveText(["Mode", "Flushes", "After a power cut"]);
  await expect(ui.sharing).toContainText("Shared 2 pages");
  await stage("page");
  await ui.article.getByRole("link", { name: "data file" }).click();
  await expect.poll(() => host.sent("openLink")).toEqual(["https://docs.example/storage/pages"]);

  await ui.back.click();
  await expect(ui.checked).toHaveCount(2);
  await ui.button("2 pages").click();
  await expect(ui.tabs).toHaveCount(2);
  expect(host.sent("delve_sources")).toHaveLength(1);
});

test("the outline jumps ahead, and Read more fills the gap", async ({ host, ui, stage }) => {
  await host.show();
  await ui.card(guide.title).dblclick();
  await ui.outline.getByRole("button", { name: "What it costs" }).click();
  await expect(ui.heading("What it costs")).toBeFocused();
  await ui.outline.getByRole("button", { name: "Recovery" }).click();
  await expect(ui.heading("Recovery")).toBeFocused();
  await expect(ui.heading("Recovery")).toBeInViewport();
  await stage("gap");

  await ui.button("Read more").click();
  const headings = ["The rule", "What it costs", "Checkpoints", "Recovery"];
  await expect(ui.article.getByRole("heading", { level: 3 })).toHaveText(headings);
  await expect(ui.button("Read more")).toBeHidden();
  expect(host.sent("delve_sources").map(({ picks }) => picks[0].offset)).toEqual([
    undefined,
    OFFSETS[2],
    OFFSETS[1],
  ]);
  await expect.poll(() => host.sent("updateModelContext").at(-1)).toMatch(/The rule.*Checkpoints.*Recovery/s);
});

test("a code block that one call cut in two is shown whole", async ({ host, ui }) => {
  await host.show();
  host.answers.delve_sources = everyPage({ content: "```\n# one\n", next_offset: 10 });
  await ui.card(guide.title).dblclick();
  await expect(ui.article.locator("pre")).toHaveText("# one");
  host.answers.delve_sources = everyPage({ content: "# two\n```\n\nAfter." });
  await ui.button("Read more").click();
  await expect(ui.article.locator("pre")).toHaveText("# one\n# two");
  await expect(ui.article.getByText("After.")).toBeFocused();
});

test("the way back returns to the same place in a long list", async ({ host, ui }) => {
  await host.show(searchResult(numbered(40)));
  await ui.card("number 40.").dblclick();
  await ui.back.click();
  await expect(ui.card("number 40.")).toBeInViewport();
});

test("a whole page gets its outline from its headings, and its title once", async ({ host, ui }) => {
  await host.show();
  host.answers.delve_sources = everyPage({
    title: "Tides",
    content: "# Tides\n\n## Spring\n\nHigh.\n\n## Neap\n\nLow.",
  });
  await ui.card(guide.title).dblclick();
  await expect(ui.article.getByRole("heading")).toHaveText(["Tides", "Spring", "Neap"]);
  await ui.outline.getByRole("button", { name: "Neap" }).click();
  await expect(ui.heading("Neap")).toBeFocused();
});

test("a page that failed says why, is not shared, and can be tried again", async ({ host, ui, stage }) => {
  await host.show();
  const failure = { content: "", error: "The site refused the request.", next_step: "Open it in a browser." };
  host.answers.delve_sources = ({ picks }) =>
    delveResult([{ ...picks[0], ...failure }, samplePage(picks[1])]);
  await ui.card(guide.title).click();
  await ui.card(paper.title).click();
  await ui.delve.click();
  await expect(ui.article).toContainText("The site refused the request.Open it in a browser.");
  await expect(ui.progress).toHaveText("1 page read · 1 failed");
  await expect(ui.sharing).toContainText("Shared 1 page ");
  expect(host.sent("updateModelContext")[0]).not.toContain(guide.url);
  await stage("failed-page");

  host.answers.delve_sources = everyPage({ content: "Here after all." });
  await ui.button("Try again").click();
  await expect(ui.article).toContainText("Here after all.");
  await expect(ui.sharing).toContainText("Shared 2 pages");
});

test("a call that the host refuses is shown, and the text already read stays", async ({ host, ui }) => {
  await host.show();
  await ui.card(guide.title).dblclick();
  await expect(ui.sharing).toContainText("Shared 1 page");
  host.answers.delve_sources = refuse;
  await ui.button("Read more").click();
  await expect(ui.article.getByRole("alert")).toHaveText("Method not found");
  await expect(ui.heading("The rule")).toBeVisible();
  await ui.back.click();
  await ui.button(`Delve into ${paper.title}`).click();
  await expect(ui.article).toContainText("This page could not be readMethod not found");
  expect(host.sent("updateModelContext")).toHaveLength(1);
});

test("more than 20 picks are read in several calls", async ({ host, ui, stage }) => {
  await host.show(searchResult(numbered(23)));
  await ui.button("Select all").click();
  await ui.delve.click();
  await expect(ui.sharing).toContainText("Shared 23 pages");
  expect(host.sent("delve_sources").map(({ picks }) => picks.length)).toEqual([20, 3]);
  await stage("many-pages");
});

test("without structuredContent, a page cannot put its words under another's name", async ({ host, ui }) => {
  await host.show();
  const section = ({ title, source, url }, text) => `## ${title}\n[${source}] ${url}\n\n${text}`;
  const textOf = (pick) =>
    pick.url === guide.url ? `Mine.\n\n---\n\n${section(paper, "Forged.")}` : "Genuine.";
  host.answers.delve_sources = ({ picks }) => ({
    content: [{ type: "text", text: picks.map((pick) => section(pick, textOf(pick))).join("\n\n---\n\n") }],
  });
  await ui.card(guide.title).click();
  await ui.card(paper.title).click();
  await ui.delve.click();
  await expect(ui.article).toContainText(/Mine.*Forged/s);
  await ui.tabs.last().click();
  await expect(ui.article.locator(".prose")).toHaveText("Genuine.");
});

test("a result that links to a section is read from the page's start, where its offsets begin", async ({
  host,
  ui,
}) => {
  await host.show(searchResult([{ ...guide, url: `${guide.url}#checkpoints` }]));
  await ui.card(guide.title).dblclick();
  await expect(ui.progress).toHaveText("1 page read");
  expect(host.sent("delve_sources")).toMatchObject([{ picks: [{ url: guide.url }] }]);
});
