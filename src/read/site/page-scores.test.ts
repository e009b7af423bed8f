import { expect, test } from "vitest";
import { parseQuestion } from "../../text/question.js";
import { createPageScores } from "./page-scores.js";

test("a word that few pages are known by counts for more than one that many are", () => {
  const scores = createPageScores(parseQuestion("harbour dredger"));
  const pages = ["dredger", ...Array(9).fill("harbour")].map((label, at) => {
    const page = { url: `https://manual.example/${at}`, title: label, hub: 0, mentions: 1, isTried: false };
    scores.observe(page, [label], []);
    return page;
  });
  const [rare, common] = pages.map((page) => scores.assess(pages.length).get(page));
  expect(rare).toBeGreaterThan(2 * common);
});
