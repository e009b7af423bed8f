import { expect, test } from "vitest";
import { extractPage } from "../extract-page.js";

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

const BODY = `<p>${"Die Fähre legt im Morgengrauen ab und kommt mit der Flut zurück. ".repeat(30)}</p>`;
const article = (above, below = "", language = "de") =>
  extractPage(
    `<html lang="${language}"><title>Fähren im Winter</title><div><h1>Fähren im Winter</h1>${above}${BODY}${below}</div>`,
  );

test.each([
  [
    '<meta name="author" content="Harbour Desk"><meta name="author" content="Night Desk">',
    "Harbour Desk, Night Desk",
  ],
  [
    '<meta name="citation_author" content="Example, A"><meta name="citation_author" content="Sample, B">',
    "Example, A; Sample, B",
  ],
  [
    '<p class="byline">By <a>Ann Example</a> and <a>Bo Sample</a> <span>Staff Writers</span></p>',
    "Ann Example, Bo Sample",
  ],
  ['<p><a rel="author">Ann Example</a> <a rel="author">Bo Sample</a></p>', "Ann Example, Bo Sample"],
  ["<p>Von Erika Beispiel und Max von Muster | 5. März 2024</p>", "Erika Beispiel, Max von Muster"],
  ["<p>Veröffentlicht am 05.03.2024 von Erika Beispiel</p>", "Erika Beispiel"],
  ["<p>By Ann Example, Staff Writer</p>", "Ann Example"],
  ["<p>作者：示例</p>", "示例"],
  ['<meta name="author" content="www.example.com"><p>Autor: Erika Beispiel</p>', "Erika Beispiel"],
  ["<p>Von Hamburg nach Kiel</p>", undefined],
  ['<p class="byline">Photo by Ann Example</p>', undefined],
  ['<p class="byline">Updated March 5, 2024</p>', undefined],
  ['<div class="comments"><b class="author">Ann Example</b></div>', undefined],
])("the byline %s names %s", (html, author) => {
  expect(article(html).author).toBe(author);
});

test("a long list of authors says that it is cut", () => {
  const author = Array.from({ length: 90 }, (_, place) => `Desk ${place}`);
  expect(extractPage(jsonLd({ author })).author).toMatch(/^Desk 0, Desk 1, .*\d et al\.$/);
});

test.each([
  "<p>5. März 2024</p>",
  "<p>Dienstag, 05.03.24, 10:15 Uhr</p>",
  "<p>05/03/2024</p>",
  '<div class="date"><div>5</div><div>Mrz</div><div>2024</div></div>',
  '<abbr class="published" title="2024-03-05">gestern</abbr>',
  "<p>Publié le 5 mars 2024</p>",
  "<p>5 de marzo de 2024</p>",
  "<p>5 марта 2024 г.</p>",
  "<p>2024年3月5日</p>",
  '<meta name="DC.date.issued" content="20240305">',
  '<link rel="canonical" href="https://example.com/2024/03/05/faehren/">',
  '<script type="application/ld+json">/*<![CDATA[*/{"datePublished":"2024-03-05",}/*]]>*/</script>',
  '<script type="application/ld+json">{"headline":"a "b"","datePublished":"2024-03-05"}</script>',
  jsonLd([
    { "@type": "WebSite", datePublished: "2001-01-01" },
    { "@type": "Article", datePublished: "2024-03-05" },
  ]),
])("the date is read from %s", (html) => {
  expect(article(html).published).toBe("2024-03-05");
});

test("a labelled date under the text counts", () => {
  expect(article("", "<p>Dieser Beitrag wurde veröffentlicht am 5. März 2024</p>").published).toBe(
    "2024-03-05",
  );
});

test.each([
  ["a sentence", "<p>Der Hafen wurde am 5. März 2024 nach langen Bauarbeiten wieder eröffnet.</p>"],
  ["a deadline", "<p>Anmeldung bis 05.03.2024</p>"],
  ["a day to come", "<p>5. März 2999</p>"],
  ["a placeholder", '<meta name="date" content="1970-01-01">'],
  ["a version", "<p>1.2.24</p>"],
  ["a comment", '<div id="comments"><time datetime="2024-03-05"></time></div>'],
  [
    "a teaser",
    '<div><h2><a href="/b">Ein ganz anderer Beitrag dazu</a></h2><time datetime="2024-03-05"></time></div>',
  ],
])("the date of %s is not the page's", (_, html) => {
  expect(article(html).published).toBeUndefined();
});

test.each([
  jsonLd({ "@type": "Article", dateCreated: "2020-01-02" }),
  '<meta name="DC.date.created" content="2020-01-02">',
  '<meta name="dcterms.created" content="2020-01-02">',
  '<meta name="creation_date" content="2020-01-02">',
  '<meta itemprop="dateCreated" content="2020-01-02">',
  '<p><time itemprop="dateCreated" datetime="2020-01-02">2. Januar 2020</time></p>',
  '<p class="created">02.01.2020</p>',
  "<p>Created: 2 January 2020</p>",
  '<p class="post-date">Erstellt am 02.01.2020</p>',
  "<p>Créé le 2 janvier 2020</p>",
])("the day of making in %s is not the day of publishing", (html) => {
  expect(article(html).published).toBeUndefined();
  expect(article(`${html}<p>Veröffentlicht am 05.03.2024</p>`).published).toBe("2024-03-05");
});

test.each([
  '<p><time itemprop="dateCreated datePublished" datetime="2024-03-05">5. März 2024</time></p>',
  '<div><span>Asked</span> <time itemprop="dateCreated" datetime="2024-03-05">a year ago</time></div>',
  '<p class="created">Published 5 March 2024</p>',
  "<p>Created by Harbour Desk, published 5 March 2024</p>",
])("%s also says that it was published then", (html) => {
  expect(article(html).published).toBe("2024-03-05");
});

test("day and month are not guessed on an English page", () => {
  expect(article("<p>05/03/2024</p>", "", "en-US").published).toBeUndefined();
  expect(article("<p>03/25/2024</p>", "", "en-US").published).toBe("2024-03-25");
});

test.each([
  [jsonLd({ datePublished: "2024-03-05", dateModified: "2025-01-20" }), "2024-03-05", "2025-01-20"],
  ['<meta property="og:updated_time" content="2025-01-20">', undefined, "2025-01-20"],
  ["<p>05.03.2024, aktualisiert am 20.01.2025</p>", "2024-03-05", "2025-01-20"],
  ['<p>Stand: <time datetime="2025-01-20">Montag</time></p>', undefined, "2025-01-20"],
  [jsonLd({ datePublished: "2024-03-05", dateModified: "2020-01-01" }), "2024-03-05", undefined],
])("%s was published on %s and modified on %s", (html, published, modified) => {
  const page = article(html);
  expect([page.published, page.modified]).toEqual([published, modified]);
});
