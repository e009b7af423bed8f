import fc from "fast-check";
import robotsParser from "robots-parser";
import { expect, test } from "vitest";
import { isAllowed, parseRobots } from "./robots.js";

const SITE = "https://site.example";
const allows = (text: string, path: string) =>
  isAllowed(parseRobots(text, "delve-search").rules, new URL(SITE + path));

test.each([
  ["/café", "/caf%c3%a9"],
  ["/caf%C3%A9", "/café"],
  ["/private", "/%70rivate"],
  ["/a b", "/a%20b"],
  ["/*?q='", "/find?q='"],
  ["/file-with-a-%2A.html", "/file-with-a-*.html"],
  ["/file-with-a-%2a.html", "/file-with-a-%2A.html"],
  ["/foo-%24", "/foo-$"],
  ["/price$/list", "/price%24/list"],
])("the pattern %s matches %s, however either is encoded", (pattern, path) => {
  expect(allows(`User-agent: *\nDisallow: ${pattern}`, path)).toBe(false);
});

test.each([
  ["/a%2Ab", "/a-long-b"],
  ["/foo%24", "/foo"],
])("in %s the encoded sign is no wildcard and no end, so %s is allowed", (pattern, path) => {
  expect(allows(`User-agent: *\nDisallow: ${pattern}`, path)).toBe(true);
});

test("groups, wildcards and precedence agree with robots-parser", () => {
  const text = (...units: string[]) => fc.string({ unit: fc.constantFrom(...units), maxLength: 4 });
  const line = fc.oneof(
    fc.constantFrom("*", "Delve-Search", "delve-search/1.0", "other").map((agent) => `User-agent: ${agent}`),
    fc
      .tuple(fc.constantFrom("Allow", "Disallow"), text("a", "b", "/", "*"), fc.constantFrom("", "$"))
      .map(([field, pattern, end]) => `${field}: /${pattern}${end}`),
    fc.constantFrom("Disallow:", "Disallow: /", "", "# comment"),
  );
  fc.assert(
    fc.property(fc.array(line, { size: "medium", maxLength: 12 }), text("a", "b", "/"), (lines, path) => {
      // The package reads a last group with no rules as absent, where RFC 9309 reads it as allowing everything.
      const file = [...lines, "Disallow:"].join("\n");
      const expected = robotsParser(`${SITE}/robots.txt`, file).isAllowed(`${SITE}/${path}`, "delve-search");
      expect(allows(file, `/${path}`)).toBe(expected);
    }),
    { seed: 6, numRuns: 3000 },
  );
});

test("a file of many agents, rules and wildcards is judged in full", () => {
  const agents = Array.from({ length: 10_000 }, (_, index) => `User-agent: a${index}\n`).join("");
  const file = `${agents}User-agent: *\n${"Allow: /*a*a*a*a*b\n".repeat(10_000)}Disallow: /a`;
  expect(allows(file, `/${"a".repeat(8000)}`)).toBe(false);
});
