import { request } from "node:http";
import { expect } from "@playwright/test";
import { HttpResponse, http } from "msw";
import { backends } from "../../fixtures/handlers.js";
import { typed } from "../../fixtures/pages/handlers.js";
import { test } from "./host/test.js";
import { longText } from "./stub/samples.js";

const BLOG = { title: "Running SQLite in production", url: "https://blog.example/sqlite-wal-in-production" };
const GUIDE = {
  title: "Backing up a live SQLite database",
  url: "https://ops.example/guides/sqlite-backups",
};

const paragraphsIn = (text) => text.match(/Paragraph \d+\.\d+/g);

test("the pages that a person picks reach the model, and nothing else does", async ({
  page,
  open,
}, testInfo) => {
  const ui = await open();
  await expect(page.getByText("Sample data.")).toBeVisible();
  await expect(page.locator("iframe")).toHaveCSS("height", "680px");
  await ui.chip("DuckDuckGo").click();
  await ui.card(BLOG.title).click();
  await ui.card(GUIDE.title).click();
  await page.screenshot({ path: testInfo.outputPath("picking.png") });
  const context = page.locator("#context");
  await expect(context).toBeEmpty();

  await ui.delve.click();
  await expect(ui.sharing).toContainText("accepted 2 pages.");
  const text = await context.textContent();
  expect(text.match(/(?<=^> URL: ).*/gm).sort()).toEqual([BLOG.url, GUIDE.url]);
  expect(text).toContain("> This page is sample data.");
  await expect(page.locator("#messages")).toBeEmpty();

  await ui.button("Ask the assistant to go on").click();
  await expect(page.locator("#messages")).toContainText(
    "Please go on, using the pages that I picked in Delve.",
  );
  await page.screenshot({ path: testInfo.outputPath("reading.png") });
});

for (const quirks of [[], ["textOnly"]]) {
  test(`reading on reaches the model, and errors show, in a host that passes ${quirks[0] ? "only text" : "everything"}`, async ({
    page,
    demo,
    open,
  }) => {
    demo.fixtures.use(http.get(GUIDE.url, () => new HttpResponse("Gone", { status: 410 })));
    const ui = await open(...quirks);
    await ui.card(BLOG.title).click();
    await ui.card(GUIDE.title).click();
    await ui.delve.click();
    await expect(ui.sharing).toContainText("accepted 1 page.");
    await expect(ui.article).not.toContainText("next_offset");

    const last = ui.outline.getByRole("button").last();
    const heading = await last.textContent();
    const context = page.locator("#context");
    await expect(context).not.toContainText(`> ## ${heading}`);
    await last.click();
    await expect(ui.heading(heading)).toBeInViewport();
    await expect(context).toContainText(`> ## ${heading}`);

    await ui.tabs.last().click();
    await expect(ui.article).toContainText(/could not be read.*410/);
    await expect(context).not.toContainText(GUIDE.url);
  });
}

for (const quirk of ["erasesContext", "hidesContext"]) {
  test(`in a host that ${quirk}, the message alone leads the model to all that was read`, async ({
    page,
    demo,
    open,
  }) => {
    const ui = await open(quirk);
    await ui.card(BLOG.title).click();
    await ui.card(GUIDE.title).click();
    await ui.delve.click();
    // A click that Playwright sends while the host draws the first context may never reach the frame.
    await expect(ui.sharing).toContainText("accepted 2 pages.");
    await page.evaluate("new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))");
    await ui.outline.getByRole("button", { name: "Alternatives" }).click();
    await expect(ui.heading("Alternatives")).toBeFocused();
    const read = paragraphsIn(await ui.article.innerText());
    await expect(ui.progress).toHaveText("2 pages read");
    await ui.ask.click();
    await expect(ui.sharing).toContainText("took a message with links to 2 pages");
    await expect(page.locator("#context")).toBeEmpty();

    // The model does as the message says.
    const message = await page.locator("#messages").textContent();
    expect(message).toMatch(/Sections: Alternatives/);
    const [template] = message.match(/\{"picks".*\}/);
    const requests = demo.fixtures.requests.length;
    const texts = {};
    for (const entry of message.split("> URL: ").slice(1)) {
      const [url] = entry.split("\n");
      for (const [, start] of entry.matchAll(/Read: offset (\d+)/g)) {
        const args = JSON.parse(template.replace("URL", JSON.stringify(url)).replace("START", start));
        const { content } = await demo.client.callTool({ name: "delve_sources", arguments: args });
        texts[url] = `${texts[url] ?? ""}${content[0].text}`;
      }
    }
    expect(Object.keys(texts)).toEqual([BLOG.url, GUIDE.url]);
    expect(paragraphsIn(texts[BLOG.url])).toEqual(expect.arrayContaining(read));
    expect(demo.fixtures.requests).toHaveLength(requests);
  });
}

for (const quirks of [[], ["textOnly"], ["noContext"]]) {
  test(`jumping ahead and filling the gap loses and repeats nothing (${quirks[0] ?? "usual host"})`, async ({
    page,
    open,
  }) => {
    const ui = await open(...quirks);
    const byMessage = quirks.includes("noContext");
    await ui.card(BLOG.title).dblclick();
    await expect(ui.sharing).toContainText(byMessage ? "took a message" : "accepted 1 page.");
    for (const name of ["Performance", "Everyday use", "Read more", "Read more"]) {
      const before = await ui.article.locator(".prose > p").count();
      await ui.button(name).first().click();
      await expect.poll(() => ui.article.locator(".prose > p").count()).toBeGreaterThan(before);
      if (byMessage) await ui.button("Send as a message").click();
      await expect(ui.article).toContainText("The chat app accepted the text below");
    }
    const all = Array.from({ length: 80 }, (_, at) => `Paragraph ${Math.floor(at / 8) + 1}.${(at % 8) + 1}`);
    expect(paragraphsIn(await ui.article.innerText())).toEqual(all);
    await expect(ui.article.getByRole("heading", { level: 3 })).toHaveCount(10);
    const given = await page.locator(byMessage ? "#messages" : "#context").textContent();
    expect(paragraphsIn(given).sort()).toEqual(all.sort());
  });
}

test("a result's fragment and a link within the page both lead to their section", async ({
  page,
  demo,
  open,
}) => {
  const url = "https://manual.example/guide";
  const links = "See [the background](#section-2) and [a lost note](#nowhere).";
  const markdown = longText(10).replace("P7.1", links);
  const hits = [{ objectID: "7", title: "SQLite write-ahead log manual", url: `${url}#section-7` }];
  demo.fixtures.use(
    http.get(url, () => typed("text/markdown", markdown)),
    ...backends.hackernews.urls.map((address) => http.all(address, () => HttpResponse.json({ hits }))),
  );
  const ui = await open();
  await ui.card(hits[0].title).dblclick();
  await expect(ui.heading("Section 7")).toBeInViewport();
  await ui.article.getByRole("link", { name: "a lost note" }).click();
  await expect(ui.alert).toContainText("The linked place is not in this text.");
  await ui.article.getByRole("link", { name: "the background" }).click();
  await expect(ui.heading("Section 2")).toBeFocused();
  await expect(page.locator("#links")).toBeEmpty();
  await expect(ui.article).not.toContainText("fragment");
});

test("a host that refuses context gets the pages as a quoted message", async ({ page, open }) => {
  const ui = await open("noContext");
  await ui.card(BLOG.title).dblclick();
  await expect(ui.sharing).toContainText("the text of 1 page");
  await expect(page.locator("#messages")).toContainText(/quoted web content.*> This page is sample data/s);
  await expect(page.locator("#context")).toBeEmpty();
});

test("a host that refuses both gets nothing, and the picker says so", async ({ page, open }) => {
  const ui = await open("noContext", "noMessages");
  await ui.card(BLOG.title).dblclick();
  await expect(ui.sharing).toContainText("refused the text of 1 page");
  await expect(page.locator("#messages")).toBeEmpty();
});

test("retry, more results, links, theme and full screen all go through the host", async ({
  page,
  demo,
  open,
}) => {
  const down = backends.hackernews.urls.map((url) => http.all(url, () => HttpResponse.text("Not JSON")));
  demo.fixtures.use(...down);
  const ui = await open();
  demo.fixtures.reset();
  await ui.button("Retry Hacker News").click();
  await expect(ui.card("Show HN")).toBeVisible();

  const hits = [{ objectID: "7", title: "SQLite, from the second page", url: "https://later.example/" }];
  demo.fixtures.use(
    ...backends.hackernews.urls.map((url) => http.all(url, () => HttpResponse.json({ hits }))),
  );
  await ui.button("More results").click();
  await expect(ui.card("from the second page")).toBeVisible();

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

test.describe("in a host that gets only a model's text, and passes on no _meta", () => {
  test.use({ settings: { SEARCH_RESULT_FORMAT: "text", SEARCH_RESULT_CHARS: "3000" } });

  test("the picker asks for the same search, which the cache answers, and reads whole parts", async ({
    page,
    demo,
    open,
  }) => {
    const ui = await open("textOnly");
    await ui.card(BLOG.title).dblclick();
    await expect(ui.sharing).toContainText("accepted 1 page.");
    expect((await page.locator("#context").textContent()).length).toBeGreaterThan(4000);
    expect(demo.fixtures.requests.filter(({ url }) => url.host === "en.wikipedia.org")).toHaveLength(1);
  });
});
