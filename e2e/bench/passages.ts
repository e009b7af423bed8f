import { excerpt } from "../../src/excerpt/excerpt.js";
import { type Case, faqCases, keywordCases, likelyCases, questionCases } from "./passages-cases.js";
import { flagCases, tableCases } from "./passages-manuals.js";

const BUDGETS = [2000, 5000];
const CHUNK_CHARS = 600;
const BIG_PAGE_CHARS = 5_000_000;

type Method = (item: Case, maxChars: number) => string;

/** The textbook baseline: k1 = 1.2, b = 0.75, no stemming, over chunks that end with a line or sentence where they can. */
const plainBm25: Method = ({ markdown, query }, maxChars) => {
  const split = (text: string): string[] => text.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [];
  const chunkPattern = new RegExp(
    `.{1,${CHUNK_CHARS}}(?:\\n|$)|.{1,${CHUNK_CHARS}}\\. |.{1,${CHUNK_CHARS}}`,
    "gs",
  );
  const texts = markdown.match(chunkPattern) ?? [];
  const chunks = texts.map((text) => ({ text, words: split(text), score: 0 }));
  const meanLength = split(markdown).length / chunks.length;
  for (const term of new Set(split(query))) {
    const holders = chunks.filter(({ words }) => words.includes(term));
    const rarity = Math.log(1 + (chunks.length - holders.length + 0.5) / (holders.length + 0.5));
    for (const chunk of holders) {
      const count = chunk.words.filter((word) => word === term).length;
      chunk.score +=
        (rarity * count * 2.2) / (count + 1.2 * (0.25 + (0.75 * chunk.words.length) / meanLength));
    }
  }
  return chunks
    .sort((one, other) => other.score - one.score)
    .reduce(
      (content, { text }) => (content.length + text.length > maxChars ? content : `${content}${text}[…]`),
      "",
    );
};

const delve: Method = ({ markdown, query, likelyWords, title }, maxChars) =>
  excerpt(markdown, { maxChars, query, likelyWords, title }).content;

const METHODS: Record<string, Method> = {
  "The start of the page": ({ markdown }, maxChars) => markdown.slice(0, maxChars),
  [`BM25 over ${CHUNK_CHARS}-character chunks`]: plainBm25,
  Delve: delve,
};

const share = (cases: Case[], method: Method, maxChars: number): number =>
  cases.filter((item) => item.isAnswered(method(item, maxChars))).length / cases.length;

const printRow = (cells: (string | number)[]): void => console.log(`| ${cells.join(" | ")} |`);

function printHead(title: string, columns: string[]): void {
  console.log(`\n### ${title}\n`);
  printRow(columns);
  printRow(columns.map(() => "---"));
}

function printAccuracy(title: string, cases: Case[]): void {
  printHead(`${title}: ${cases.length} cases`, [
    "Share answered",
    ...BUDGETS.map((budget) => `${budget} characters`),
  ]);
  for (const [name, method] of Object.entries(METHODS))
    printRow([name, ...BUDGETS.map((budget) => share(cases, method, budget).toFixed(3))]);
}

/** Each case is given the wrong words of five others in turn, since any one pairing is mostly luck. */
function printLikelyWords(): void {
  printHead("Likely words, in 2000 characters", [
    "Set",
    "Cases",
    "None",
    "Appended",
    "Given",
    "Another question's",
  ]);
  for (const [name, cases] of likelyCases()) {
    const changed = (change: (item: Case, at: number) => Partial<Case>) =>
      cases.map((item, at) => ({ ...item, likelyWords: undefined, ...change(item, at) }));
    const ways = [
      changed(() => ({})),
      changed(({ query, likelyWords }) => ({ query: `${query} ${likelyWords.join(" ")}` })),
      cases,
      [1, 3, 7, 13, 19].flatMap((step) =>
        changed((_, at) => ({ likelyWords: cases[(at + step) % cases.length].likelyWords })),
      ),
    ];
    printRow([name, cases.length, ...ways.map((way) => share(way, delve, 2000).toFixed(3))]);
  }
}

function printSpeed(prose: string): void {
  const units = {
    Prose: prose,
    Japanese: "東京は日本の首都で、人口が最も多い都市である。\n\n",
    "One word, repeated": "city ",
    "No spaces": "c",
    "One-letter paragraphs": "a\n\n",
    Headings: "# city\na\n",
    "Table rows":
      "| 1965 | Ulm | city | 126,000 | Baden-Württemberg | on the Danube, at the mouth of the Iller |\n",
    Links: "[city](https://a.example/b) ",
    Entries: "**--city**\n\na\n\n",
    "Open brackets": "[a](",
    "Combining marks": "\u0301\u0323",
  };
  printHead("CPU time on a page of 5 million characters", ["Page", "First part, ms", "With a query, ms"]);
  for (const [name, unit] of Object.entries(units)) {
    const head = unit.startsWith("|") ? "| Year | Name |\n| --- | --- |\n" : "";
    const markdown = head + unit.repeat(Math.ceil(BIG_PAGE_CHARS / unit.length));
    const times = [undefined, "largest city population 首都の人口"].map((query) => {
      const before = process.cpuUsage();
      excerpt(markdown, { maxChars: 20_000, query });
      const { user, system } = process.cpuUsage(before);
      return Math.round((user + system) / 1000);
    });
    printRow([name, ...times]);
  }
}

const questions = questionCases();
/** A target is the share to be answered in the smaller budget. */
const SETS: [title: string, cases: Case[], target?: number][] = [
  ["Questions about Wikipedia articles", questions, 0.93],
  ["Keyword queries about web pages, model-labelled", keywordCases()],
  ["Python's FAQ", faqCases("python"), 0.85],
  ["Debian's FAQ", faqCases("debian"), 0.8],
  ["Options and settings in manuals, made by rule", flagCases()],
  ["Table rows in manuals, made by rule", tableCases()],
];
for (const [title, cases] of SETS) printAccuracy(title, cases);
printLikelyWords();
printSpeed([...new Set(questions.map(({ markdown }) => markdown))].join("\n\n"));

console.log();
for (const [title, cases, target] of SETS) {
  if (target === undefined) continue;
  const reached = share(cases, delve, 2000);
  const outcome = reached >= target ? "Met" : "Missed";
  console.log(`Target for ${title}: ${target} in 2000 characters. ${outcome}: ${reached.toFixed(3)}.`);
  if (reached < target) process.exitCode = 1;
}
