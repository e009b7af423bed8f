/** What `scope: "page"` gives, beside what Chromium shows of the same pages. See docs/internals/extractor.md. */
import { parseArgs } from "node:util";
import { wholePage } from "../../src/extract/html/whole-page.js";
import { loadPages, SPLITS, spreadOver } from "./extraction/pages.js";
import { printTable } from "./extraction/report.js";
import { type Comparison, compare } from "./visible/compare.js";
import { renderPages } from "./visible/render.js";

const MAX_LOST_SHARE = 0.01;
const EXAMPLES = 4;
const USAGE = "Options: --split check|tune|more|world  --pages COUNT  --worst COUNT  --keep FOLDER";

const { values } = parseArgs({
  options: {
    split: { type: "string", default: "check" },
    pages: { type: "string", default: "Infinity" },
    worst: { type: "string", default: "0" },
    keep: { type: "string" },
  },
});
const split = SPLITS.find((name) => name === values.split);
if (!split || !(Number(values.pages) >= 1) || !(Number(values.worst) >= 0)) {
  console.error(USAGE);
  process.exit(2);
}

const results: (Comparison & { id: string })[] = [];
for await (const { page, runs } of renderPages(
  spreadOver(loadPages(split), Number(values.pages)),
  values.keep,
))
  results.push({ id: page.id, ...compare(runs, wholePage(page.html, page.url || undefined).markdown) });

const count = (kind: keyof Comparison): number => results.reduce((sum, each) => sum + each[kind].length, 0);
const percent = (part: keyof Comparison, whole: keyof Comparison): string =>
  `${((100 * count(part)) / count(whole)).toFixed(2)}%`;

console.log(`## Visible text: ${results.length} pages of \`${split}\`\n`);
printTable(
  ["Sentences", "Count", "Of", "Share"],
  [
    ["Visible, and lost", count("lost"), count("visible"), percent("lost", "visible")],
    [
      "Visible, lost, and not called hidden by the markup",
      count("lostUnmarked"),
      count("visible"),
      percent("lostUnmarked", "visible"),
    ],
    ["Invisible, and let in", count("letIn"), count("invisible"), percent("letIn", "invisible")],
  ],
);
const isMet = count("lost") < count("visible") * MAX_LOST_SHARE;
printTable(
  ["Target", "Reached", "Verdict"],
  [[`Under ${MAX_LOST_SHARE * 100}% lost`, percent("lost", "visible"), isMet ? "met" : "missed"]],
);

for (const kind of ["lost", "letIn"] as const) {
  const worst = results.toSorted((a, b) => b[kind].length - a[kind].length).slice(0, Number(values.worst));
  for (const { id, [kind]: sentences } of worst) {
    console.log(`${id}: ${sentences.length} ${kind === "lost" ? "lost" : "let in"}`);
    for (const { text, place } of spreadOver(sentences, EXAMPLES))
      console.log(`  ${text.slice(0, 80)}  <${place}>`);
  }
}
