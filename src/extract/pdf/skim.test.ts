import { expect, test } from "vitest";
import { buildPdf } from "../../../fixtures/pages/pdf.js";
import { withPdf } from "./open.js";
import { skim } from "./skim.js";

const body = buildPdf([["Arrivals."], ["The channel is deep."], ["Dredging the channel."], ["Lights."]]);
const bookmarks = ["Arrivals", "Depths", "Dredging", "Lights"].map((title, at) => ({
  level: 1,
  title,
  page: at + 1,
}));
const search = (budgetMs: number) =>
  withPdf(body, (pdf) => skim(pdf, { query: "dredge channel", first: 1, last: 4, bookmarks }, budgetMs));

test("with no time to spare, a matching bookmark's page is the one that is searched", async () => {
  expect(await search(0)).toEqual({ searched: [3], best: [3], hasScans: false });
});

test("with time, every page is searched, and only those that match are ranked", async () => {
  expect(await search(Infinity)).toEqual({ searched: [3, 4, 1, 2], best: [3, 2], hasScans: false });
});
