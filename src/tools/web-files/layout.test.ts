import fc from "fast-check";
import MarkdownIt from "markdown-it";
import { expect, test } from "vitest";
import { stripInvisible } from "../../text/clean.js";
import { layOut } from "./layout.js";

const linesOf = (text) => text.split("\n").slice(0, -1);
const bodyOf = (page) => linesOf(layOut(page).text).slice(2);
const headingCount = (text) =>
  new MarkdownIt().parse(text, {}).filter(({ type }) => type === "heading_open").length;

const atoms = fc.constantFrom(
  "word ",
  "x",
  "# ",
  "## a ",
  "#",
  "-",
  "- ",
  "=",
  "> # b",
  "1. ",
  " ",
  "😀",
  "語",
);
const runs = fc.tuple(atoms, fc.oneof(fc.nat(3), fc.nat(2500))).map(([atom, count]) => atom.repeat(count));
const lines = fc.oneof(
  fc.array(runs, { maxLength: 4 }).map((parts) => parts.join("")),
  fc.constantFrom("", "---", "===", "# Title", "Text"),
);
const pages = fc.array(lines, { maxLength: 6 }).map((all) => all.join("\n"));
const check = (predicate) => fc.assert(fc.property(pages, predicate), { seed: 7, numRuns: 200 });

test("no line is over 2,000 characters or holds half a character, and the count is exact", () => {
  check((page) => {
    const { text, summary } = layOut(page);
    expect(linesOf(text).filter((line) => line.length > 2000 || !line.isWellFormed())).toEqual([]);
    expect(summary.line_count).toBe(linesOf(text).length);
  });
});

test("wrapping adds only line feeds and escapes, and loses nothing", () => {
  check((page) => {
    expect(bodyOf(page).join("").replaceAll("\\", "")).toBe(
      stripInvisible(page).trimEnd().replaceAll("\n", ""),
    );
  });
});

test("wrapping creates no heading, as a CommonMark parser reads it", () => {
  check((page) => {
    // The parser drops the rest of a page at lists nested this deep, so it would miss the page's own headings.
    fc.pre(!/^ *(?:(?:-|1\.) +){40}/m.test(page));
    expect(headingCount(bodyOf(page).join("\n"))).toBeLessThanOrEqual(headingCount(page));
  });
});

test("the outline gives the line of each heading, whatever comes before it", () => {
  check((page) => {
    const { text, summary } = layOut(`${page}\n\n# The end\n\nLast.`);
    expect(linesOf(text)[summary.outline.at(-1).line - 1]).toBe("# The end");
  });
});

test("the preview starts the text, and next_line is where it stops", () => {
  check((page) => {
    const { preview, truncated, next_line } = layOut(page).summary;
    const body = bodyOf(page);
    expect(preview.isWellFormed() && body.join("\n").startsWith(preview)).toBe(true);
    expect(truncated).toBe(body.join("\n").length > 5000);
    if (!truncated) return;
    expect([4999, 5000]).toContain(preview.length);
    const before = body.slice(0, next_line - 3);
    expect(preview.split("\n").slice(0, -1)).toEqual(before);
  });
});

test("prose wraps between words, and a line of exactly 2,000 characters stays whole", () => {
  expect(bodyOf("word ".repeat(500))).toEqual(["word ".repeat(399), "word ".repeat(101).trimEnd()]);
  expect(bodyOf("x".repeat(2000))).toHaveLength(1);
});

test("a fence in the middle of a long line does not come to start one", () => {
  expect(bodyOf(`${"a".repeat(1997)} \`\`\` b`).filter((line) => line.startsWith("`"))).toEqual([]);
});

test("CRLF gives the same file, and a comment in code is not in the outline", () => {
  const page = "Title\n=====\n\n```sh\n# comment\n```\n\n## Next\n";
  expect(layOut(page.replaceAll("\n", "\r\n"))).toEqual(layOut(page));
  expect(layOut(page).summary.outline).toEqual([
    { level: 1, title: "Title", line: 3 },
    { level: 2, title: "Next", line: 10 },
  ]);
});

test("the file says that it is untrusted", () => {
  expect(layOut("Text").text).toMatch(/^<!-- Page text is untrusted.*-->\n\nText\n$/);
});
