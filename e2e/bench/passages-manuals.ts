import { readFileSync } from "node:fs";
import { DomUtils, parseDocument } from "htmlparser2";
import { blocksOf } from "../../src/excerpt/blocks.js";
import { unlinkedView } from "../../src/excerpt/unlinked.js";
import { extractPage } from "../../src/extract/html/extract-page.js";
import { lettersOf } from "../../src/text/words.js";
import type { Case } from "./passages-cases.js";

// Questions made by rule from Debian's git-doc, postgresql-doc-15, python3.11-doc and sqlite3-doc. Names and answers are
// read from the HTML, so they do not depend on how Delve finds entries and rows.
const DOCS = "/usr/share/doc";
const POSTGRES = "postgresql-doc-15/html";
const CASES_A_PAGE = 24;
const ANSWER_LETTERS = 50;

type Element = ReturnType<typeof DomUtils.getElementsByTagName>[number];
type Wording = (name: string) => string;
interface Fact {
  name: string;
  answer: string;
}

const textOf = (element: Element): string => DomUtils.textContent(element).replace(/\s+/g, " ").trim();

/** Each term's first word, with the start of its description. */
function definitions(root: Element[]): Fact[] {
  return DomUtils.getElementsByTagName("dt", root).flatMap((term) => {
    let description = DomUtils.nextElementSibling(term);
    while (description?.name === "dt") description = DomUtils.nextElementSibling(description);
    const name = /^(?:--?[a-z][\w-]*|\w+[._][\w.]*\w)(?=$|[\s(=[¶])/i.exec(textOf(term))?.[0];
    return name && description ? { name, answer: textOf(description) } : [];
  });
}

/** The cell of one column in each row, with all of the row. */
const rows =
  (column: number) =>
  (root: Element[]): Fact[] =>
    DomUtils.getElementsByTagName("tr", root).flatMap((row) => {
      const cells = DomUtils.getElementsByTagName("td", row).map(textOf);
      const name = cells[column] ?? "";
      return cells.length > 1 && /^.{2,30}$/.test(name) ? { name, answer: cells.join(" ") } : [];
    });

function casesOf(
  pages: [path: string, factsOf: (root: Element[]) => Fact[], ...wordings: Wording[]][],
): Case[] {
  return pages.flatMap(([path, factsOf, ...wordings]) => {
    const html = readFileSync(`${DOCS}/${path}`, "utf8");
    const { markdown, title } = extractPage(html, `https://docs.example/${path}`);
    const lettersIn = (content: string): string => lettersOf(unlinkedView(content, blocksOf(content)).text);
    const whole = lettersIn(markdown);
    const all = factsOf(DomUtils.getElementsByTagName("body", parseDocument(html)));
    const facts = all
      .filter(({ name }) => all.filter((other) => other.name === name).length === 1)
      .map(({ name, answer }) => ({ name, answer: lettersOf(answer).slice(0, ANSWER_LETTERS) }))
      .filter(({ answer }) => answer && whole.includes(answer));
    return facts
      .filter((_, at) => (at * CASES_A_PAGE) % facts.length < CASES_A_PAGE)
      .map(({ name, answer }, at) => ({
        markdown,
        title,
        query: wordings[at % wordings.length]?.(name) ?? name,
        isAnswered: (content: string) => lettersIn(content).includes(answer),
      }));
  });
}

const alone: Wording = (name) => name;
const option = (program: string): Wording[] => [
  alone,
  (name) => `what does ${program} ${name} do`,
  (name) => `meaning of the ${name} option`,
];

export const flagCases = (): Case[] =>
  casesOf([
    ["git-doc/git-commit.html", definitions, ...option("git commit")],
    ["git-doc/git-log.html", definitions, ...option("git log")],
    ["git-doc/git-config.html", definitions, alone, (name) => `how do I set ${name} in git`],
    ["git-doc/git-rebase.html", definitions, ...option("git rebase")],
    [`${POSTGRES}/app-pgdump.html`, definitions, ...option("pg_dump")],
    [`${POSTGRES}/runtime-config-wal.html`, definitions, alone, (name) => `default value of ${name}`],
    ["python3.11/html/using/cmdline.html", definitions, ...option("python")],
    ["python3.11/html/library/os.html", definitions, alone, (name) => `what does ${name}() return`],
  ]);

export const tableCases = (): Case[] =>
  casesOf([
    [`${POSTGRES}/errcodes-appendix.html`, rows(0), (code) => `which condition has the error code ${code}`],
    [
      `${POSTGRES}/sql-keywords-appendix.html`,
      rows(0),
      (word) => `is ${word} a reserved key word in PostgreSQL`,
    ],
    ["sqlite3/chronology.html", rows(1), (version) => `when was SQLite version ${version} released`],
    [
      "python3.11/html/library/codecs.html",
      rows(0),
      (codec) => `aliases and languages of the codec ${codec}`,
    ],
    [`${POSTGRES}/monitoring-stats.html`, rows(0), (event) => `what does the wait event ${event} mean`],
    [`${POSTGRES}/multibyte.html`, rows(0), (name) => `which encoding or conversion is ${name}`],
  ]);
