import { expect, test } from "vitest";
import { articleHtml } from "../../../fixtures/pages/html.js";
import { pageLinks } from "./page-links.js";
import { wholePage } from "./whole-page.js";

const URL = "https://example.com/a";

test("the whole page has its navigation and comments, but no hidden text", () => {
  const html = `${articleHtml}<div class="comments"><p>Well put.</p><p hidden>Planted.</p></div>`;
  const { markdown, title } = wholePage(html, URL);
  expect(title).toBe("How tides work");
  for (const text of ["[Archive](", "Spring tides", "Cookie settings", "Well put."])
    expect(markdown).toContain(text);
  expect(markdown).not.toContain("Planted");
});

test("each link comes once, with its fullest text", () => {
  const html = `<a href="/b"><img src="b.png"></a><a href="/b?utm_source=x">Neap <b>tides</b></a><a href="b">More</a>
    <a href="/c" aria-label="Search"><i></i></a><a href="#top">Top</a><a href="javascript:go()">Go</a>
    <nav><ul style="display:none"><li><a href="/d">Tables</a></ul></nav><p hidden><a href="/e">Planted</a></p>`;
  expect(pageLinks(html, URL)).toEqual([
    { text: "Neap tides", url: "https://example.com/b" },
    { text: "Search", url: "https://example.com/c" },
    { text: "Tables", url: "https://example.com/d" },
  ]);
});
