import { expect, test } from "vitest";
import { excerpt } from "./excerpt.js";

const RULE = "| --- | --- | --- |\n";
const HEAD = `| | Limit | Limit |\n${RULE}| | to air | to water |\n`;
const rows = (name) => Array.from({ length: 40 }, (_, at) => `| ${name} ${at} | 5 | 6 |\n`).join("");
const MERCURY = "| Mercury | 10 | 1 |\n";
const continues = (page) => excerpt(page, { maxChars: 500, offset: page.indexOf(MERCURY) }).continues;

test("a row is shown below both rows of its header, in a passage and when reading on", () => {
  const page = `${HEAD}${rows("Metal")}${MERCURY}`;
  expect(continues(page)).toBe(HEAD);
  const { content } = excerpt(page, { maxChars: 500, query: "mercury" });
  expect(content.slice(0, HEAD.length)).toBe(HEAD);
  expect(content).toContain(MERCURY.trim());
});

test.each([
  ["no heading spans columns", "| | Air | Water |\n", "| | 1 | 2 |\n"],
  ["the row has a name of its own", "| | Limit | Limit |\n", "| Lead | 1 | 2 |\n"],
])("the first row is data when %s", (_, header, first) => {
  expect(continues(header + RULE + first + rows("Metal") + MERCURY)).toBe(header + RULE);
});
