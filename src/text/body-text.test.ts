import { expect, test } from "vitest";
import { bodyText } from "./body-text.js";

const latin1 = (text: string) => Buffer.from(text, "latin1");
const META = '<meta charset="iso-8859-1">';

test.each([
  ["UTF-8 when nothing is declared", { body: Buffer.from("café") }],
  ["the header's charset", { body: latin1("café"), charset: "ISO-8859-1" }],
  ["UTF-8 when the header's charset is unknown", { body: Buffer.from("café"), charset: "none" }],
  ["the page when the header's charset is unknown", { body: latin1(`${META}café`), charset: "none" }],
  ["the header over the page", { body: Buffer.from(`${META}café`), charset: "utf-8" }],
  ["a page's own declaration", { body: latin1(`${META}café`), mediaType: "text/html" }],
  ["a declaration that comes late", { body: latin1(`<!--${"-a".repeat(150_000)}-->${META}café`) }],
  [
    "an XML declaration",
    { body: latin1('<?xml version="1.0" encoding="latin1"?>café'), mediaType: "text/xml" },
  ],
  [
    "UTF-8 for JSON that quotes a declaration",
    { body: Buffer.from(`${META}café`), mediaType: "application/json" },
  ],
  [
    "a UTF-8 mark over the header",
    { body: Buffer.from("\uFEFFcafé"), charset: "latin1", mediaType: "text/plain" },
  ],
  ["a UTF-16 mark", { body: Buffer.from("\uFEFFcafé", "utf16le"), mediaType: "text/plain" }],
])("text is decoded by %s", (_name, response) => {
  expect(bodyText(response)).toMatch(/(^|>)café$/);
});
