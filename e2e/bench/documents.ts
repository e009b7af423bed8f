import { existsSync, readdirSync, readFileSync } from "node:fs";
import { gunzipSync } from "node:zlib";
import { initSync, LiteParse } from "@llamaindex/liteparse-wasm";
import { sharedPath } from "../../fixtures/shared.js";
import { extractPdf } from "../../src/extract/pdf/pdf.js";
import { startConverter } from "../../src/extract/wasm.js";
import { printCosts } from "./documents/costs.js";
import { printLargeTables } from "./documents/large-tables.js";
import { markdownPairs, overall, referencePairs, type Score, scoreOf } from "./documents/table-metric.js";

const TABLES_TARGET = 0.84;
const FOLDER = sharedPath("documents/tables");
/** Its layout code is gone, so it was measured once, by this metric, with its tabs taken as the borders of cells. */
const RELEASED_ROW = "| Delve 0.1.0 at 07d0e9d (measured once) | 0.624 | 0.441 | 0.516 | |";

const READERS: Record<string, (body: Uint8Array) => Promise<string>> = {
  async "LiteParse alone"(body): Promise<string> {
    startConverter("liteparse", initSync);
    const { pages } = await new LiteParse({ ocrEnabled: false, outputFormat: "markdown", quiet: true }).parse(
      body,
    );
    return pages.map(({ markdown }) => markdown).join("\n\n");
  },
  Delve: async (body) => (await extractPdf(body)).markdown,
};

async function printTables(): Promise<void> {
  const names = readdirSync(FOLDER).filter((name) => name.endsWith(".pdf"));
  console.log(
    `### Tables in ${names.length} PDFs\n\n| Reader | Precision | Recall | F | CPU, s |\n| --- | --- | --- | --- | --- |\n${RELEASED_ROW}`,
  );
  for (const [reader, read] of Object.entries(READERS)) {
    const scores: Score[] = [];
    let micros = 0;
    for (const name of names) {
      const before = process.cpuUsage();
      const markdown = await read(readFileSync(`${FOLDER}/${name}`));
      const { user, system } = process.cpuUsage(before);
      micros += user + system;
      const reference = gunzipSync(
        readFileSync(`${FOLDER}/${name.replace(".pdf", "-str.xml.gz")}`),
      ).toString();
      scores.push(scoreOf(markdownPairs(markdown), referencePairs(reference)));
    }
    const { precision, recall, f } = overall(scores);
    console.log(
      `| ${[reader, ...[precision, recall, f].map((value) => value.toFixed(3)), (micros / 1e6).toFixed(1)].join(" | ")} |`,
    );
    if (reader === "Delve" && f < TABLES_TARGET) {
      console.error(`Delve misses its target of ${TABLES_TARGET}.`);
      process.exitCode = 1;
    }
  }
}

if (existsSync(FOLDER)) await printTables();
else console.log("The tables are not scored: ../shared/documents is not there.");
await printCosts(process.argv[2]);
await printLargeTables();
