// The list on the built server, over loopback backends.
import { expect } from "@playwright/test";
import { HttpResponse, http } from "msw";
import { backends, SEARXNG_FIXTURE_URL } from "../../fixtures/handlers.js";
import { test } from "./host/test.js";

const answering = ({ urls }, reply) =>
  urls.map((url) => http.all(url, ({ request }) => reply(new URL(request.url).searchParams)));

test("when every default source finds nothing, the advice is to try other words", async ({
  page,
  demo,
  open,
}) => {
  demo.fixtures.use(...Object.values(backends).flatMap(({ empty }) => empty));
  const ui = await open();
  await expect(ui.progress).toHaveText("0 results");
  await expect(page.frameLocator("iframe").getByText(/^Try fewer or other words/)).toBeVisible();
  await expect(ui.button("Retry")).toHaveCount(0);
  demo.fixtures.reset();
  await ui.query.fill("sqlite");
  await ui.query.press("Enter");
  await expect(ui.cards.first()).toBeVisible();
});

test.describe("with backends whose hits overlap", () => {
  test.use({ settings: { SEARXNG_SERVER_URL: SEARXNG_FIXTURE_URL, SEARCH_SOURCES: "searxng,hackernews" } });

  const title = "SQLite write-ahead log";
  const item = (id) => `https://forum.example/item?id=${id}`;
  const SEARXNG = [
    ["https://arxiv.org/abs/2401.10001", item(1)],
    [item(2), item(3)],
  ];
  const HACKER_NEWS = [
    ["https://arxiv.org/abs/2401.10001v1", `${item(2)}&utm_source=feed`],
    [`${item(1)}#top`, item(4)],
    [item(5)],
  ];
  const searxng = answering(backends.searxng, (params) => {
    const results = (SEARXNG[params.get("pageno") - 1] ?? []).map((url) => ({ url, title, content: "" }));
    return HttpResponse.json({ results });
  });
  const hackerNews = answering(backends.hackernews, (params) => {
    const hits = (HACKER_NEWS[params.get("page")] ?? []).map((url, index) => ({
      objectID: `${index}`,
      title,
      url,
    }));
    return HttpResponse.json({ hits });
  });

  // A hit that an earlier page gave does not come again, so a second source is not counted for it.
  for (const [steps, searxngCount, hackerNewsCount] of [
    [["More results"], 3, 4],
    [["Retry", "More results"], 3, 4],
    [["More results", "Retry"], 4, 5],
  ]) {
    const fails = steps.includes("Retry");
    test(`${steps.join(", then ")} gives each page once`, async ({ demo, open }) => {
      const down = answering(backends.hackernews, () => HttpResponse.text("Not JSON"));
      demo.fixtures.use(...searxng, ...(fails ? down : hackerNews));
      const ui = await open();
      for (const step of steps) {
        const before = await ui.progress.textContent();
        if (step === "Retry") demo.fixtures.use(...hackerNews);
        await ui.button(new RegExp(`^${step}`)).click();
        await expect(ui.progress).not.toHaveText(before);
      }
      await expect(ui.progress).toHaveText("6 results");
      await expect(ui.chip(`SearXNG ${searxngCount}`)).toBeVisible();
      await expect(ui.chip(`Hacker News ${hackerNewsCount}`)).toBeVisible();
      await expect(ui.card("arxiv.org")).toContainText(/SearXNG.*Hacker News|Hacker News.*SearXNG/);
      await ui.button(/^More results/).click();
      await expect(ui.button("No more results")).toBeDisabled();
      await expect(ui.progress).toHaveText("6 results");
    });
  }
});
