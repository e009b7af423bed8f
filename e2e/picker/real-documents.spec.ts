// What the converters mark, as a person sees it.
import { expect } from "@playwright/test";
import { http } from "msw";
import { noisePng } from "../../fixtures/documents/png.js";
import { documentFixture } from "../../fixtures/documents/read.js";
import { typed } from "../../fixtures/pages/handlers.js";
import { test } from "./host/delve.js";
import { RESULTS, searchResult } from "./stub/samples.js";

const BYTES = "application/octet-stream";

test("a Word file shows its exponents, struck words, comments and footnotes", async ({
  page,
  delve,
}, testInfo) => {
  const ui = await delve(BYTES, () => documentFixture("facts/text.docx"));
  await expect(ui.article.locator("sup")).toHaveText(["^−4", "^16", "[1]", "[1]"]);
  await expect(ui.article.locator("del")).toHaveText(["80"]);
  await expect(ui.article.locator("blockquote")).toHaveText("Comment by Reviewer: Only 9 now.");
  await expect(ui.article).toContainText("With tax.");
  await expect(page.locator("#context")).toContainText(/tracked changes.*10\^−4.*~~80~~/s);
  await page.locator("iframe").screenshot({ path: testInfo.outputPath("word.png") });
});

test("a workbook shows each sheet as a table, and says what it hides", async ({ page, delve }, testInfo) => {
  const ui = await delve(BYTES, () => documentFixture("facts/sheets.xlsx"));
  const stock = ui.article.getByRole("table").first();
  await expect(stock.getByRole("columnheader")).toHaveText(["Shed", "Item", "Amount"]);
  await expect(stock.locator("del")).toHaveText(["Salt", "7"]);
  await expect(stock.locator("sup")).toHaveText("^3");
  await expect(ui.outline.getByRole("button", { name: "Orders" })).toBeVisible();
  await expect(ui.notes.first()).toHaveText('Hidden sheets are left out: "Workings".');
  await page.setViewportSize({ width: 400, height: 1500 });
  await page.locator("iframe").screenshot({ path: testInfo.outputPath("sheets.png") });
});

test("a link to one sheet of a Google spreadsheet reads on in that sheet, and the model is told which", async ({
  page,
  demo,
  open,
}) => {
  const url = `https://docs.google.com/spreadsheets/d/${"a".repeat(30)}/edit#gid=7`;
  const sheet = (gid) => `Sheet,Row\n${Array.from({ length: 600 }, (_, at) => `S${gid},${at}`).join("\n")}`;
  demo.fixtures.use(
    http.get("https://docs.google.com/*", ({ request }) =>
      typed("text/csv", sheet(new URL(request.url).searchParams.get("gid"))),
    ),
  );
  const json = searchResult([{ ...RESULTS[0], url }]);
  await page.route("**/call", (route) => route.fulfill({ json }), { times: 1 });
  const ui = await open();
  await ui.card(RESULTS[0].title).dblclick();
  await expect(page.locator("#context")).toContainText("Not quoted here");
  await ui.button("Read more").click();
  await expect(page.locator("#context")).toContainText(/URL: \S+#gid=7.*\| S7 \| 599 \|/s);
  await expect(ui.alert).toHaveCount(0);
});

test("a PDF's form keeps its lines", async ({ delve }) => {
  const ui = await delve("application/pdf", () => documentFixture("facts/text.pdf"));
  expect(await ui.article.innerText()).toContain("☐ Adult ☒ Child\nWard: West\nReturn in");
});

test("prose that was wrapped to a width flows again", async ({ delve }) => {
  const lines = [...Array(3).fill("The sea rose and fell. ".repeat(3).trim()), "It ended."];
  const ui = await delve("text/markdown", () => lines.join("\n"));
  expect(await ui.article.locator(".prose").innerText()).toBe(lines.join(" "));
});

test("a tall picture shows every part under its own heading", async ({ page, delve }) => {
  const ui = await delve("image/png", () => noisePng(400, 5000, 0));
  const figures = ui.article.locator("h3 + .figure");
  await expect(figures).toHaveCount(4);
  await ui.button("Read more").click();
  await expect(figures).toHaveCount(5);
  const names = [1, 2, 3, 4, 5].map((part) => expect.stringMatching(`, Part ${part}$`));
  expect(await figures.getByRole("img").evaluateAll((images) => images.map(({ alt }) => alt))).toEqual(names);
  await expect(page.locator("#context")).toContainText(/Attached.*Part 5\.\s+Not attached: Part 1\./);
  await expect(ui.notes).toHaveCount(0);
});
