import { expect, test } from "vitest";
import { ourText, standardText } from "../../fixtures/pages/oracle.js";
import { hasShared } from "../../fixtures/shared.js";
import { loadPages, SPLITS } from "../bench/extraction/pages.js";

test.skipIf(!hasShared).each(SPLITS)("%s has parse5's text and tags (needs ../shared)", (split) => {
  for (const { id, html } of loadPages(split)) expect(ourText(html), id).toEqual(standardText(html));
});
