// What reading costs as documents grow, through the built package and its workers.
import { readFileSync } from "node:fs";
import { editedFixture } from "../../../fixtures/documents/read.js";
import { buildPdf, text } from "../../../fixtures/pages/pdf.js";
import type { DelveSourcesOutput } from "../../../src/contract/generated/types.js";
import { serve } from "./serve.js";

const times = <Item>(count: number, make: (at: number) => Item): Item[] =>
  Array.from({ length: count }, (_, at) => make(at));

function grown(name: string, part: string, before: string, addition: string): Uint8Array {
  return editedFixture(name, { [part]: (xml) => xml.replace(before, addition + before) });
}

const tablePage = (): { drawing: string[] } => ({
  drawing: times(240, (at) => text(50 + 80 * (at % 6), 60 + 14 * Math.floor(at / 6), String(at * 37))),
});

/** Each is made at a usual size, and at ten times that. */
const GROWING: Record<string, (scale: number) => Uint8Array> = {
  "PDF, 5 pages of tables": (scale) => buildPdf(times(5 * scale, tablePage)),
  "Word, 2,000 paragraphs": (scale) =>
    grown(
      "report.docx",
      "word/document.xml",
      "<w:sectPr",
      times(
        2000 * scale,
        (at) => `<w:p><w:r><w:t>Entry ${at}: the sea rose and fell.</w:t></w:r></w:p>`,
      ).join(""),
    ),
  "Excel, 5,000 rows": (scale) =>
    grown(
      "ledger.xlsx",
      "xl/worksheets/sheet1.xml",
      "</sheetData>",
      times(5000 * scale, (at) => `<row>${`<c><v>${at}</v></c>`.repeat(4)}</row>`).join(""),
    ),
  "CSV, 10,000 rows": (scale) =>
    Buffer.from(`port,in,out\n${times(10_000 * scale, (at) => `Port ${at},${at},${at % 7}`).join("\n")}`),
};

async function measure(work: () => Promise<DelveSourcesOutput>): Promise<string> {
  const [before, started] = [process.cpuUsage(), performance.now()];
  const error = (await work()).pages[0]?.error;
  if (error) throw new Error(error);
  const { user, system } = process.cpuUsage(before);
  return `${((user + system) / 1e6).toFixed(2)} (${((performance.now() - started) / 1000).toFixed(2)})`;
}

/** `manual` is the path of a PDF of at least 1,900 pages, such as R's refman.pdf. Without it, one is constructed. */
export async function printCosts(manual: string | undefined): Promise<void> {
  let body: Uint8Array = new Uint8Array();
  let downloads = 0;
  const { client, origin, close } = await serve(() => {
    downloads++;
    return body;
  });
  const read = (path: string, options = {}): Promise<string> =>
    measure(() => client.read({ picks: [`${origin}/${path}`], ...options }));

  console.log(
    "\n### Growth, in seconds of CPU (and on the clock)\n\n| Document | As given | Ten times that |\n| --- | --- | --- |",
  );
  for (const [at, [name, make]] of Object.entries(GROWING).entries()) {
    const cells: string[] = [];
    // The first read loads the converter.
    for (const scale of [1, 1, 10]) {
      body = make(scale);
      cells.push(await read(`${at}-${cells.length}`));
    }
    console.log(`| ${name} | ${cells.slice(1).join(" | ")} |`);
  }

  body = manual
    ? readFileSync(manual)
    : buildPdf(
        times(2400, (page) => times(50, (line) => `Line ${line} of page ${page + 1} tells of the tides.`)),
      );
  downloads = 0;
  console.log(
    `\n### A long PDF, ${manual ? "as given" : "constructed"}\n\n| Read | Seconds of CPU (and on the clock) |\n| --- | --- |`,
  );
  console.log(`| The first part | ${await read("manual")} |`);
  console.log(`| Page 1,900 | ${await read("manual#page=1900")} |`);
  console.log(`| Pages 700 to 709 | ${await read("manual#page=700-709", { max_chars: 20_000 })} |`);
  console.log(`| A query | ${await read("manual", { query: "structural time series" })} |`);
  console.log(`\nDownloads: ${downloads}.`);
  await close();
}
