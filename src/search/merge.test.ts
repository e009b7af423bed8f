import fc from "fast-check";
import { expect, test } from "vitest";
import { urlKey } from "../backends/url-key.js";
import { mergeLists } from "./merge.js";

const hit = (id, title, snippet = "") => ({ title, snippet, url: `https://${id}.example/` });
const general = (...items) => ({ general: true, items });
const specialist = (...items) => ({ general: false, items });
const order = (query, ...lists) =>
  mergeLists(query, lists).map(([best]) => new URL(best.url).hostname.split(".")[0]);

test("an unrelated paper that is first in its source ranks below every good web hit", () => {
  const web = Array.from({ length: 8 }, (_, at) => hit(`web${at}`, "Sourdough starter", "How to feed it"));
  const paper = hit("paper", "Feeding black holes", "A starter model of accretion");
  expect(order("feed sourdough starter", specialist(paper), general(...web)).at(-1)).toBe("paper");
});

test("a paper that matches the query outranks weak web hits", () => {
  const web = general(hit("a", "Paying attention"), hit("b", "Ten things you need"));
  expect(
    order("attention is all you need", web, specialist(hit("paper", "Attention Is All You Need")))[0],
  ).toBe("paper");
});

test("a general engine is trusted when no hit has the query's words", () => {
  expect(
    order("nyc", specialist(hit("paper", "Quarks")), general(hit("a", "New York"), hit("b", "Manhattan"))),
  ).toEqual(["a", "b", "paper"]);
});

test("a page that two sources found outranks one that a single source put first", () => {
  const [a, b, c] = ["a", "b", "c"].map((id) => hit(id, "Rust"));
  expect(order("rust", general(a, b), specialist(c, { ...b }))[0]).toBe("b");
});

test("a source that repeats a page votes for it once", () => {
  const [a, b] = ["a", "b"].map((id) => hit(id, "Rust"));
  expect(order("rust", general(a, b, { ...b }, { ...b }))).toEqual(["a", "b"]);
});

test("a group starts with its best hit, whose address is untouched", () => {
  const best = { title: "Rust", snippet: "", url: "http://www.a.example/?utm_source=x" };
  const other = hit("a", "Home");
  expect(mergeLists("rust", [specialist(other), general(best)])).toEqual([[best, other]]);
});

test.each([
  ["C++ modules", "C modules", "C++ modules"],
  ["東京の人口", "大阪の天気", "東京都の人口推移"],
  ['"memory safety"', "Safety of memory", "Memory safety"],
  ["rust site:right.example", "Rust", "Rust"],
  ["jaguar habitat -car", "Jaguar car", "Jaguar habitat"],
])("%s prefers the hit that means it", (query, wrong, right) => {
  expect(order(query, specialist(hit("wrong", wrong), hit("right", right)))).toEqual(["right", "wrong"]);
});

test("every hit is in exactly one group, that of its page, and the order is repeatable", () => {
  const url = fc.oneof(
    fc.constantFrom("https://a.example", "http://www.a.example/", "https://b.example"),
    fc.string(),
  );
  const item = fc.record({ title: fc.string({ unit: "binary" }), snippet: fc.string(), url });
  const lists = fc.array(fc.record({ general: fc.boolean(), items: fc.array(item) }), { maxLength: 4 });
  fc.assert(
    fc.property(fc.string(), lists, (query, given) => {
      const groups = mergeLists(query, given);
      const hits = given.flatMap(({ items }) => items);
      expect(groups).toHaveLength(new Set(hits.map((each) => urlKey(each.url))).size);
      expect(groups.flat()).toHaveLength(hits.length);
      expect(hits.filter((each) => !groups.flat().includes(each))).toEqual([]);
      expect(mergeLists(query, structuredClone(given))).toEqual(structuredClone(groups));
    }),
    { seed: 1 },
  );
});
