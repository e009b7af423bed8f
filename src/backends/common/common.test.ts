import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { Failure } from "../../contract/failure.js";
import { HeldBack } from "../../throttle/held-back.js";
import { isoDate } from "./dates.js";
import { checkHits } from "./hits.js";
import { htmlToText } from "./markup.js";
import { firstToAnswer } from "./mirrors.js";
import { type QueryRules, withQueryRules } from "./query.js";

describe("query rules", () => {
  async function sent(text: string, rules: QueryRules) {
    let given = "";
    const search = async (query) => {
      given = query.text;
      return { hits: [] };
    };
    await withQueryRules(rules, { label: "Engine", search }).search({ text, limit: 1, page: 1 }, {});
    return given;
  }

  test.each([
    ["one two three four five six", "one two three four"],
    ["one two three four site:a.io", "site:a.io one two"],
    ['one "two three four five"', 'one "two three four"'],
    ["\uFEFF one\r\n two\t", "one two"],
    [`a${"😀".repeat(20)}`, `a${"😀".repeat(9)}`],
  ])("%j fits 20 characters as %j", async (text, expected) => {
    expect(await sent(text, { maxLength: 20 })).toBe(expected);
  });

  test("a group of sites survives a cut, or is taken out whole", async () => {
    const text = "(site:a.io OR site:b.io) one two three";
    expect(await sent(text, { maxLength: 30 })).toBe("(site:a.io OR site:b.io) one");
    expect(await sent(text, { sites: "filter" })).toBe("one two three");
  });

  test("no query leaves too long, or with a word that is a command", async () => {
    const unit = fc.constantFrom("a", "bc", " ", " ", "!", '"', "\n", "\u200B", "数", "site:a.io");
    await fc.assert(
      fc.asyncProperty(fc.string({ unit, maxLength: 40 }), async (text) => {
        const query = await sent(text, { maxLength: 25, maxWords: 5, commands: /^!|!$/ });
        expect(query.length).toBeLessThanOrEqual(25);
        expect(query.split(" ").length).toBeLessThanOrEqual(5);
        expect(query).not.toMatch(/(^|\s)!|!(\s|$)/);
      }),
      { seed: 1, numRuns: 3000 },
    );
  });
});

test.each([
  ["2026-02-03", "2026-02-03"],
  ["2026-02-03T04:05:06", "2026-02-03T04:05:06Z"],
  ["2026-02-03T04:05:06.0000000", "2026-02-03T04:05:06Z"],
  ["2026-02-03 04:05:06+0200", "2026-02-03T02:05:06Z"],
  [1_770_091_506, "2026-02-03T04:05:06Z"],
  ["2026-13-45", undefined],
  ["3 days ago", undefined],
  [1_770_091_506_000, undefined],
  [Number.NaN, undefined],
])("the date %s is %s", (value, expected) => {
  expect(isoDate(value)).toBe(expected);
});

test("only web addresses are kept, and as they came", () => {
  const urls = [
    "javascript:alert(1)",
    "file:///etc/hosts",
    "/relative",
    "https://",
    "https://a.example/\u001B[2J",
    "HTTP://A.example/ü?utm_source=x#y",
  ];
  expect(checkHits(urls.map((url) => ({ title: "", url })))).toEqual([
    { title: urls.at(-1), url: urls.at(-1), snippet: "" },
  ]);
});

test("HTML loses its tags and scripts, and its entities are decoded once", () => {
  expect(htmlToText("<b>S</b>QL<br>a &lt;b&gt; &amp;lt;<script>x</script><p>end&#27;")).toBe(
    "SQL a <b> &lt; end",
  );
});

test("markup is read only down to a fixed depth", () => {
  expect(htmlToText(`top${"<b>".repeat(500_000)}bottom`)).toBe("top");
});

test("a request that was held back does not hide what the backend did", async () => {
  const failures = [new Failure("unparseable", "Changed."), new HeldBack("rate_limited", "Not sent.")];
  const attempts = failures.map((failure) => () => Promise.reject(failure));
  await expect(firstToAnswer(attempts, { signal: new AbortController().signal })).rejects.toBe(failures[0]);
});
