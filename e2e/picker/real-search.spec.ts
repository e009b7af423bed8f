// Later searches, and who hears them, on the built server.
import { expect } from "@playwright/test";
import { HttpResponse, http } from "msw";
import { backends, SEARXNG_FIXTURE_URL } from "../../fixtures/handlers.js";
import { test } from "./host/test.js";

const broken = ({ urls }) => urls.map((url) => http.all(url, () => HttpResponse.text("Not JSON")));
const hostsAsked = ({ fixtures }) => new Set(fixtures.requests.map(({ url }) => url.host));
const hostOf = ({ urls }) => new URL(urls[0]).host;

for (const quirks of [[], ["textOnly"]]) {
  const where = `in a host that passes ${quirks[0] ? "only text" : "everything"}`;

  test(`the note on a source that has no time range lasts, ${where}`, async ({ open }) => {
    const ui = await open(...quirks);
    const note = ui.notes.filter({ hasText: "Wikipedia's results are not filtered by time." });
    await ui.time.selectOption("Past year");
    await ui.query.press("Enter");
    await expect(note).toBeVisible();
    await ui.query.fill("sqlite log");
    await ui.query.press("Enter");
    await expect(ui.progress).toContainText("result");
    await ui.button("More results").click();
    await expect(ui.button("Loading more")).toBeHidden();
    await expect(note).toBeVisible();
    await expect(ui.body).not.toContainText(/time_range|`|site search/);
  });

  test(`when DuckDuckGo refuses, another engine is asked only once its button is pressed, ${where}`, async ({
    page,
    demo,
    open,
  }, testInfo) => {
    // These engines take a POST, which the fixtures' relay cannot carry, so it is the calls that are watched.
    const named = [];
    page.on(
      "request",
      (sent) => sent.postDataJSON()?.arguments.sources && named.push(sent.postDataJSON().arguments.sources),
    );
    demo.fixtures.use(...backends.duckduckgo.refusal, ...backends.arxiv.empty, ...backends.reddit.refusal);
    const ui = await open(...quirks);
    await expect(ui.consent).toContainText("These companies keep the queries");
    await expect(ui.consent.getByRole("button")).toHaveText(["Keenable", "Exa", "Parallel", "Tavily"]);
    await page.screenshot({ path: testInfo.outputPath("consent.png") });
    expect(named).toEqual([]);

    await ui.button("Search with Keenable").click();
    await expect(ui.chip("Keenable")).toBeVisible();
    // arXiv stays, though it found nothing. Reddit goes, as DuckDuckGo would be asked in its place.
    expect(named).toEqual([["keenable", "wikipedia", "arxiv", "hackernews"]]);
    await expect(ui.hearers).toHaveText(/^Goes to Keenable, .*Keenable may keep your query\.$/);
    await expect(ui.consent).toBeHidden();
  });
}

test("the form shows the default sources, and who stands in for a source that is named", async ({ open }) => {
  const ui = await open("textOnly");
  await ui.sources.click();
  await expect(ui.source("Wikipedia")).toBeChecked();
  await expect(ui.source("GitHub")).not.toBeChecked();
  await expect(ui.source("Brave")).toHaveAccessibleName("Brave (not set up)");
  await expect(ui.hearers).toHaveText(
    "Goes to DuckDuckGo, Wikipedia, arXiv, Hacker News and Reddit, and to Mwmbl if one gives no answer.",
  );
  await ui.button("Untick all").click();
  await ui.source("Reddit").check();
  await expect(ui.hearers).toHaveText("Goes to Reddit, and to DuckDuckGo if that gives no answer.");
});

test.describe("with a fallback that keeps queries", () => {
  test.use({ settings: { SEARCH_FALLBACKS: "keenable" } });

  test("the form says so, and no consent is asked again", async ({ demo, open }) => {
    demo.fixtures.use(...backends.duckduckgo.refusal);
    const ui = await open();
    await expect(ui.hearers).toContainText("and Keenable. Keenable may keep your query.");
    await expect(ui.consent).toBeHidden();
  });
});

test.describe("with the user's own SearXNG", () => {
  test.use({ settings: { SEARXNG_SERVER_URL: SEARXNG_FIXTURE_URL } });

  test("a later search that fails says why, and goes to no one else", async ({ demo, open }) => {
    const ui = await open();
    demo.fixtures.use(...broken(backends.searxng));
    await ui.query.fill("tides");
    await ui.query.press("Enter");
    await expect(ui.body).toContainText(
      /Every source failed.*SearXNG.*Search again, or choose other sources/,
    );
    await expect(ui.cards).toHaveCount(0);
    await expect(ui.hearers).toHaveText("Goes to SearXNG.");
    expect([...hostsAsked(demo)]).toEqual([hostOf(backends.searxng)]);
  });
});
