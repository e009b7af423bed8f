import fc from "fast-check";
import { expect, test } from "vitest";
import { matchesRules, parseRule } from "./address-rules.js";
import { parseConfig } from "./parse.js";

test.each([
  ["10.0.0.0/8", "10.200.0.1", 80, true],
  ["10.0.0.0/8", "::ffff:a00:1", 80, true],
  ["10.0.0.0/8", "11.0.0.1", 80, false],
  ["10.0.0.0/8", "10.example", 80, false],
  ["fd00::/8", "fd12::1", 80, true],
  ["fd00::/8", "10.0.0.1", 80, false],
  ["::1", "::1", 80, true],
  ["[::1]:3000", "::1", 3000, true],
  ["127.0.0.1:3000", "127.0.0.1", 3001, false],
  ["wiki.lan:80", "wiki.lan", 8080, false],
  ["Wiki.LAN.", "wiki.lan", 443, true],
  ["wiki.lan", "old.wiki.lan", 80, false],
  ["*.wiki.lan", "old.wiki.lan", 80, true],
  [".wiki.lan", "wiki.lan", 80, true],
  [".wiki.lan", "mywiki.lan", 80, false],
  ["bücher.lan", "xn--bcher-kva.lan", 80, true],
  ["http://localhost:3000/", "localhost", 3000, true],
])("the entry %s, for %s on port %i, gives %s", (entry, host, port, expected) => {
  expect(matchesRules([parseRule(entry) ?? expect.unreachable()], { host, port })).toBe(expected);
});

test.each(
  "* true 1 10/8 10.0.0.0/33 192.168.1 192.168.1.* *.0.0.1 wiki.lan/page a:99999 me:hush@wiki.lan".split(" "),
)(
  "SEARCH_ALLOW_PRIVATE=localhost,%s stops the start, and points to the entry without quoting it",
  (entry) => {
    expect(() => parseConfig({ SEARCH_ALLOW_PRIVATE: `localhost,${entry}` })).toThrow(
      /^SEARCH_ALLOW_PRIVATE .* entry 2 is none of these\.$/,
    );
  },
);

test("no entry makes the parser throw", () => {
  const entry = fc.string({ unit: fc.constantFrom(..."0 1 255 f . : :: / [ ] * % a".split(" ")) });
  fc.assert(
    fc.property(entry, (text) => {
      expect(() => parseRule(text)).not.toThrow();
    }),
    { seed: 6, numRuns: 3000 },
  );
});
