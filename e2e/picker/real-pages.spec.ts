// Each kind of page, read through the built server.
import { readFileSync } from "node:fs";
import { expect } from "@playwright/test";
import { http } from "msw";
import { typed } from "../../fixtures/pages/handlers.js";
import { buildPdf } from "../../fixtures/pages/pdf.js";
import { test as base } from "./host/test.js";
import { longText } from "./stub/samples.js";

const test = base.extend({
  /** Delves into a result whose address answers with what `body` gives. */
  delve: ({ demo, open }, use) =>
    use(async (type, body) => {
      demo.fixtures.use(http.get("https://blog.example/sqlite-wal-in-production", () => typed(type, body())));
      const ui = await open("textOnly");
      await ui.card("Running SQLite in production").dblclick();
      await expect(ui.progress).toHaveText("1 page read");
      return ui;
    }),
});

test("a text file keeps its lines, spaces and marks", async ({ delve }) => {
  const text = "def __init__(self):\n    return 1\n\nName     Size\n*a*      10";
  const ui = await delve("text/plain", () => text);
  expect(await ui.article.locator(".prose").innerText()).toBe(text);
});

for (const count of [30, 70]) {
  test(`a PDF of ${count} pages goes to a bookmark, and reads on with no page lost or repeated`, async ({
    delve,
  }) => {
    const pages = Array.from({ length: count }, (_, page) =>
      Array.from(
        { length: 6 },
        (_, line) => `Sheet ${page + 1} line ${line} says that __x__ is a name in the code.`,
      ),
    );
    const bookmarks = { Opening: 1, Closing: count - 3 };
    const ui = await delve("application/pdf", () => buildPdf(pages, { bookmarks }));
    await ui.outline.getByRole("button", { name: "Closing" }).click();
    await expect(ui.heading(`Page ${count - 3}`)).toBeInViewport();
    const headings = ui.article.getByRole("heading", { name: /^Page \d+$/ });
    while (await ui.button("Read more").count()) {
      const before = await ui.article.textContent();
      await ui.button("Read more").first().click();
      await expect(ui.button("Reading…")).toBeHidden();
      expect(await ui.article.textContent()).not.toBe(before);
    }
    await expect(headings).toHaveText(pages.map((_, page) => `Page ${page + 1}`));
    expect((await ui.article.innerText()).match(/Sheet \d+ line \d says that __x__/g)).toHaveLength(
      count * 6,
    );
  });
}

test("a picture is shown under the host's CSP, and reaches the context", async ({ page, delve }) => {
  const ui = await delve("image/png", () => readFileSync("fixtures/documents/flag.png"));
  await expect
    .poll(() => ui.article.getByRole("img").evaluate((image) => image.naturalWidth))
    .toBeGreaterThan(0);
  await expect(page.locator("#context")).toContainText("[image/png]");
});

test("the best match for the search is found far down a page", async ({ delve }) => {
  const answer = "SQLite keeps a write-ahead log.";
  const ui = await delve("text/markdown", () => longText(12).replace("P9.0", answer));
  await ui.button("Best match").click();
  await expect(ui.article.getByText(answer)).toBeInViewport();
});

test.describe("with no cache", () => {
  test.use({ settings: { SEARCH_CACHE_SECONDS: "0" } });

  test("a page that changes and keeps its length is noticed", async ({ delve }) => {
    let text = longText(6);
    const ui = await delve("text/markdown", () => text);
    text = text.replaceAll("P", "Q");
    await ui.button("Read more").click();
    await expect(ui.alert).toContainText("This page has changed");
  });
});
