// What is typed, what is asked and what the list answers stay apart.
import { expect } from "@playwright/test";
import { refuse } from "./stub/host.js";
import { allFailed, failureOf, numbered, QUERY, RESULTS, searchResult } from "./stub/samples.js";
import { test } from "./stub/test.js";

const [guide] = RESULTS;
const DOWN = allFailed(failureOf("arxiv", "The proxy is down."));

for (const [how, answer, cause, nextStep] of [
  ["is refused", refuse, "Method not found", "If the chat app asks"],
  ["fails at every source", () => DOWN, "The proxy is down.", "Wait a little"],
]) {
  test(`a later search that ${how} shows its cause and next step, and loses nothing`, async ({
    host,
    ui,
    stage,
  }) => {
    await host.show(searchResult(RESULTS));
    await ui.card(guide.title).click();
    await ui.filter.fill("log");
    host.answers.search = answer;
    await ui.query.fill("tides");
    await ui.query.press("Enter");
    await expect(ui.body).toContainText(new RegExp(`${cause}.*${nextStep}`));
    await expect(ui.cards).toHaveCount(0);
    await expect(ui.query).toHaveValue("tides");
    await expect(ui.delve).toHaveText("Delve into selected (1)");
    await stage("failed-later");

    await ui.button(`Back to “${QUERY}”`).click();
    await expect(ui.checked).toHaveAccessibleName(guide.title);
    await expect(ui.filter).toHaveValue("log");
    await ui.button("Forward to “tides”").click();
    await expect(ui.query).toHaveValue("tides");
  });
}

for (const [name, first] of Object.entries({ failed: DOWN, empty: searchResult([]) })) {
  test(`Search again on a search that was ${name} asks what the form shows`, async ({ host, ui }) => {
    await host.show(first, { sources: ["arxiv"] });
    await ui.query.fill("tides");
    await ui.time.selectOption("Past week");
    await ui.sources.click();
    await ui.source("GitHub").check();
    await ui.button("Search again").click();
    await expect(ui.cards).toHaveCount(6);
    expect(host.sent("search")).toEqual([
      { query: "tides", time_range: "week", sources: ["arxiv", "github"] },
    ]);
    await expect(ui.query).toHaveValue("tides");
  });
}

test("what is changed while a search loads is kept, and the list says what it answers", async ({
  host,
  ui,
  stage,
}) => {
  await host.show();
  host.answers.search = ({ query }) => searchResult(numbered(2), { query });
  const release = host.hold("search");
  await ui.query.fill("tides");
  await ui.query.press("Enter");
  await ui.query.fill("tides in spring");
  await ui.time.selectOption("Past month");
  await ui.sources.click();
  await ui.source("GitHub").check();
  release();
  await expect(ui.cards).toHaveCount(2);
  await expect(ui.time).toHaveValue("month");
  await expect(ui.query).toHaveValue("tides in spring");
  await expect(ui.source("GitHub")).toBeChecked();
  await expect(ui.body).toContainText("2 resultsfor “tides” · Any time · Default sources");
  await stage("edited");
});

test("Enter searches from every field of the form", async ({ host, ui }) => {
  await host.show(searchResult(), { sources: ["arxiv"] });
  const last = () => host.sent("search").at(-1);
  await ui.time.selectOption("Past day");
  await ui.time.press("Enter");
  await expect.poll(last).toMatchObject({ time_range: "day" });

  // Until the sources have been changed, Enter on their button opens them.
  await ui.sources.press("Enter");
  await ui.source("GitHub").press("Space");
  await ui.source("GitHub").press("Enter");
  await expect.poll(last).toMatchObject({ sources: ["arxiv", "github"] });
  await ui.sources.press("Enter");
  await ui.source("arXiv").press("Space");
  await ui.source("arXiv").press("Escape");
  await ui.sources.press("Enter");
  await expect.poll(last).toMatchObject({ sources: ["github"] });
  expect(host.sent("search")).toHaveLength(3);
});

test("Back to tells apart searches that differ only in range or sources", async ({ host, ui }) => {
  await host.show(searchResult(), { time_range: "year" });
  await ui.time.selectOption("Any time");
  await ui.query.press("Enter");
  await expect(ui.button("Back to “")).toHaveText(`Back to “${QUERY}” · Past year`);
  await ui.sources.click();
  await ui.source("GitHub").check();
  await ui.query.press("Enter");
  await expect(ui.button("Back to “")).toHaveText(`Back to “${QUERY}” · Default sources`);
});

test("a source's chip does not stay active for a search without that source", async ({ host, ui }) => {
  await host.show();
  await ui.chip("arXiv").click();
  host.answers.search = () => allFailed(failureOf("github"));
  await ui.query.press("Enter");
  await expect(ui.chip("arXiv")).toHaveCount(0);
  host.answers.search = () => searchResult(numbered(3));
  await ui.query.press("Enter");
  await expect(ui.chip("All")).toHaveAttribute("aria-pressed", "true");
  await expect(ui.cards).toHaveCount(3);
});

test("sources and arguments that the model named by an alias are shown as chosen", async ({ host, ui }) => {
  await host.show(searchResult(), { source: "hn, Stack Overflow", num_results: "6" });
  await ui.sources.click();
  await expect(ui.source("Hacker News")).toBeChecked();
  await expect(ui.source("Stack Exchange")).toBeChecked();
  await expect(ui.hearers).toHaveText("Goes to Hacker News and Stack Exchange.");
  await expect(ui.button(/^At most 6/)).toBeVisible();
});

test("with no source ticked, nothing is sent to the defaults", async ({ host, ui }) => {
  await host.show(searchResult(), { sources: ["arxiv"] });
  await ui.sources.click();
  await ui.source("arXiv").uncheck();
  await ui.query.press("Enter");
  await expect(ui.hearers).toHaveText("Tick a source to search.");
  await ui.button("Use the defaults").click();
  await ui.query.press("Enter");
  await expect.poll(() => host.sent("search")).toEqual([{ query: QUERY }]);
});

test("a retry keeps to max_results, and More results shows what it held back", async ({ host, ui }) => {
  await host.show(searchResult([...numbered(2), failureOf("x")]), { max_results: 3 });
  host.answers.search = ({ page }) =>
    searchResult(page === 1 ? numbered(3, 10).map((hit) => ({ ...hit, source: "x" })) : []);
  await ui.button("Retry X").click();
  await expect(ui.progress).toHaveText("3 results");
  await ui.button("More results").click();
  await expect(ui.progress).toHaveText("5 results");
});

test("at 360 pixels no label of the form is clipped", async ({ page, host, ui, stage }) => {
  await page.setViewportSize({ width: 360, height: 680 });
  await host.show(searchResult(), { time_range: "month", include_domains: ["docs.example"], language: "de" });
  await ui.card(guide.title).dblclick();
  await ui.back.click();
  await ui.query.fill("tides");
  await ui.query.press("Enter");
  await expect(ui.button("Back to “")).toBeVisible();
  const clipped = await page.locator("header :is(button, select, button span)").evaluateAll((parts) =>
    parts.flatMap((part) => {
      const { width } = part.getBoundingClientRect();
      // A select does not overflow, so it is measured against a copy that is free to grow.
      const free = part.cloneNode(true);
      free.style.cssText = "position: absolute; width: max-content";
      part.after(free);
      const needed = part.matches("select") ? free.getBoundingClientRect().width : part.scrollWidth;
      free.remove();
      return needed > width + 1 ? part.textContent : [];
    }),
  );
  expect(clipped).toEqual([]);
  await stage("form");
  await ui.sources.click();
  await stage("sources");
});
