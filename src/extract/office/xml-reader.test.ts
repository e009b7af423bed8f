import { escapeUTF8 } from "entities";
import fc from "fast-check";
import { expect, test } from "vitest";
import type { Xml } from "./xml.js";
import { readXml } from "./xml-reader.js";

const names = fc.constantFrom("p", "row", "table-cell", "value-type");
const texts = fc.string({ unit: fc.constantFrom(..."a <>&\"'/=é満😀\n"), minLength: 1 });
const { tree } = fc.letrec<{ tree: Xml }>((tie) => ({
  tree: fc.record({
    name: names,
    attributes: fc.dictionary(names, texts, { noNullPrototype: true }),
    children: fc.oneof(
      { maxDepth: 3 },
      fc.array(texts, { maxLength: 1 }),
      fc.array(tie("tree"), { maxLength: 3 }),
    ),
  }),
}));

function written(node: Xml | string): string {
  if (typeof node === "string") return node.length % 2 ? escapeUTF8(node) : `<![CDATA[${node}]]><!-- <a> -->`;
  const attributes = Object.entries(node.attributes).map(([name, value = ""], at) =>
    at % 2
      ? `\nw:${name} = '${escapeUTF8(value)}'`
      : ` ${name}="${escapeUTF8(value).replaceAll("&gt;", ">")}"`,
  );
  const start = `<w:${node.name}${attributes.join("")}`;
  return node.children.length > 0
    ? `${start}>${node.children.map(written).join("")}</w:${node.name} >`
    : `${start}/>`;
}

test("a tree is read as it was written, wherever a piece ends", () => {
  fc.assert(
    fc.property(tree, fc.nat(200), (root, shift) => {
      const xml = `<?xml version="1.0"?>${" ".repeat(65_500 - shift)}${written(root)}`;
      expect(readXml(Buffer.from(xml))).toEqual(root);
    }),
    { seed: 28, numRuns: 300 },
  );
});

test.each([
  ["UTF-16", Buffer.from("\uFEFF<t>Café</t>", "utf16le")],
  ["a declared encoding", Buffer.from('<?xml version="1.0" encoding="ISO-8859-1"?><t>Café</t>', "latin1")],
])("%s is decoded", (_name, bytes) => {
  expect(readXml(bytes).children).toEqual(["Café"]);
});

test("a declared entity is not expanded", () => {
  expect(readXml(Buffer.from('<!DOCTYPE t [<!ENTITY e "x">]><t>&e;&#65;</t>')).children).toEqual(["&e;A"]);
});

test.each(["<a><b></b>", '<a><b c="', "<a>".repeat(300) + "</a>".repeat(300)])(
  "XML that is cut or too deep is damaged (%#)",
  (xml) => {
    expect(() => readXml(Buffer.from(xml))).toThrow("damaged");
  },
);
