import { expect, test } from "vitest";
import { withWords } from "../../../../fixtures/notes.js";
import { parseHtml } from "../dom/parse.js";
import { analysePage } from "../extract-page.js";
import { readPager } from "./pager.js";

const SITE = "https://example.com";
const pagerOf = (path, html) => readPager(parseHtml(html), SITE + path);
const link = (href, text, attributes = "") => `<a href="${href}" ${attributes}>${text}</a> `;

test.each([
  ["/t/boot/7", "/t/boot/7?page=2", '<link rel="next" href="?page=2">'],
  ["/viewtopic.php?t=9", "/viewtopic.php?t=9&start=15", link("?t=9&start=15", "", 'rel="next"')],
  [
    "/threads/a.9/page-2",
    "/threads/a.9/page-3",
    link("page-1", "1") + link("page-9", "9") + link("page-3", "3"),
  ],
  [
    "/test-1234.html",
    "/test-1234-2.html",
    link("test-1234-2.html", "2") + link("test-1234-2.html", "Weiter"),
  ],
  ["/artikel", "/artikel/seite-2", link("/artikel/seite-2", "Nächste Seite")],
  ["/n/88.html", "/n/88_2.html", link("88_2.html", "下一页")],
  ["/tema?id=4", "/tema?id=4&p=2", link("?id=4&p=2", "Следующая")],
  ["/story/", "/story/2/", link("/story/2/", "2")],
  ["/list", "/list?page=2", link("?page=9", "»") + link("?page=2", "›")],
  ["/list", "/list?after=x1", link("?after=x1", '<i class="icon"></i>', 'aria-label="Next page"')],
  [
    "/t/9",
    "/t/boot-9?page=2",
    '<link rel="canonical" href="/t/boot-9"><link rel="next" href="/t/boot-9?page=2">',
  ],
])("%s goes on at %s", (path, next, html) => {
  expect(pagerOf(path, html)).toMatchObject({ nextUrl: SITE + next, kind: "page" });
});

test.each([
  ["the next post", "/2026/01/rain/", link("/2026/01/snow/", "Snow", 'rel="next"')],
  ["the next post by number", "/?p=12", '<link rel="next" href="/?p=13">'],
  ["the next item by number", "/news/121", link("/news/122", "Next")],
  ["a post of the same name", "/rain/", link("/rain-2/", "Next")],
  ["another thread's pages", "/viewtopic.php?t=9", link("?t=8&start=15", "2")],
  ["more comments", "/rain/", link("/rain/comment-page-2/", "Next")],
  ["more related posts", "/rain", `<div class="related-posts">${link("?page=2", "Next")}</div>`],
  ["earlier pages", "/list?page=3", link("?page=1", "1") + link("?page=2", "2")],
  ["another site", "/list", link("https://other.example/list?page=2", "Next")],
  ["a script", "/list", link("javascript:next()", "Next")],
  ["a name that begins alike", "/docs/a", link("/docs/nextjs", "Next.js")],
  [
    "the blog of a manual",
    "/blog/a",
    `<meta name="generator" content="Docusaurus">${link("/blog/b", "Next")}`,
  ],
])("a link to %s is no next page", (_, path, html) => {
  expect(pagerOf(path, html)?.nextUrl).toBeUndefined();
});

test.each([
  ["/a.html", '<meta name="generator" content="DocBook XSL"><link rel="next" href="/b.html">'],
  [
    "/a",
    `<meta name="generator" content="Astro"><meta name="generator" content="Starlight">${link("/b.html", "Next")}`,
  ],
  ["/docs/a", link("/b.html", "<div>Storage</div>", 'class="pagination-nav__link--next"')],
])("a manual at %s goes on with its next chapter", (path, html) => {
  expect(pagerOf(path, html)).toEqual({ nextUrl: `${SITE}/b.html`, kind: "chapter" });
});

test.each([
  ["page 1 of 7", `Seite 1 von 7 ${link("?page=2", "Weiter")}`],
  ["page 1 of 24", `1 ${link("?page=2", "2")}${link("?page=3", "3")} … ${link("?page=24", "24")}`],
  ["page 1", `1 ${link("?page=2", "2")}${link("?page=3", "3")}${link("?page=4", "4")} …`],
  ["one of several pages", link("?page=2", "Next")],
])("the note says that this is %s", (position, pager) => {
  expect(withWords(analysePage(`<p>The boot fails.</p><nav>${pager}</nav>`, `${SITE}/t`))).toMatchObject({
    nextUrl: `${SITE}/t?page=2`,
    notes: [`This is ${position}: there is more on the next page.`],
  });
});
