import { expect, test } from "vitest";
import { documentFixture } from "../../fixtures/documents/read.js";
import { extractDocument } from "./extract.js";

const cases: { file: string; must: string[]; mustNot: string[] }[] = JSON.parse(
  documentFixture("faults/cases.json").toString(),
);
const unpadded = (text: string) => text.replace(/ *\| */g, "|");

/** Where the least that a case asks for would let a wrong result pass. */
const EXACT: Record<string, string> = {
  "word-symbols.docx": "Give 50 μg each day.\n\nStore at −20 °C, with a drift of ≤ 2 degrees.",
  "word-symbol-font.docx": "Give 50 μg each day.\n\nOr 75 μg each week.",
  "word-hyphen.docx": "2-6 hours",
  "word-ticks.docx": "☐ Yes ☑ No",
  "word-form.docx": "☐ Yes ☒ No",
  "word-comments.docx": "> Comment by Ed: The survey found 3.2 m.",
  "sheet-exponent.xlsx": "| Mill | 120^1 | 10^6 litres |",
  "sheet-formulas.xlsx": "| Total | | | =SUM(D2:D3) |",
  "sheet-strike.xlsx": "| ~~Oar~~ | ~~90~~ |",
  "book-exponent.epub": "10^6 litres",
  "exponent.doc": "10^6 litres, and the leak is 10^-3 litres",
  "exponent.odt": "10^6 litres, and the leak is 10^-3 litres",
  "exponent.rtf": "10^6 litres",
  "chart-dates.pptx": "| 2025-01-01 | 42 |",
  "chart-scatter.pptx": "| 4.5 | 820 |",
  "slide-order.pptx": "First, close the drain\n\nThen fill the tank\n\nLast, open the valve",
  "pdf-strike.pdf": "The tenant ~~may~~ may not keep a dog. Notice is ~~30~~ 60 days.",
  "pdf-symbols.pdf": "Store at −20 °C, with a drift of ≤ 2 degrees.",
  "pdf-subscript.pdf": "The level of CO2 rose in May",
  "pdf-table-continued.pdf": "## Page 2\n\n| Part | Stock | Ordered | Lost |",
};

test.each(cases)("$file keeps its facts", async ({ file, must, mustNot }) => {
  const { markdown } = await extractDocument(
    { url: "https://pages.example/file", mediaType: "", body: documentFixture(`faults/${file}`) },
    { extractor: "builtin" },
  );
  for (const text of must.concat(EXACT[file] ?? [])) expect(unpadded(markdown)).toContain(unpadded(text));
  for (const text of mustNot) expect(unpadded(markdown)).not.toContain(unpadded(text));
});
