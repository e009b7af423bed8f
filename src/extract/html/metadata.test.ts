import { expect, test } from "vitest";
import { extractPage } from "./extract-page.js";

const jsonLd = (value) => `<script type="application/ld+json">${JSON.stringify(value)}</script>`;

test.each([
  [
    "the headline that the title confirms",
    "<title>Tides | Port News</title><h1>Port News</h1><h1>Tides</h1>",
    "Tides",
  ],
  [
    "the title without the site's name",
    '<title>Tides - Port</title><meta property="og:site_name" content="Port">',
    "Tides",
  ],
  ["the whole title when nothing shows the site's name", "<title>Tides - a guide</title>", "Tides - a guide"],
  ["the headline when nothing is declared", "<h1>Tides</h1>", "Tides"],
  ["one decoded line", "<title>\n Tides &amp;\u200B\n winds</title>", "Tides & winds"],
  ["empty when there is none", "<p>a</p>", ""],
])("the title is %s", (_promise, html, title) => {
  expect(extractPage(html).title).toBe(title);
});

test.each([
  ['<meta name="author" content="By Harbour Desk">', "Harbour Desk"],
  [jsonLd({ author: [{ name: "Harbour Desk" }, "Night Desk"] }), "Harbour Desk, Night Desk"],
  [
    jsonLd({ "@graph": [{ author: { "@id": "#a" } }, { "@id": "#a", name: "Harbour Desk" }] }),
    "Harbour Desk",
  ],
  ['<a rel="author" href="/a">Harbour Desk</a>', "Harbour Desk"],
  ['<meta property="article:author" content="https://site.example/a">', undefined],
])("the author of %s is %s", (html, author) => {
  expect(extractPage(html).author).toBe(author);
});

test.each([
  ["2024-03-05T10:20:30.123+0100", "2024-03-05T10:20:30+01:00"],
  ["2024/3/5", "2024-03-05"],
  ["March 5, 2024", "2024-03-05"],
  ["2024-02-31", undefined],
  ["2024-13-45", undefined],
  ["01/02/2024", undefined],
])("the date %s is given as %s", (content, published) => {
  expect(extractPage(`<meta property="article:published_time" content="${content}">`).published).toBe(
    published,
  );
});

test("the date may come from the only article's time element", () => {
  expect(extractPage('<article><time datetime="2024-03-05">Tuesday</time></article>').published).toBe(
    "2024-03-05",
  );
});

test.each([
  ['<html lang="pt_BR">', "pt-BR"],
  ['<meta http-equiv="Content-Language" content="de">', "de"],
  ['<html lang="{{ lang }}">', undefined],
])("the language of %s is %s", (html, language) => {
  expect(extractPage(html).language).toBe(language);
});

test.each(["{", "null", '{"author":{"name":7},"@type":{},"headline":[]}', "[".repeat(9000)])(
  "broken JSON-LD is ignored (%#)",
  (json) => {
    expect(extractPage(`<script type="application/ld+json">${json}</script><p>a</p>`)).toEqual({
      title: "",
      markdown: "a",
    });
  },
);
