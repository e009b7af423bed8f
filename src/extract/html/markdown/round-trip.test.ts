import fc from "fast-check";
import { Parser } from "htmlparser2";
import MarkdownIt from "markdown-it";
import { expect, test } from "vitest";
import { parseHtml } from "../dom/parse.js";
import { textOf } from "../dom/tree.js";
import { htmlToMarkdown } from "../fragment.js";

const RUNS = { seed: 4, numRuns: 1000 };
const commonMark = new MarkdownIt({ html: true });

/** What a reader of the Markdown sees: its text without white space, its tags and its addresses. */
function roundTrip(html) {
  const seen = { text: "", tags: new Set(), addresses: new Set() };
  new Parser({
    ontext: (text) => {
      seen.text += text.replace(/\s/g, "");
    },
    onopentag: (tag, { href, src }) => {
      seen.tags.add(tag);
      if (href ?? src) seen.addresses.add(href ?? src);
    },
  }).end(commonMark.render(htmlToMarkdown(html, "https://site.example/")));
  return seen;
}

// No `$` and no `\(` or `\[`: those start TeX, which is rewritten on purpose.
const PIECES = [
  ..."ab1 字é*_`~[]()<>!#-+=|:.&;\"'",
  "\\a",
  "\\*",
  "\\ ",
  "**",
  "~~",
  "```",
  "1. ",
  "- ",
  "---",
  "&amp;",
  "&#35;",
  "<b>",
  "<!--",
  "](",
  "]: ",
  "http://x.example",
  "😀",
];
const text = fc
  .array(fc.constantFrom(...PIECES), { minLength: 1, maxLength: 6 })
  .map((pieces) => pieces.join(""));
const encode = (plain) => plain.replaceAll("&", "&amp;").replaceAll("<", "&lt;");
const squeeze = (plain) => plain.replace(/\s/g, "");

const FRAMES = {
  "a paragraph": [(inner) => `<p>${inner}</p>`, ["p"]],
  "a heading": [(inner) => `<h2>${inner}</h2>`, ["h2"]],
  "a list item": [(inner) => `<ul><li>${inner}</li></ul>`, ["ul", "li", "p"]],
  "a quote": [(inner) => `<blockquote>${inner}</blockquote>`, ["blockquote", "p"]],
  "a cell": [(inner) => `<table><tr><th>${inner}</th><th></th></tr></table>`, ["table", "thead", "tr", "th"]],
  "a listing": [(inner) => `<pre>${inner}</pre>`, ["pre", "code"]],
};

test.each(Object.entries(FRAMES))(
  "any text in %s stays that text, and makes no markup",
  (_name, [frame, tags]) => {
    fc.assert(
      fc.property(fc.array(text, { minLength: 1, maxLength: 3 }), (lines) => {
        const seen = roundTrip(frame(lines.map(encode).join("<br>")));
        expect(seen.text).toBe(squeeze(lines.join("")));
        expect([...tags, "br"]).toEqual(expect.arrayContaining([...seen.tags]));
      }),
      RUNS,
    );
  },
);

const styles = fc.shuffledSubarray(["b", "i", "del", "a", "code"], { maxLength: 3 });
const wrap = (inner, tag) => `<${tag} href="/to">${inner}</${tag}>`;

test.each(Object.entries(FRAMES))(
  "any mix of styles in %s keeps the text, and makes no other link",
  (name, [frame]) => {
    // Within code, the marks around struck text can only be text themselves.
    const outsideCode = styles.filter(
      (tags) => !tags.includes("del") || (name !== "a listing" && tags.indexOf("del") > tags.indexOf("code")),
    );
    fc.assert(
      fc.property(fc.array(fc.tuple(text, outsideCode), { maxLength: 5 }), (runs) => {
        const seen = roundTrip(frame(runs.map(([plain, tags]) => tags.reduce(wrap, encode(plain))).join("")));
        expect(seen.text).toBe(squeeze(runs.map(([plain]) => plain).join("")));
        expect(["https://site.example/to"]).toEqual(expect.arrayContaining([...seen.addresses]));
        expect(seen.tags).not.toContain("img");
      }),
      RUNS,
    );
  },
);

test("any soup of tags keeps every word, in order", () => {
  const tags = "p div ul ol li blockquote h2 b i pre table tr td th dl dd br hr span".split(" ");
  const token = fc.constantFrom(...tags.flatMap((tag) => [`<${tag}>`, `<${tag}>`, `</${tag}>`]));
  fc.assert(
    fc.property(fc.array(fc.tuple(token, fc.boolean()), { maxLength: 30, size: "max" }), (tokens) => {
      const words = tokens.map(([, hasWord], index) => (hasWord ? `w${index}` : ""));
      const html = tokens.map(([tag], index) => tag + words[index]).join("");
      // As in a browser, text that lies between a table's rows comes before the table.
      const parsed = textOf(parseHtml(html).root).match(/w\d+/g) ?? [];
      expect(parsed.toSorted()).toEqual(words.filter(Boolean).toSorted());
      expect(roundTrip(html).text.replaceAll(";", "")).toBe(parsed.join(""));
    }),
    RUNS,
  );
});
