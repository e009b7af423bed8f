import fc from "fast-check";
import { expect, test } from "vitest";
import { Failure } from "../contract/failure.js";
import { parseWebAddress } from "./address.js";

test.each([
  ["pages.example/a?b=c:d", "https://pages.example/a?b=c:d"],
  ["  <https://pages.example/a>\r\n", "https://pages.example/a"],
  ['"pages.example"', "https://pages.example/"],
  ["\uFEFFHTTP://Pages.Example/A b", "http://pages.example/A%20b"],
  ["//pages.example/a", "https://pages.example/a"],
  ["pages.example:8080/a", "http://pages.example:8080/a"],
  ["pages.example:80", "http://pages.example/"],
  ["pages.example:443", "https://pages.example/"],
  ["pages.example:8443", "https://pages.example:8443/"],
  ["localhost/a", "http://localhost/a"],
  ["127.0.0.1:3000", "http://127.0.0.1:3000/"],
  ["[::1]:3000/a", "http://[::1]:3000/a"],
  ["[Tides](https://pages.example/a_(b))", "https://pages.example/a_(b)"],
])("%j means %s", (given, meant) => {
  expect(parseWebAddress(given).href).toBe(meant);
});

test.each([
  [" ", "no url"],
  ["file:///notes.txt", "Only http and https"],
  ["JavaScript:alert(1)", "Only http and https"],
  ["data:text/html,hello", "Only http and https"],
  ["C:\\notes.txt", "Only http and https"],
  ["/notes.txt", "a path"],
  ["../notes.txt", "a path"],
  ["how do tides work", "not a valid URL"],
  ["https://", "not a valid URL"],
])("%j is refused: %s", (given, message) => {
  expect(() => parseWebAddress(given)).toThrow(message);
});

test("a URL past the limit is refused", () => {
  expect(() => parseWebAddress(`https://pages.example/${"a".repeat(8192)}`)).toThrow("longer than 8192");
});

test("any text gives a web address or invalid_input", () => {
  fc.assert(
    fc.property(fc.oneof(fc.string({ unit: "binary" }), fc.string(), fc.webUrl()), (text) => {
      try {
        expect(parseWebAddress(text).protocol).toMatch(/^https?:$/);
      } catch (error) {
        expect(error instanceof Failure && error.code).toBe("invalid_input");
      }
    }),
    { seed: 4, numRuns: 500 },
  );
});

test.each(["wiki-0", "1", "tides"])("%s is refused as no URL, and not looked up as a host", (given) => {
  expect(() => parseWebAddress(given)).toThrow("not a URL");
});

test.each(["doi:10.1126/science.169", "10.1126/science.169"])("%s is a DOI", (doi) => {
  expect(parseWebAddress(doi).href).toBe("https://doi.org/10.1126/science.169");
});
