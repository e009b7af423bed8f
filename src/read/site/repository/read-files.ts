// The files that one question has read, and their passages in order of worth.
import { rstToMarkdown } from "../../../backends/github/rst-markdown.js";
import { isEntry } from "../../../excerpt/entries.js";
import { type Passage, topicsOf } from "../../../excerpt/passages.js";
import { fenced } from "../../../extract/text.js";
import type { Question } from "../../../text/question.js";
import type { SymbolName } from "../../../text/symbols.js";
import type { WholePage } from "../../whole-page.js";
import { createReadPages, type Findings, type Found, type ReadPage } from "../read-pages.js";
import { createCite } from "./citations.js";
import { isGenerated, isProse, type Kind } from "./kinds.js";
import { sourcePage } from "./source-page.js";
import { FILES_OWNER, likelySymbolsIn, likeness } from "./symbols.js";

// `npm run bench -- repository --set tuning` measures a change.
const WEIGHTS = {
  /** Added for the definition of a symbol in the query, and of one among the likely words. */
  definition: 12,
  likelyDefinition: 3,
  /** What is left of that for each further passage of a definition. */
  fading: 0.8,
  /** What is left of it for a definition in a test or an example, and for a word that the manual uses as a word. */
  doubtful: 0.25,
  /** Added to each passage of a file. One that turns out to be made by a program counts as an aside. */
  kinds: { docs: 2, configuration: 1, source: 0, aside: -3 } satisfies Record<Kind, number>,
};
/** A file's further passages wait for the best of the others, unless they are of a definition that was asked for. */
const FIRST_PASSAGES = { prose: 5, source: 2 };
const PASSAGES_AHEAD = 12;
/** Some projects name their reStructuredText files `.txt`. */
const RST_DIRECTIVE = /^\.\. (?:[\w:-]+::|_[\w -]+:)/m;

export interface ReadFile {
  path: string;
  read: ReadPage;
  /** The query's symbols that it defines. */
  defined: SymbolName[];
}

export interface ReadFiles {
  files: ReadFile[];
  pages: ReadPage[];
  add(path: string, page: WholePage, kind: Kind): ReadFile;
  isInProse(symbol: SymbolName): boolean;
  /** Whether a query of one word may as well be about a subject. */
  isPlainWord(symbol: SymbolName): boolean;
  rank(matchOf: (path: string) => number): Findings;
}

/** The name in an entry's title stands before its parameters, and after any type or owner. */
const nameIn = (title: string): string | undefined =>
  title
    .replace(/ ?[(=].*/s, "")
    .match(/[\w$]+/g)
    ?.at(-1);

export function createReadFiles(question: Question, symbols: SymbolName[], maxChars: number): ReadFiles {
  const readPages = createReadPages(question, maxChars, () => true);
  const files: ReadFile[] = [];
  const inProse = new Set<SymbolName>();
  const isPlainWord = (symbol: SymbolName): boolean =>
    inProse.has(symbol) && /^[A-Z]?[a-z]+$/.test(symbol.typed) && question.words.length === 1;
  /** What each passage gets for being part of a definition. */
  const asked = new Map<Passage, number>();
  const sought = [...symbols, ...likelySymbolsIn(question)];

  function lift(symbol: SymbolName, passages: Passage[], share: number): void {
    const weight = symbols.includes(symbol) ? WEIGHTS.definition : WEIGHTS.likelyDefinition;
    for (const [at, passage] of passages.entries())
      asked.set(passage, Math.max(asked.get(passage) ?? 0, share * weight * WEIGHTS.fading ** at));
  }

  function addProse(path: string, file: WholePage): ReadFile {
    const isRst = file.plain && RST_DIRECTIVE.test(file.markdown);
    const markdown = isRst ? rstToMarkdown(file.markdown) : file.markdown;
    const read = readPages.add({ ...file, title: path, markdown });
    const { text, passages } = read.survey.document;
    const entries = topicsOf(passages).filter((topic) => isEntry(text, topic));
    for (const symbol of sought) {
      if (text.includes(symbol.path.join("."))) inProse.add(symbol);
      for (const entry of entries.filter(({ title }) => nameIn(title) === symbol.path.at(-1)))
        lift(
          symbol,
          passages.filter(({ topic }) => topic === entry),
          1,
        );
    }
    read.cite = createCite(file, read, 0);
    return { path, read, defined: [] };
  }

  function addSource(path: string, file: WholePage, kind: Kind): ReadFile {
    const isFenced = !file.plain && file.markdown.startsWith("```") && file.markdown.endsWith("```");
    const markdown = isFenced ? file.markdown : fenced(file.markdown, /\.(\w+)$/.exec(path)?.[1] ?? "");
    const read = sourcePage({ ...file, title: path, markdown }, question, maxChars);
    readPages.pages.push(read);
    const defined = new Set<SymbolName>();
    for (const symbol of sought) {
      const trust = kind === "aside" || isPlainWord(symbol) ? WEIGHTS.doubtful : 1;
      for (const definition of read.definitions) {
        const share = likeness(symbol, definition, path);
        if (share > 0) lift(symbol, read.passagesOf(definition), share * trust);
        if (share >= FILES_OWNER) defined.add(symbol);
      }
    }
    read.cite = createCite(file, read, Number(!isFenced));
    return { path, read, defined: [...defined] };
  }

  /** One long function, or one chapter, must not take all the room. */
  function spread(found: Found[]): Found[] {
    const counts = new Map<ReadPage, number>();
    const isFirst = ({ from, passage }: Found): boolean => {
      if ((asked.get(passage) ?? 0) > WEIGHTS.likelyDefinition) return true;
      counts.set(from, (counts.get(from) ?? 0) + 1);
      return (counts.get(from) ?? 0) <= FIRST_PASSAGES[isProse(from.page.title) ? "prose" : "source"];
    };
    const ahead = found
      .slice(0, 5 * PASSAGES_AHEAD)
      .filter(isFirst)
      .slice(0, PASSAGES_AHEAD);
    return [...new Set([...ahead, ...found])];
  }

  return {
    files,
    pages: readPages.pages,
    add(path, page, kind): ReadFile {
      // A feed or a table has become Markdown, and must not be shown as the file's code.
      const isConverted = !page.plain && page.firstLine === undefined && !page.markdown.startsWith("```");
      const file = isProse(path) || isConverted ? addProse(path, page) : addSource(path, page, kind);
      const standing = WEIGHTS.kinds[isGenerated(page.markdown) ? "aside" : kind];
      file.read.liftOf = (passage) => standing + (asked.get(passage) ?? 0);
      files.push(file);
      return file;
    },
    isInProse: (symbol) => inProse.has(symbol),
    isPlainWord,
    rank(matchOf): Findings {
      const findings = readPages.rank(({ title }) => matchOf(title));
      return { ...findings, found: spread(findings.found) };
    },
  };
}
