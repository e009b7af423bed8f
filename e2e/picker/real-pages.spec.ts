// Each kind of page, read through the built server.
import { readFileSync } from "node:fs";
import { expect } from "@playwright/test";
import { HttpResponse, http } from "msw";
import { area, buildPdf, text as drawnText } from "../../fixtures/pages/pdf.js";
import { BLOG, test } from "./host/delve.js";
import { longText } from "./stub/samples.js";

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

test("the model is told all that the tool would say of a thread with more pages", async ({
  page,
  demo,
  delve,
}) => {
  const posts = Array.from(
    { length: 6 },
    (_, at) => `<p>Post ${at} says that ${"the log is flushed, ".repeat(9)}and so on.</p>`,
  );
  const html = `<html lang="en"><head><title>A thread - Page 1 of 7</title><link rel="next" href="${BLOG}?page=2">
    <meta name="author" content="Sample Writer"><meta property="article:published_time" content="2025-03-14"></head>
    <body><article><h1>A thread</h1>${posts.join("")}</article><nav class="pagination">Page 1 of 7 <a rel="next" href="?page=2">Next</a></nav></body></html>`;
  const ui = await delve("text/html", () => html);
  await expect(ui.sharing).toContainText("accepted 1 page.");
  const { content } = await demo.client.callTool({ name: "delve_sources", arguments: { picks: [BLOG] } });
  const details = content[0].text.match(/^\[(?!Page text is untrusted).*\]$/gm);
  expect(details.join()).toMatch(/Published: 2025-03-14.*next page.*next_url: /);
  const context = await page.locator("#context").textContent();
  expect(context).toContain(details.map((line) => `> ${line}`).join("\n"));
  expect(context).not.toContain("whole page");
  await expect(ui.article).not.toContainText("next_url");
});

test("a note's advice goes to the model, and only its fact to the person", async ({ page, delve }) => {
  const ui = await delve("application/pdf", () =>
    buildPdf(Array(130).fill(["The sea rose and fell. ".repeat(4)])),
  );
  await expect(ui.notes).toHaveText("The PDF has 130 pages.");
  await expect(page.locator("#context")).toContainText(
    /The PDF has 130 pages\. Any page.*pass next_offset \d+/s,
  );
});

for (const count of [4, 130]) {
  test(`a figure in a PDF of ${count} pages is shown on request, in its place, and reaches the context`, async ({
    page,
    delve,
  }, testInfo) => {
    const pages = Array.from({ length: count }, (_, at) => [
      `Entry ${at + 1} of the harbour log.`,
      "The sea rose and fell. ".repeat(4),
    ]);
    pages[2] = {
      drawing: [drawnText(50, 100, "Figure 1: Heights"), area(100, 200, 80, 80), area(200, 150, 80, 130)],
    };
    const ui = await delve("application/pdf", () => buildPdf(pages));
    await expect(ui.sharing).toContainText("accepted 1 page.");
    await ui.button("Show figure").press("Enter");
    const figure = ui.article.locator(":text-is('Page 3') + .figure");
    await expect
      .poll(() => figure.getByRole("img").evaluate((image) => image.naturalWidth))
      .toBeGreaterThan(0);
    await expect(ui.heading("Page 3")).toBeFocused();
    await expect(page.locator("#context")).toContainText(/Attached.*: Page 3\.\s+\[image\/png\]/);
    await expect(ui.article).not.toContainText(/Attached|section "|host/);
    await page.screenshot({ path: testInfo.outputPath("figure.png") });
  });
}

for (const count of [45, 130]) {
  test(`every chapter of a PDF of ${count} pages is in the outline`, async ({ delve }) => {
    const titles = Array.from({ length: count }, (_, at) => `Chapter ${at + 1} of the log`);
    const pages = titles.map((title) => [title, "", ...Array(3).fill("The sea rose and fell. ".repeat(4))]);
    const bookmarks = Object.fromEntries(titles.map((title, at) => [title, at + 1]));
    const ui = await delve("application/pdf", () => buildPdf(pages, { bookmarks }));
    await expect(ui.outline.getByRole("button", { name: "Chapter" })).toHaveText(titles);
    await ui.outline.getByRole("button", { name: "Chapter 41 " }).click();
    await expect(ui.article.locator(".prose").getByText("Chapter 41 ")).toBeInViewport();
  });
}

test("two results that lead to one page are one tab, and are shared once", async ({ page, demo, open }) => {
  const moved = {
    title: "Backing up a live SQLite database",
    url: "https://ops.example/guides/sqlite-backups",
  };
  demo.fixtures.use(http.get(moved.url, () => HttpResponse.redirect(BLOG, 301)));
  const ui = await open("textOnly");
  await ui.card(moved.title).click();
  await ui.card("Running SQLite in production").click();
  await ui.delve.click();
  await expect(ui.progress).toHaveText("1 page read");
  await expect(ui.tabs).toHaveCount(1);
  await expect(ui.notes).toContainText("leads to this page too");
  await expect(ui.sharing).toContainText("accepted 1 page.");
  expect((await page.locator("#context").textContent()).match(/Paragraph 1\.1\b/g)).toHaveLength(1);
  await ui.back.click();
  await expect(ui.body.getByText("Read", { exact: true }).filter({ visible: true })).toHaveCount(2);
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

  test("Reload reads from the start, finds the section again, and keeps what was read", async ({
    page,
    demo,
    delve,
  }) => {
    let text = longText(12);
    const ui = await delve("text/markdown", () => text);
    await ui.outline.getByRole("button", { name: "Section 7" }).click();
    await expect(ui.heading("Section 7")).toBeFocused();
    text = `A new opening. ${"More words. ".repeat(300)}\n\n${text.replaceAll("P", "Q")}`;
    await ui.outline.getByRole("button", { name: "Section 11" }).click();
    await expect(ui.alert).toContainText("This page has changed");

    demo.fixtures.use(http.get(BLOG, () => new HttpResponse("Gone", { status: 410 }), { once: true }));
    await ui.button("Reload").click();
    await expect(ui.alert).toContainText("It could not be reloaded.");
    await expect(ui.article.getByText("P7.1")).toBeVisible();

    await ui.button("Reload").click();
    await expect(ui.article.getByText("Q11.0")).toBeInViewport();
    await expect(ui.article).toContainText("A new opening.");
    await expect(page.locator("#context")).toContainText(/A new opening.*Q11\.1.*This is its new version/s);
    await expect(page.locator("#context")).not.toContainText("P7.1");
    await ui.article.getByText("What you read before the page changed").click();
    await expect(ui.article.getByText("P7.1")).toBeVisible();
  });
});
