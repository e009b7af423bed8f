import fc from "fast-check";
import { expect, test } from "vitest";
import { ourText, standardText } from "../../../../fixtures/pages/oracle.js";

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
      expect(ourText(html), html).toEqual(standardText(html));
    }),
    { seed: 1, numRuns: 2000 },
  );
});
