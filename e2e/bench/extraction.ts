/** Accuracy and CPU time of the extractor beside its peers, and its time on hostile pages. See docs/internals/extractor.md. */
import { parseArgs } from "node:util";
import { extractPage } from "#dist/index.js";
import { EXTRACTORS, type Extractor } from "./extraction/extractors.js";
import { HOSTILE_PAGES } from "./extraction/hostile.js";
import { meanByType, scoreMarkdown } from "./extraction/metric.js";
import { loadPages, type Sample, SPLITS, spreadOver } from "./extraction/pages.js";
import { cpuMs, printTable } from "./extraction/report.js";

const MIN_F1 = { F1: 0.895, article: 0.95, documentation: 0.95 };
const MIN_SPEED_UP = 8;
const MAX_HOSTILE_MS = 1000;
const USAGE = "Options: --only delve[,readability,defuddle]  --pages COUNT  --split check|tune|more|world";

async function measure(extract: Extractor, pages: Sample[]) {
  const outputs: string[] = [];
  let errors = 0;
  const start = cpuMs();
  for (const { html, url } of pages) {
    try {
      outputs.push(await extract(html, url));
    } catch {
      outputs.push("");
      errors++;
    }
  }
  const ms = (cpuMs() - start) / pages.length;
  const scores = meanByType(
    pages.map((page, index) => ({ type: page.type, ...scoreMarkdown(outputs[index], page) })),
  );
  return { ms, errors, scores };
}

function timeExtraction(html: string): number {
  const start = cpuMs();
  extractPage(html, "https://example.com/");
  return Math.round(cpuMs() - start);
}

const { values } = parseArgs({
  options: {
    only: { type: "string" },
    pages: { type: "string" },
    split: { type: "string", default: "check" },
  },
});
const split = SPLITS.find((name) => name === values.split);
const names = values.only?.split(",") ?? Object.keys(EXTRACTORS);
const cap = Number(values.pages ?? Number.POSITIVE_INFINITY);
if (!split || !(cap >= 1) || names.some((name) => !Object.hasOwn(EXTRACTORS, name))) {
  console.error(USAGE);
  process.exit(2);
}

const pages = spreadOver(loadPages(split), cap);
const results = new Map<string, Awaited<ReturnType<typeof measure>>>();
for (const name of names) results.set(name, await measure(EXTRACTORS[name], pages));

console.log(`## Extraction: ${pages.length} pages of \`${split}\`\n`);
const columns = Object.keys([...results.values()][0].scores);
printTable(
  ["Extractor", ...columns, "CPU ms a page", "Errors"],
  [...results].map(([name, { scores, ms, errors }]) => [
    name,
    ...columns.map((column) => scores[column].toFixed(3)),
    ms.toFixed(1),
    errors,
  ]),
);

const hostile = Object.entries(HOSTILE_PAGES).map(([name, build]) => ({
  name,
  half: timeExtraction(build(0.5)),
  full: timeExtraction(build(1)),
}));
printTable(
  ["Hostile page", "CPU ms at half size", "CPU ms"],
  hostile.map(({ name, half, full }) => [name, half, full]),
);

const [ours, peer] = [results.get("delve"), results.get("readability")];
const slowest = Math.max(...hostile.map(({ full }) => full));
const verdict = (met: boolean): string => (met ? "met" : "missed");
const targets = Object.entries(MIN_F1).flatMap(([name, least]) => {
  const score = ours?.scores[name];
  return score === undefined || split !== "check"
    ? []
    : [[`${name} at least ${least}`, score.toFixed(3), verdict(score >= least)]];
});
if (ours && peer) {
  const speedUp = peer.ms / ours.ms;
  targets.push([
    `${MIN_SPEED_UP} times Readability's speed`,
    speedUp.toFixed(1),
    verdict(speedUp >= MIN_SPEED_UP),
  ]);
}
targets.push([
  `Any hostile page within ${MAX_HOSTILE_MS} ms`,
  String(slowest),
  verdict(slowest <= MAX_HOSTILE_MS),
]);
printTable(["Target", "Reached", "Verdict"], targets);
