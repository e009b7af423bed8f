import { expect, test } from "vitest";
import { sitePage } from "../../../fixtures/pages/html.js";
import { extractWebPage } from "./web-page.js";

const PROSE = `<p>${"The ferry leaves at dawn, and returns with the evening tide. ".repeat(6)}</p>`;
const PAGE = sitePage(
  "Ferries",
  `${PROSE}<p style="font-size:0">Planted, in small type.</p><p class="note">Planted, by a rule.</p><!-- Planted -->
  <p>It waits <math><msup><mn>2</mn><mi>n</mi></msup></math> minutes at <a href="/pier">the pier</a>, &lt;as a rule&gt;.</p>
  <div role="tabpanel" class="hidden" hidden><p>In winter there is one crossing a day, and none in a storm.</p></div>${PROSE}`,
  '<style>.note{position:absolute;left:-9999px}</style><script type="application/ld+json">{"articleBody":"Planted"}</script>',
);

test.each([
  ["trafilatura", "html"],
  ["readability", "markdown"],
] as const)("%s gets what a visitor can see, and nothing else", async (extractor, field) => {
  const page = await extractWebPage(PAGE, "https://example.com/a", extractor);
  expect(page.notes).toEqual([{ code: "hiddenText", values: [2] }]);
  expect(page[field]).not.toMatch(/Planted|[^\\]<as a rule/);
  for (const text of ["$2^{n}$", "In winter", "https://example.com/pier"])
    expect(page[field]).toContain(text);
});
