import { expect, test } from "vitest";
import { ourText, standardText } from "../../fixtures/pages/oracle.js";
import { hasShared } from "../../fixtures/shared.js";
import { loadPages, SPLITS } from "../bench/extraction/pages.js";

/** A link within a link is one link. The standard makes one when an unclosed link holds more than eight blocks. */
const withSingleLinks = (line) => line.replace(/( a\b.*?) a(?=[ :])/, "$1");

test.skipIf(!hasShared).each(SPLITS)(
  "the pages of %s have parse5's text and tags (needs ../shared)",
  (split) => {
    for (const { id, html } of loadPages(split))
      expect(ourText(html), id).toEqual(standardText(html).map(withSingleLinks));
  },
);
