// Moving about in a page, which goes by offset.
import { expect } from "@playwright/test";
import { refuse } from "./stub/host.js";
import { delveResult, inParts, longText, QUERY, RESULTS, searchResult } from "./stub/samples.js";
import { test } from "./stub/test.js";

const [guide] = RESULTS;
const TEXT = longText(12);

test("the outline leads to a long heading, a repeated one, and a bookmark that no heading marks", async ({
  host,
  ui,
}) => {
  const long = `A heading ${"that goes on ".repeat(9)}to its end`;
  const text = TEXT.replace("Section 2\n", `${long}\n`).replace("Section 1\n", "Section 0\n");
  const outline = [
    { level: 1, title: "Second of its name", offset: text.lastIndexOf("## Section 0") },
    { level: 1, title: "A heading that…", offset: text.indexOf("## A heading") },
    { level: 1, title: "Near bookmark", offset: text.indexOf("P1.6") },
    { level: 1, title: "Far bookmark", offset: text.indexOf("P9.4") },
  ];
  await host.show();
  host.answers.delve_sources = inParts(text, 6000, { contents: outline });
  await ui.card(guide.title).dblclick();
  const places = [
    ui.heading("Section 0").last(),
    ui.heading(long),
    ui.article.getByText("P1.6"),
    ui.article.getByText("P9.4"),
  ];
  for (const [index, place] of places.entries()) {
    await ui.button(outline[index].title).click();
    await expect(place).toBeFocused();
    await expect(place).toBeInViewport();
  }
});

test("when Read more continues a table, the focus goes to its first new row", async ({ page, host, ui }) => {
  const rows = Array.from({ length: 90 }, (_, row) => `| [Row ${row + 10}](/${row + 10}) | cell |\n`);
  await host.show();
  host.answers.delve_sources = inParts(`| A | B |\n| - | - |\n${rows.join("")}`, 1000);
  await ui.card(guide.title).dblclick();
  await ui.button("Read more").focus();
  const count = await ui.article.getByRole("row").count();
  await page.keyboard.press("Enter");
  await expect(ui.article.getByRole("row").nth(count)).toBeFocused();
  await expect(ui.article.getByRole("row").nth(count)).toBeInViewport();
  await expect(ui.article.getByRole("table")).toHaveCount(1);
});

test("a part that starts inside a code block is shown as code", async ({ host, ui }) => {
  const page = { content: "# two\n```\n\nAfter.", offset: 12, content_length: 29, continues: "```py\n" };
  await host.show(searchResult([{ ...guide, url: `${guide.url}#L2` }]));
  host.answers.delve_sources = ({ picks }) => delveResult([{ ...picks[0], ...page }]);
  await ui.card(guide.title).dblclick();
  await expect(ui.article.locator("pre")).toHaveText("# two");
  await expect(ui.article.locator(".prose > p")).toHaveText("After.");
});

test("a card with passages opens at the best one, and the outline finds it again", async ({ host, ui }) => {
  let passages = [{ url: guide.url, offset: TEXT.indexOf("P7.3") }];
  await host.show(searchResult([{ ...guide, passages: "P7.3 is sample text." }]));
  host.answers.delve_sources = (args) =>
    inParts(TEXT, 6000, args.query ? { content: "[…]", passages } : {})(args);
  await ui.card(guide.title).getByRole("heading").dblclick();
  await expect(ui.article.getByText("P7.3")).toBeInViewport();
  expect(host.sent("delve_sources")[0].query).toBe(QUERY);

  await ui.button("Read from the start").click();
  await expect(ui.article.getByText("P0.0")).toBeInViewport();
  await ui.button("Best match").click();
  await expect(ui.article.getByText("P7.3")).toBeFocused();
  passages = [];
  await ui.button("Best match").click();
  await expect(ui.alert).toHaveText("No match for your search was found.");
  await expect(ui.article).not.toContainText("[…]");
});

test("a further part can be cancelled, and a later jump replaces it", async ({ host, ui }) => {
  await host.show();
  host.answers.delve_sources = inParts(TEXT);
  await ui.card(guide.title).dblclick();
  await expect(ui.article).toContainText("P0.0");
  const release = host.hold("delve_sources");
  await ui.button("Read more").click();
  await ui.button("Cancel").click();
  await expect(ui.button("Read more")).toBeFocused();
  await ui.button("Section 5").click();
  await ui.button("Section 11").click();
  release();
  await expect(ui.heading("Section 11")).toBeFocused();
  await expect(ui.article).not.toContainText(/P[3-9]\.5/);
});

test("in a page too long to share whole, the context follows the scrolling", async ({ page, host, ui }) => {
  await host.show();
  host.answers.delve_sources = inParts(longText(45), 100_000);
  await ui.card(guide.title).dblclick();
  await expect(ui.sharing).toContainText("1 shortened to fit.");
  const context = () => host.sent("updateModelContext").at(-1);
  expect(context()).not.toContain("P44.9");
  await page.getByRole("tabpanel").press("End");
  await expect.poll(context).toContain("P44.9");
  expect(context()).toMatch(/Not quoted here: offset 0 to \d+\./);
});

test("the text stays where it is when a further part is cancelled, fails or comes", async ({
  page,
  host,
  ui,
}) => {
  await host.show();
  const parts = inParts(TEXT);
  host.answers.delve_sources = parts;
  await ui.card(guide.title).dblclick();
  const last = page.getByText(await ui.article.locator(".prose > p").last().innerText());

  host.hold("delve_sources");
  await ui.button("Read more").click();
  await ui.button("Cancel").click();
  await expect(last).toBeInViewport();

  host.answers.delve_sources = refuse;
  await ui.button("Read more").click();
  await expect(ui.alert).toContainText("No more could be read.");
  await expect(last).toBeInViewport();

  host.answers.delve_sources = parts;
  await ui.button("Read more").click();
  await expect(ui.article.getByText("P4.1")).toBeAttached();
  await expect(last).toBeInViewport();
});
