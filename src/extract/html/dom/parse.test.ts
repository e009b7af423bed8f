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
    "table(tr(td(a)td(b))tr(td(c)))d",
  ],
  ["any heading's end tag ends a heading", "<h1>a</h2>b", "h1(a)b"],
  ["a stray end tag is ignored", "<p>a</span>b</p>", "p(ab)"],
  [
    "an end tag cannot leave its cell",
    "<div><table><tr><td>a</div>b</table></div>",
    "div(table(tr(td(ab))))",
  ],
  ["a script may hold tags", "a<script>x<y; '</p>'</SCRIPT >b", "ab"],
  ["XHTML's empty script ends at once", '<script src="a"/><p>b</p>', "p(b)"],
  ["a picture's title is not the page's text", "<svg><title>a</title></svg>b", "svg()b"],
  ["an unclosed picture does not swallow the page", "<svg><p>a</p>", "svg()p(a)"],
  [
    "a cell implies its row",
    "<table><thead><th>a</thead><td>b<td>c<tr><td>d</table>",
    "table(thead(tr(th(a)))tr(td(b)td(c))tr(td(d)))",
  ],
  ["a tag cut off by the end is dropped", '<p>a<a href="', "p(a)"],
  ["`noframes` holds text up to its end", "<noframes><p>a</NOFRAMES><p>b", "noframes(<p>a)p(b)"],
  ["`plaintext` has no end", "<plaintext>a</plaintext>", "plaintext(a</plaintext>)"],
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
