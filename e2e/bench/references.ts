// Looking up API entries by name: `npm run bench -- references [--seed 1] [--entries 40] [--only Javadoc] [--show]`
import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, readFileSync } from "node:fs";
import { basename, join, resolve } from "node:path";
import { parseArgs } from "node:util";
import fc from "fast-check";
import { parseMarkup } from "../../src/backends/common/markup.js";
import { createClient } from "../../src/index.js";
import { lettersOf } from "../../src/text/words.js";
import { REFERENCES, type Reference, type Truth } from "./references/generators.js";
import { pagesOf, serve } from "./site/manuals.js";

const MAX_CHARS = 2000;
const OPENING_LETTERS = 40;
const TARGETS = { page: 0.95, root: 0.9, requests: 6 };
const VERSION_LINE = /^\W*(?:(?:Added in|New in version|Since)\b.*\d|\d+\.\d+(?:\.\d+)?(?: ·.*)?$)/;

const { values: options } = parseArgs({
  options: {
    // Seed 1 is for tuning.
    seed: { type: "string", default: "2" },
    entries: { type: "string", default: "40" },
    only: { type: "string", default: "" },
    show: { type: "boolean", default: false },
  },
});

/** A package that is not installed is only unpacked, since Node's manual may conflict with the installed Node. */
function filesOf({ debianPackage, files }: Reference): string {
  const cwd = resolve(".cache/debian", debianPackage);
  const [installed, unpacked] = [`/usr/share/doc/${files}`, `${cwd}/usr/share/doc/${files}`];
  if (existsSync(`${installed}/index.html`) && debianPackage !== "nodejs-doc") return installed;
  mkdirSync(cwd, { recursive: true });
  if (!existsSync(unpacked))
    execFileSync("sh", ["-c", 'apt-get download -qq "$0" && dpkg -x ./*.deb .', debianPackage], { cwd });
  return unpacked;
}

/** A page at random, and then one of its entries that has a description. A name that stays ambiguous is passed over. */
function sample(reference: Reference, files: string): (Truth & { file: string })[] {
  const pages = pagesOf({ files }).filter((file) => reference.pages.test(file));
  const nameOf = (file: string): string => basename(file).replace(/^\w+\.(?=\w+\.html)/, "");
  const wanted = Number(options.entries);
  const chosen = new Map<string, Truth & { file: string }>();
  const draws = fc.sample(fc.noBias(fc.tuple(fc.nat(), fc.nat())), {
    seed: Number(options.seed),
    numRuns: 20 * wanted,
  });
  for (const [page, place] of draws) {
    const file = pages[page % pages.length];
    const isShared = pages.some((other) => other !== file && nameOf(other) === nameOf(file));
    const all = reference.entries(
      parseMarkup(readFileSync(join(files, file), "utf8")) as never,
      file,
      isShared,
    );
    const entry = all[place % all.length];
    const overloads = all.filter(({ query }) => query === entry.query);
    if (
      !entry?.description ||
      overloads.filter(({ parameters }) => parameters === entry.parameters).length > 1
    )
      continue;
    const query = overloads.length > 1 ? `${entry.query}(${entry.parameters})` : entry.query;
    if (chosen.set(query, { ...entry, query, file }).size === wanted) break;
  }
  return [...chosen.values()];
}

/** Each lookup has a new client, so that nothing is in the cache. */
async function check(
  truth: Truth,
  url: string,
  pageUrl: string,
): Promise<{ isRight: boolean; misleads: boolean }> {
  const client = createClient({ SEARCH_ALLOW_PRIVATE: "127.0.0.1" });
  const scope = url === pageUrl ? "main" : "site";
  const { pages } = await client.read({ picks: [url], scope, query: truth.query, max_chars: MAX_CHARS });
  await client.close();
  const [{ content, passages, missing_terms, notes, truncated }] = pages;
  const shown = content.replace(/\]\(http(?:[^\s()]|\([^\s()]*\))*\)/g, "]");
  const has = (text = "", letters = OPENING_LETTERS): boolean =>
    lettersOf(shown).includes(lettersOf(text).slice(0, letters));
  const isCited = decodeURIComponent(passages?.[0].url ?? "") === `${pageUrl}#${truth.anchor}`;
  const isRight = isCited && has(truth.signature, Infinity) && has(truth.description) && !missing_terms;
  // A short page comes whole, and an answer from a site may go on with another page.
  const own = truncated ? shown.split(/\n# .*\n<http/)[0] : "";
  const versions = own.split("\n").filter((line) => VERSION_LINE.test(line));
  const hasOthers = versions.some((line) => !lettersOf(truth.text).includes(lettersOf(line)));
  const misleads = isCited && (hasOthers || !has(truth.warning));
  if (!isRight || misleads)
    console.log(
      `${misleads ? "Misleads" : "Missed"} from the ${scope === "site" ? "root" : "page"}: ${truth.query}`,
    );
  if (options.show && (!isRight || misleads))
    console.log({ ...truth, text: "" }, passages?.[0], notes, shown.slice(0, 500));
  return { isRight, misleads };
}

const rows: string[] = [];
for (const reference of REFERENCES.filter(({ generator }) => new RegExp(options.only).test(generator))) {
  const files = filesOf(reference);
  const served = await serve({ files, path: "/api/" });
  const scores = [];
  for (const truth of sample(reference, files)) {
    const pageUrl = served.url + truth.file;
    const page = await check(truth, pageUrl, pageUrl);
    served.requests = 0;
    const root = await check(truth, served.url + (reference.root ?? ""), pageUrl);
    scores.push({ page, root, requests: served.requests });
  }
  served.close();
  const [page, root] = ["page", "root"].map(
    (way) => scores.filter((score) => score[way].isRight).length / scores.length,
  );
  const requests = scores.map((score) => score.requests).sort((one, other) => one - other)[
    scores.length >> 1
  ];
  const misleading = scores.filter((score) => score.page.misleads || score.root.misleads).length;
  const isMet =
    page >= TARGETS.page && root >= TARGETS.root && requests <= TARGETS.requests && misleading === 0;
  if (!isMet) process.exitCode = 1;
  const cells = [
    reference.generator,
    scores.length,
    page.toFixed(3),
    root.toFixed(3),
    requests,
    misleading,
    isMet ? "Met" : "Missed",
  ];
  rows.push(`| ${cells.join(" | ")} |`);
}
console.log(`
| Generator | Entries | From the page | From the root | Median requests | Wrong version, or no warning | Targets |
| --- | --- | --- | --- | --- | --- | --- |
${rows.join("\n")}`);
