import fc from "fast-check";
import { expect, test } from "vitest";
import { fileNameOf, OUR_FILE } from "./name.js";

const nameOf = (url) => fileNameOf(new URL(url));
const urls = fc.oneof(
  fc.webUrl({ withQueryParameters: true, withFragments: true, authoritySettings: { withUserInfo: true } }),
  fc.string({ unit: "binary", maxLength: 400, size: "max" }).map((path) => `https://pages.example/${path}`),
);

test.each([
  ["https://Docs.example/Guide/Caf%C3%A9.html", "docs-example-guide-cafe-html"],
  ["https://me:secret@pages.example/a;session=secret/b?key=secret#secret", "pages-example-a-b"],
  ["https://pages.example/..%2F..%5Cetc%00/%E0%A4", "pages-example-etc"],
  ["https://pages.example/日本語", "pages-example"],
  ["http://con/", "con"],
  ["http://[2001:db8::1]:8080/", "2001-db8-1-8080"],
])("%s is named after its host and path alone", (url, slug) => {
  expect(nameOf(url)).toMatch(new RegExp(`^${slug}-delve-[a-f\\d]{20}\\.md$`));
});

test("URLs that read alike get different names", () => {
  const long = "a".repeat(300);
  const tails = ["a/b", "a-b", "A/b", "a/b/", "a/b?1", "a/b?2", "a/b#1", "日", "月", `${long}1`, `${long}2`];
  const alike = [...tails.map((tail) => `https://pages.example/${tail}`), "http://pages.example/a/b"];
  expect(new Set(alike.map(nameOf)).size).toBe(alike.length);
});

test("any URL gets a short name that is one path segment, valid on Windows and known as ours", () => {
  const property = fc.property(urls.filter(URL.canParse), (url) => {
    const name = nameOf(url);
    expect(name).toMatch(/^[a-z\d][a-z\d-]{24,90}\.md$/);
    expect(name).toMatch(OUR_FILE);
    expect(nameOf(`${url}x`)).not.toBe(name);
  });
  fc.assert(property, { seed: 7, numRuns: 300 });
});
