import { expect } from "@playwright/test";
import { refuse } from "./stub/host.js";
import {
  delveResult,
  everyPage,
  inParts,
  longText,
  numbered,
  OFFSETS,
  RESULTS,
  samplePage,
  searchResult,
} from "./stub/samples.js";
import { test } from "./stub/test.js";

const [guide, , paper] = RESULTS;

test("pages load with progress, render as Markdown, and are read once", async ({ page, host, ui, stage }) => {
  await host.show();
  await ui.card(guide.title).click();
  await ui.card(paper.title).click();
  const release = host.hold("delve_sources");
  await ui.delve.click();
  await expect(ui.progress).toHaveText("0 pages read · 2 loading");
  await expect(page.getByRole("progressbar")).toBeVisible();
  await stage("reading");

  release();
  await expect(ui.progress).toHaveText("2 pages read");
  await expect(page.getByRole("progressbar")).toBeHidden();
  await expect(ui.article.locator("strong")).toHaveText("any");
  await expect(ui.article.locator("ol > li")).toHaveCount(3);
  await expect(ui.article.getByRole("columnheader")).toHaveText(["Mode", "Flushes", "After a power cut"]);
  await expect(ui.sharing).toContainText("accepted 2 pages.");
  await stage("page");
  await ui.article.getByRole("link", { name: "data file" }).click();
  await expect.poll(() => host.sent("openLink")).toEqual(["https://docs.example/storage/pages"]);

  await ui.back.click();
  await expect(ui.card(guide.title).getByText("Read", { exact: true })).toBeVisible();
  await ui.card(guide.title).dblclick();
  await expect(ui.tabs).toHaveCount(2);
  expect(host.sent("delve_sources")).toHaveLength(2);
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
  host.answers.delve_sources = everyPage({ content: "```\n# one\n", next_offset: 10, content_length: 27 });
  await ui.card(guide.title).dblclick();
  await expect(ui.article.locator("pre")).toHaveText("# one");
  host.answers.delve_sources = everyPage({ content: "# two\n```\n\nAfter.", offset: 10, content_length: 27 });
  await ui.button("Read more").click();
  await expect(ui.article.locator("pre")).toHaveText("# one\n# two");
  await expect(ui.article.getByText("# two")).toBeFocused();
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
  const failure = {
    content: "",
    error: "The site refused the request.",
    error_code: "blocked",
    next_step: "Call again.",
  };
  host.answers.delve_sources = ({ picks }) =>
    delveResult([picks[0].url === guide.url ? { ...picks[0], ...failure } : samplePage(picks[0])]);
  await ui.card(guide.title).click();
  await ui.card(paper.title).click();
  await ui.delve.click();
  await expect(ui.article).toContainText("The site refused the request.The site turns programs away");
  await expect(ui.progress).toHaveText("1 page read · 1 failed");
  await expect(ui.sharing).toContainText("accepted 1 page.");
  expect(host.sent("updateModelContext")[0]).not.toContain(guide.url);
  await stage("failed-page");

  host.answers.delve_sources = everyPage({ content: "Here after all." });
  await ui.button("Try again").click();
  await expect(ui.article).toContainText("Here after all.");
  await expect(ui.sharing).toContainText("accepted 2 pages.");
});

test("a call that the host refuses is shown, and the text already read stays", async ({ host, ui }) => {
  await host.show();
  await ui.card(guide.title).dblclick();
  await expect(ui.sharing).toContainText("accepted 1 page.");
  host.answers.delve_sources = refuse;
  await ui.button("Read more").click();
  await expect(ui.alert).toContainText("No more could be read. Method not found");
  await expect(ui.heading("The rule")).toBeVisible();
  await ui.back.click();
  await ui.button(`Delve into ${paper.title}`).click();
  await expect(ui.article).toContainText("This page could not be readMethod not found");
  expect(host.sent("updateModelContext")).toHaveLength(1);
});

test("more than 20 picks are read, 20 at a time", async ({ host, ui, stage }) => {
  await host.show(searchResult(numbered(23)));
  const release = host.hold("delve_sources");
  await ui.button("Select all").click();
  await ui.delve.click();
  await expect.poll(() => host.sent("delve_sources")).toHaveLength(20);
  release();
  await expect(ui.sharing).toContainText("accepted 23 pages.");
  await stage("many-pages");
});

test("pages show as they arrive, and a slow one can be cancelled and tried again", async ({
  host,
  ui,
  stage,
}) => {
  await host.show();
  const release = host.hold("delve_sources", ({ picks }) => picks[0].url === guide.url);
  await ui.card(guide.title).click();
  await ui.card(paper.title).click();
  await ui.delve.click();
  await expect(ui.progress).toHaveText("1 page read · 1 loading");
  await expect(ui.sharing).toContainText("accepted 1 page.");
  await expect(ui.ask).toBeEnabled();
  await ui.button("Cancel").click();
  await expect(ui.button("Try again")).toBeFocused();
  await expect.poll(() => host.sent("cancel")).toMatchObject([{ picks: [{ url: guide.url }] }]);
  await stage("cancelled-page");

  release();
  await ui.ask.click();
  await expect(ui.sharing).toContainText("links to 1 page.");
  expect([...host.sent("updateModelContext"), ...host.sent("sendMessage")].join()).not.toContain(guide.url);
  await ui.button("Try again").click();
  await expect(ui.sharing).toContainText("accepted 2 pages.");
});

test("delving uses the selection up, so the next picks open, and the way back finds the tab being read", async ({
  host,
  ui,
}) => {
  const results = numbered(5);
  await host.show(searchResult(results));
  for (const { title } of results.slice(0, 3)) await ui.card(title).click();
  await ui.delve.click();
  await ui.tabs.nth(2).click();
  await ui.back.click();
  await expect(ui.checked).toHaveCount(0);
  await ui.button("3 pages").click();
  await expect(ui.tabs.nth(2)).toBeFocused();
  await expect(ui.heading(results[2].title)).toBeVisible();

  await ui.back.click();
  for (const index of [0, 3, 4]) await ui.card(results[index].title).click();
  await ui.delve.click();
  await expect(ui.heading(results[3].title)).toBeVisible();
  await expect(ui.tabs).toHaveCount(5);
});

test("a page that has changed says so, mixes nothing in, and can be reloaded", async ({
  host,
  ui,
  stage,
}) => {
  await host.show();
  host.answers.delve_sources = inParts(longText(6), 2000, { revision: "one" });
  await ui.card(guide.title).dblclick();
  await expect(ui.article).toContainText("P0.9");
  host.answers.delve_sources = inParts(longText(6).replaceAll("P", "Q"), 2000, { revision: "two" });
  await ui.button("Read more").click();
  await expect(ui.alert).toContainText("This page has changed");
  await expect(ui.article).not.toContainText("Q1.");
  await stage("changed");
  await ui.button("Reload").click();
  await expect(ui.article.getByText("Q0.1")).toBeVisible();
  await expect(ui.article.getByText("P0.9")).toBeHidden();
  await expect.poll(() => host.sent("updateModelContext").at(-1)).toContain("Q0.1");
  expect(host.sent("updateModelContext").at(-1)).not.toContain("P0.");
});

test("plain text keeps its lines, spaces and marks", async ({ host, ui, stage }) => {
  const content = "def __init__(self):\n    return 1\n\nName     Size\n*a*      10\n# no heading";
  await host.show();
  host.answers.delve_sources = everyPage({ content, plain: true });
  await ui.card(guide.title).dblclick();
  await expect.poll(() => ui.article.locator(".prose").innerText()).toBe(content);
  await stage("plain");
});

test("the next page is offered, and opens in a tab of its own", async ({ host, ui }) => {
  await host.show();
  host.answers.delve_sources = everyPage({ content: "First posts.", next_url: `${guide.url}?page=2` });
  await ui.card(guide.title).dblclick();
  await expect(ui.article).toContainText("First posts.");
  host.answers.delve_sources = everyPage({
    title: "Page two",
    content: "Later posts.",
    modified: "2026-01-05",
  });
  await ui.button("Next page").click();
  await expect(ui.article).toContainText(/Updated Jan 5, 2026.*Later posts/);
  await expect(ui.tabs).toHaveText(["Page two", guide.title]);
  expect(host.sent("delve_sources")[1].picks[0].url).toBe(`${guide.url}?page=2`);
});

test("a picture is shown, and goes only where the host takes pictures", async ({ host, ui }) => {
  const data = "R0lGODlhAQABAIAAAAAAAP///yH5BAEAAAAALAAAAAABAAEAAAIBRAA7";
  const content = ["image/gif", "image/svg+xml"].map((mimeType) => ({ type: "image", data, mimeType }));
  await host.show();
  host.answers.delve_sources = (args) => ({ ...everyPage({ content: "A picture." })(args), content });
  await ui.card(guide.title).dblclick();
  await expect(ui.article.getByRole("img")).toHaveJSProperty("naturalWidth", 1);
  await ui.ask.click();
  await expect(ui.sharing).toContainText("took a message");
  expect(host.sent("updateModelContext")).toEqual([
    expect.stringMatching(/Attached.*: the picture\.\n\[image\/gif\]$/),
  ]);
  expect(host.sent("sendMessage")[0]).not.toContain("image/");
});

test("exponents, footnotes and struck words are shown as meant, and other carets and tildes as written", async ({
  host,
  ui,
}) => {
  const untouched = "Use ^1.2.0, a^b, v^2.1.3 and $x^23$ for 3~5 or 7~9 days.";
  const content = `Count 10^−4, 2^n or x^(n+1) in 5 m^2.[^1] Pay ~~80.~~65 euros.\n\n${untouched}\n\n[^1]: Roughly.`;
  await host.show();
  host.answers.delve_sources = everyPage({ content });
  await ui.card(guide.title).dblclick();
  await expect(ui.article.locator("sup")).toHaveText(["^−4", "^n", "^(n+1)", "^2", "[1]", "[1]"]);
  await expect(ui.article.locator("del")).toHaveText(["80."]);
  await expect(ui.article.locator(".prose > p").nth(1)).toHaveText(untouched);
  await expect(ui.article.locator(".prose > p").last()).toHaveText("[1]: Roughly.");
});
