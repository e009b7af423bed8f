import fc from "fast-check";
import { expect, test } from "vitest";
import { counted, oneLine, shorten, stripInvisible } from "./clean.js";

test.each([
  ["terminal codes", "a\u001b[31mb\u009b2J\u0007", "a[31mb2J"],
  ["zero-width and soft characters", "pass\u200bwo\u00adrd\ufeff", "password"],
  ["direction overrides", "\u202egnp.exe\u202c", "gnp.exe"],
  ["text written in tag characters", "hi\u{E0049}\u{E0067}", "hi"],
  ["data in variation selectors", "x\u{E0100}\u{E0101}\ufe01", "x"],
  ["carriage returns", "a\r\nb\rc", "a\nb\nc"],
])("%s are removed", (_name, text, expected) => {
  expect(stripInvisible(text)).toBe(expected);
});

test.each([
  "می\u200cخواهم",
  "👩\u200d💻",
  "❤\ufe0f",
  "🏴\u{E0067}\u{E0062}\u{E0073}\u{E0063}\u{E0074}\u{E007F}",
  "a\tb\nc",
])("%j needs its invisible characters, and keeps them", (text) => expect(stripInvisible(text)).toBe(text));

test("oneLine leaves single spaces", () => {
  expect(oneLine(" a\n\t b\u00a0\u2028c ")).toBe("a b c");
});

test("shorten cuts at a word when one is near", () => {
  expect(shorten("write ahead logging in SQLite", 22)).toBe("write ahead logging…");
  expect(shorten("short", 5)).toBe("short");
});

test("shorten keeps to its limit and never splits a character", () => {
  const property = fc.property(
    fc.string({ unit: "grapheme" }),
    fc.integer({ min: 1, max: 12 }),
    (text, limit) => {
      const cut = shorten(text, limit);
      return cut.length <= limit && cut.isWellFormed();
    },
  );
  fc.assert(property, { seed: 1, numRuns: 500 });
});

test("counted agrees with its number", () => {
  expect([0, 1, 2].map((count) => counted(count, "page"))).toEqual(["0 pages", "1 page", "2 pages"]);
});
