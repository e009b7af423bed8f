// The shipped HTML in a sandboxed frame under the default CSP, with the real AppBridge and the built server.
import { request } from "node:http";
import { test as base, expect } from "@playwright/test";
import { HttpResponse, http } from "msw";
import { backends } from "../../fixtures/handlers.js";
import { controlsOf } from "./controls.js";
import { startSampleDemo } from "./host/start.js";

const BLOG = { title: "Running SQLite in production", url: "https://blog.example/sqlite-wal-in-production" };
const GUIDE = {
  title: "Backing up a live SQLite database",
  url: "https://ops.example/guides/sqlite-backups",
};

const test = base.extend({
  viewport: { width: 1000, height: 1300 },

  demo: async ({ page }, use) => {
    const demo = await startSampleDemo();
    await page.goto(demo.url);
    await use(demo);
    await demo.close();
  },

  /** Searches in a host with these quirks. The picker may cause no error, CSP violation or request. */
  search: async ({ page, demo }, use) => {
    const problems = [];
    page.on("pageerror", (error) => problems.push(error.message));
    page.on("console", (message) => message.type() === "error" && problems.push(message.text()));
    page.on("request", (sent) => {
      const byPicker = sent.frame() !== page.mainFrame() && sent.url() !== `${demo.url}picker`;
      if (byPicker) problems.push(`Requested ${sent.url()}`);
    });
    await use(async (...quirks) => {
      for (const quirk of quirks) await page.getByLabel(quirk).check();
      await page.getByLabel("Query").fill("sqlite write-ahead log");
      await page.getByRole("button", { name: "Search" }).click();
      const ui = controlsOf(page.frameLocator("iframe"));
      await expect(ui.card(BLOG.title)).toBeVisible();
      return ui;
    });
    expect(problems).toEqual([]);
  },
});

test("the pages that a person picks reach the model, and nothing else does", async ({
  page,
  search,
}, testInfo) => {
  await expect(page.getByText("Sample data.")).toBeVisible();
  const ui = await search();
  await expect(page.locator("iframe")).toHaveCSS("height", "680px");
  await ui.chip("DuckDuckGo").click();
  await ui.card(BLOG.title).click();
  await ui.card(GUIDE.title).click();
  await page.screenshot({ path: testInfo.outputPath("picking.png") });
  const context = page.locator("#context");
  await expect(context).toBeEmpty();

  await ui.delve.click();
  await expect(ui.sharing).toContainText("Shared 2 pages");
  const text = await context.textContent();
  expect(text.match(/(?<=^> URL: ).*/gm).sort()).toEqual([BLOG.url, GUIDE.url]);
  expect(text).toContain("> This page is sample data.");
  await expect(page.locator("#messages")).toBeEmpty();

  await ui.button("Ask the assistant to go on").click();
  await expect(page.locator("#messages")).toHaveText("Please go on, using the pages that I picked in Delve.");
  await page.screenshot({ path: testInfo.outputPath("reading.png") });
});

for (const quirks of [[], ["drops structuredContent"]]) {
  test(`reading on reaches the model, and errors show, in a host that ${quirks[0] ?? "passes everything"}`, async ({
    page,
    demo,
    search,
  }) => {
    demo.fixtures.use(http.get(GUIDE.url, () => new HttpResponse("Gone", { status: 410 })));
    const ui = await search(...quirks);
    await ui.card(BLOG.title).click();
    await ui.card(GUIDE.title).click();
    await ui.delve.click();
    await expect(ui.sharing).toContainText("Shared 1 page ");
    await expect(ui.article).not.toContainText("next_offset");

    const last = ui.outline.getByRole("button").last();
    const heading = await last.textContent();
    const context = page.locator("#context");
    await expect(context).not.toContainText(`## ${heading}`);
    await last.click();
    await expect(ui.heading(heading)).toBeInViewport();
    await expect(context).toContainText(`> ## ${heading}`);

    await ui.tabs.last().click();
    await expect(ui.article).toContainText(/could not be read.*410/);
    await expect(context).not.toContainText(GUIDE.url);
  });
}

test("a host that refuses context gets the pages as a quoted message", async ({ page, search }) => {
  const ui = await search("refuses context");
  await ui.card(BLOG.title).dblclick();
  await expect(ui.sharing).toContainText("Sent 1 page");
  await expect(page.locator("#messages")).toContainText(/quoted web content.*> This page is sample data/s);
  await expect(page.locator("#context")).toBeEmpty();
});

test("a host that refuses both gets nothing, and the picker says so", async ({ page, search }) => {
  const ui = await search("refuses context", "refuses messages");
  await ui.card(BLOG.title).dblclick();
  await expect(ui.sharing).toContainText("has not reached the assistant");
  await expect(page.locator("#messages")).toBeEmpty();
});

test("retry, more results, links, theme and full screen all go through the host", async ({
  page,
  demo,
  search,
}) => {
  const down = backends.hackernews.urls.map((url) => http.all(url, () => HttpResponse.text("Not JSON")));
  demo.fixtures.use(...down);
  const ui = await search();
  demo.fixtures.reset();
  await ui.button("Retry Hacker News").click();
  await expect(ui.card("Show HN")).toBeVisible();

  const hits = [{ objectID: "7", title: "From the second page", url: "https://later.example/" }];
  demo.fixtures.use(
    ...backends.hackernews.urls.map((url) => http.all(url, () => HttpResponse.json({ hits }))),
  );
  await ui.button("More results").click();
  await expect(ui.cards.last()).toContainText("From the second page");

  await ui.card(BLOG.title).getByRole("link", { name: "Open in the browser" }).click();
  await expect(page.locator("#links")).toHaveText(BLOG.url);
  const body = page.frameLocator("iframe").locator("body");
  await page.getByLabel("is dark").check();
  await expect(body).toHaveCSS("color-scheme", "dark");
  await page.setViewportSize({ width: 1200, height: 900 });
  await ui.button("Full screen").click();
  await expect(body).toHaveCSS("height", "900px");
  await ui.button("Leave full screen").click();
  await expect(page.locator("iframe")).toHaveCSS("height", "680px");
});

test("the demo answers only its own page", async ({ demo }) => {
  const { origin } = new URL(demo.url);
  const statusOf = (headers) =>
    new Promise((resolve, reject) => {
      request(`${origin}/call`, { method: "POST", headers }, (reply) => resolve(reply.resume().statusCode))
        .on("error", reject)
        .end(JSON.stringify({ name: "search", arguments: {} }));
    });
  expect(await statusOf({ origin })).toBe(200);
  expect(await statusOf({})).toBe(403);
  expect(await statusOf({ origin: "https://other.example" })).toBe(403);
  expect(await statusOf({ origin: "http://other.example", host: "other.example" })).toBe(403);
});
