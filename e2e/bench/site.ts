// `npm run bench -- site [--half tuning] [--manual git] [--no-whole]`
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { extractDocument } from "../../src/extract/extract.js";
import { createClient } from "../../src/index.js";
import { arrange } from "../../src/read/site/arrange.js";
import { createReadPages } from "../../src/read/site/read-pages.js";
import type { WholePage } from "../../src/read/whole-page.js";
import { toWholePage } from "../../src/read/whole-page.js";
import { parseQuestion } from "../../src/text/question.js";
import {
  MANUALS,
  type Manual,
  pagesOf,
  type Question,
  questionsOf,
  type Served,
  serve,
} from "./site/manuals.js";

const MAX_CHARS = 6000;
const TARGETS = { answered: 0.85, ofWhole: 0.9, medianRequests: 12 };

const { values: options } = parseArgs({
  options: {
    half: { type: "string", default: "held-out" },
    manual: { type: "string" },
    "no-whole": { type: "boolean", default: false },
  },
});

interface Score {
  front: boolean;
  site: boolean;
  whole: boolean;
  requests: number;
  /** For another question about the same manual, in the same session. */
  laterRequests: number;
}

async function everyPage(manual: Manual, root: string): Promise<WholePage[]> {
  const pages: WholePage[] = [];
  for (const file of pagesOf(manual)) {
    const document = {
      url: root + file,
      mediaType: "text/html",
      body: readFileSync(join(manual.files, file)),
    };
    const extraction = await extractDocument(document, { extractor: "builtin" }).catch(() => undefined);
    if (extraction?.markdown) pages.push(toWholePage(document.url, extraction));
  }
  return pages;
}

function fromWholeSite(pages: WholePage[], query: string): string {
  const readPages = createReadPages(parseQuestion(query), MAX_CHARS, () => true);
  for (const page of pages) readPages.add(page);
  for (const step of readPages.tidying()) step();
  return arrange(
    readPages.rank(() => 0),
    MAX_CHARS,
    true,
  ).content;
}

/** Each question has a new client, so that nothing is in the cache. The server counts the requests. */
async function score(question: Question, next: Question, served: Served, pages: WholePage[]): Promise<Score> {
  const client = createClient({ SEARCH_ALLOW_PRIVATE: "127.0.0.1" });
  const ask = async ({ query }: Question, scope: "site" | "main"): Promise<[string, number]> => {
    const before = served.requests;
    const output = await client.read({ picks: [served.url], scope, query, max_chars: MAX_CHARS });
    return [output.pages[0]?.content ?? "", served.requests - before];
  };
  const [content, requests] = await ask(question, "site");
  const [front] = await ask(question, "main");
  const [, laterRequests] = await ask(next, "site");
  await client.close();
  const { isAnswered, query } = question;
  const whole = isAnswered(fromWholeSite(pages, query));
  return { front: isAnswered(front), site: isAnswered(content), whole, requests, laterRequests };
}

const median = (numbers: number[]): number => {
  const sorted = numbers.toSorted((one, other) => one - other);
  return ((sorted[(sorted.length - 1) >> 1] ?? 0) + (sorted[sorted.length >> 1] ?? 0)) / 2;
};
const share = (scores: Score[], way: "front" | "site" | "whole"): number =>
  scores.filter((each) => each[way]).length / scores.length;
const printRow = (...cells: (string | number)[]): void => console.log(`| ${cells.join(" | ")} |`);

function printScores(name: string, scores: Score[]): void {
  const requests = scores.map((each) => each.requests);
  printRow(
    name,
    scores.length,
    share(scores, "front").toFixed(3),
    share(scores, "site").toFixed(3),
    options["no-whole"] ? "" : share(scores, "whole").toFixed(3),
    median(requests),
    Math.max(...requests),
    median(scores.map((each) => each.laterRequests)),
  );
}

const manuals = MANUALS.filter(({ name }) => name === (options.manual ?? name));
const absent = manuals.filter(({ files }) => !existsSync(join(files, "index.html")));
if (absent.length > 0) {
  console.error(`Install Debian's ${absent.map(({ debianPackage }) => debianPackage).join(", ")}.`);
  process.exit(1);
}

console.log(
  `Model-labelled questions, ${options.half} half. The share answered in ${MAX_CHARS} characters:\n`,
);
const columns = [
  "Manual",
  "Questions",
  "Front page",
  "Site",
  "Whole site",
  "Median requests",
  "Most",
  "Second question",
];
printRow(...columns);
printRow(...columns.map(() => "---"));
const all: Score[] = [];
for (const manual of manuals) {
  const served = await serve(manual);
  const pages = options["no-whole"] ? [] : await everyPage(manual, served.url);
  const questions = questionsOf(manual).filter(
    ({ isHeldOut }) => isHeldOut === (options.half === "held-out"),
  );
  const scores: Score[] = [];
  for (const [at, question] of questions.entries())
    scores.push(await score(question, questions[(at + 1) % questions.length] ?? question, served, pages));
  served.close();
  printScores(manual.name, scores);
  all.push(...scores);
}
printScores("All", all);

const [answered, requests] = [share(all, "site"), median(all.map((each) => each.requests))];
const ofWhole = answered / share(all, "whole");
const verdicts: [string, boolean, string | number][] = [
  [`${TARGETS.answered} answered`, answered >= TARGETS.answered, answered.toFixed(3)],
  [`a median of ${TARGETS.medianRequests} requests`, requests <= TARGETS.medianRequests, requests],
];
if (!options["no-whole"])
  verdicts.push([
    `${TARGETS.ofWhole} of the whole site's share`,
    ofWhole >= TARGETS.ofWhole,
    ofWhole.toFixed(3),
  ]);
for (const [target, isMet, reached] of verdicts) {
  console.log(`\nTarget: ${target}. ${isMet ? "Met" : "Missed"}: ${reached}.`);
  if (!isMet) process.exitCode = 1;
}
