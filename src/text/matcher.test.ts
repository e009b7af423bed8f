import fc from "fast-check";
import { expect, test } from "vitest";
import { createMatcher } from "./matcher.js";
import { missingWords } from "./missing.js";
import { parseQuery } from "./query.js";
import { parseQuestion } from "./question.js";

const strengths = (query, text) =>
  createMatcher(parseQuery(query).terms)(text).map(({ strength }) => strength);

test.each([
  ["cities", "The CITY"],
  ["days", "one day"],
  ["who wrote", "written by"],
  ["cafe", "Café"],
  ["strasse", "Straße"],
  ["gpu", "ＧＰＵを使う"],
  ["C++", "in C++20"],
  ["C#", "C#, mostly"],
  ["timeout", "read_timeout"],
  ["人口", "東京の人口は"],
  ["猫", "黒猫です"],
  ["서울", "서울은 수도이다"],
  ["-Syu", "pacman -Syu"],
  ["to be", "not to"],
  ["3f".repeat(32), `sha256:${"3f".repeat(32)}`],
])("%s is found in %s", (query, text) => {
  expect(strengths(query, text)).toEqual([1]);
});

test.each([
  ["C++", "C and C#"],
  ["C", "C++"],
  ["cat", "concatenate a catalogue"],
  ["20245", "20246"],
  ["the cat", "the dog"],
  ["cats site:reddit.com", "this site is reddit.com"],
  ["(.*)[", "anything"],
])("%s is not found in %s", (query, text) => {
  expect(strengths(query, text)).toEqual([]);
});

test("another language's inflection counts for less than the word itself", () => {
  expect(strengths("столица", "столицей, столица")).toEqual([0.5, 1]);
});

test("every term of a query is found in the query's own text", () => {
  const word = fc.oneof(
    fc.stringMatching(/^[a-z]{1,7}(ing|ies|ed|s|y|ational|ility)?$/),
    fc.stringMatching(/^[東京都𠮷野éßΣ]{2,5}$/u),
  );
  fc.assert(
    fc.property(word, (text) => {
      const { terms } = parseQuery(text);
      expect(new Set(createMatcher(terms)(text).map(({ term }) => term)).size).toBe(terms.length);
    }),
    { seed: 1, numRuns: 300 },
  );
});

test("whatever its signs, no word of a query is missing from the query's own text", () => {
  const word = fc.constantFrom("a", "in", "web", "U", "s", "ü", "oe", "3", "50", "000", "東");
  const sign = fc.constantFrom("", ..." -.,'/_\"");
  fc.assert(
    fc.property(fc.array(fc.tuple(word, sign), { minLength: 1, maxLength: 5 }), (pieces) => {
      const text = pieces.flat().join("");
      expect(missingWords(text, parseQuestion(text)).map(({ typed }) => typed)).toEqual([]);
    }),
    { seed: 1, numRuns: 500 },
  );
});

test("a phrase of rare Han characters is sought without backtracking", () => {
  const phrase = `${"𠀀 ".repeat(16)}𠀁`;
  const missingFrom = (text) => missingWords(text, parseQuestion(`"${phrase}"`)).length;
  expect([missingFrom("𠀀 ".repeat(200)), missingFrom(phrase)]).toEqual([1, 0]);
});
