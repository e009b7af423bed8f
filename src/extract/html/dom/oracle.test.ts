import { readdirSync, readFileSync } from "node:fs";
import { gunzipSync } from "node:zlib";
import fc from "fast-check";
import { parse } from "parse5";
import { expect, test } from "vitest";
import { hasShared, sharedPath } from "../../../../fixtures/shared.js";
import { parseHtml } from "./parse.js";

const UNSHOWN = /^(?:head|script|style|title|template|noscript|textarea|select|iframe|noembed|noframes)$/;
const UNCOUNTED = /^(?:html|body|stand-in|#document)$/;

/** Each stretch of text with the tags around it, which decide whether it is seen, struck or linked. */
function placedText(root, read) {
  const lines = [];
  let lastPath = "none";
  const visit = (node, path) => {
    const { text, tag, children = [] } = read(node);
    const letters = text?.replace(/[\s\0\uFFFD]/g, "");
    if (letters) {
      lines.push(path === lastPath ? lines.pop() + letters : `${path}: ${letters}`);
      lastPath = path;
    }
    if (UNSHOWN.test(tag)) return;
    for (const child of children) visit(child, UNCOUNTED.test(tag) ? path : `${path} ${tag}`);
  };
  visit(root, "");
  return lines;
}

const ours = (html) =>
  placedText(parseHtml(html, false).root, (node) => (typeof node === "string" ? { text: node } : node));
const standard = (html) =>
  placedText(parse(`<!doctype html>${html}`), ({ value, nodeName, childNodes }) => ({
    text: value,
    tag: nodeName.toLowerCase().replace(/^m(?:ml)?:/, ""),
    children: childNodes,
  }));

const tagsOf = (names) => names.split(" ").flatMap((name) => [`<${name}>`, `</${name}>`]);
const COMMON = [...tagsOf("p div span b"), "<span/>", "<div/>", "<br>"];

test.each([
  ["blocks", tagsOf("ul li dl dd dt h1 h2 button section pre form")],
  ["formatting", tagsOf("a i s li button object")],
  ["tables", tagsOf("table tbody tr td th caption a")],
  ["drawings", [...tagsOf("svg g"), "<g/>", "<svg/>", "<![CDATA[", "]]>", "<svg><foreignObject>"]],
  ["formulas", [...tagsOf("math mrow"), "<mspace/>", "<math><mi>"]],
  ["inert parts", [...tagsOf("template script style iframe xmp"), "<!--", "-->", '</i a=">">']],
])("any jumble of %s puts its text where parse5 does", (_kind, pieces) => {
  const piece = fc.oneof(
    fc.constant(""),
    fc.constantFrom(...COMMON),
    fc.constantFrom(...pieces),
    fc.constantFrom(...pieces),
  );
  fc.assert(
    fc.property(fc.array(piece, { maxLength: 14, size: "max" }), (parts) => {
      const html = `<body>${parts.map((part, at) => part || `t${at}`).join("")}end`;
      expect(ours(html), html).toEqual(standard(html));
    }),
    { seed: 1, numRuns: 2000 },
  );
});

test.skipIf(!hasShared)("real pages have parse5's text (needs ../shared)", () => {
  const folder = sharedPath("pages/tune/");
  const files = readdirSync(folder).filter((name, at) => name.endsWith(".gz") && at % 25 === 0);
  expect(files.length).toBeGreaterThan(10);
  for (const file of files) {
    const html = gunzipSync(readFileSync(folder + file)).toString();
    expect(ours(html), file).toEqual(standard(html));
  }
});
