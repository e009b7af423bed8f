import { expect, test } from "vitest";
import { parseHtml } from "./parse.js";

const outline = (node) =>
  typeof node === "string" ? node : `${node.tag}(${node.children.map(outline).join("")})`;
const depthOf = (node) =>
  typeof node === "string" ? 0 : 1 + node.children.reduce((most, child) => Math.max(most, depthOf(child)), 0);

test.each([
  ["a block ends an open paragraph", "<p>a<div>b</div>", "p(a)div(b)"],
  ["an item ends the one before it", "<ul><li>a<ul><li>b</ul><li>c</ul>", "ul(li(aul(li(b)))li(c))"],
  [
    "cells and rows end each other",
    "<table><tr><td>a<td>b<tr><td>c</table>d",
    "table(tbody(tr(td(a)td(b))tr(td(c))))d",
  ],
  ["any heading's end tag ends a heading", "<h1>a</h2>b", "h1(a)b"],
  ["a stray end tag is ignored", "<p>a</span>b</p>", "p(ab)"],
  [
    "an end tag cannot leave its cell",
    "<div><table><tr><td>a</div>b</table></div>",
    "div(table(tbody(tr(td(ab)))))",
  ],
  ["a script may hold tags", "a<script>x<y; '</p>'</SCRIPT >b", "ab"],
  ["XHTML's empty script ends at once", '<script src="a"/><p>b</p>', "p(b)"],
  ["a picture's title is not the page's text", "<svg><title>a</title></svg>b", "svg(title())b"],
  ["an unclosed picture does not swallow the page", "<svg><p>a</p>", "svg()p(a)"],
  [
    "a cell implies its row",
    "<table><thead><th>a</thead><td>b<td>c<tr><td>d</table>",
    "table(thead(tr(th(a)))tbody(tr(td(b)td(c))tr(td(d))))",
  ],
  ["a tag cut off by the end is dropped", '<p>a<a href="', "p(a)"],
  ["`noframes` is not shown", "<noframes><p>a</NOFRAMES><p>b", "p(b)"],
  ["`plaintext` has no end", "<plaintext>a</plaintext>", "plaintext(a</plaintext>)"],
  ["a slash does not close a tag", "<span/>a</span>b", "span(a)b"],
  ["in XHTML it does", '<?xml version="1.0"?><title/><span/>a<![CDATA[<b>]]>', "span()a<b>"],
  ["CDATA ends at the first `>`", "<![CDATA[a><p>b", "p(b)"],
  [
    "a template ends with all that is open in it",
    "<template><table><td>a</template>b",
    "template(table(tbody(tr(td(a)))))b",
  ],
  ["an unclosed picture does not reach to the next", "<svg><p>a</p><svg></svg>", "svg()p(a)svg()"],
  ["formatting goes on in the next block", "<p><s>a<p>b", "p(s(a))p(s(b))"],
  ["formatting may end within a block", "<s>a<p>b</s>c", "s(a)p(s(b)c)"],
  ["text between rows goes before the table", "<table>a<tr><td>b", "atable(tbody(tr(td(b))))"],
  ["a script may write a script", "<script><!-- <script></script>a--></script>b", "b"],
  ["an end tag may quote a `>`", '<p>a</p title=">b">c', "p(a)c"],
  ["text after the body is kept", "<html><body>a</body></html>b", "ab"],
])("%s", (_promise, html, tree) => {
  expect(outline(parseHtml(html).root)).toBe(`body(${tree})`);
});

test.each(["<div>", "<ul><li>", "<b>", "<table><tr><td>"])(
  "nesting %s without end gives a tree that is safe to recurse",
  (tags) => {
    const { root } = parseHtml(`${tags.repeat(5000)}deep`);
    expect(depthOf(root)).toBeLessThan(200);
    expect(outline(root)).toContain("deep");
  },
);

test("an attribute is never taken for a property of every object", () => {
  const { attributes } = parseHtml('<p __proto__="b" LANG="fr">').root.children[0];
  expect(Object.entries(attributes)).toEqual([
    ["__proto__", "b"],
    ["lang", "fr"],
  ]);
  expect(attributes.constructor).toBeUndefined();
});
