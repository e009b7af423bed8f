// The files that one question has read, and their passages in order of worth.
import { rstToMarkdown } from "../../../backends/github/rst-markdown.js";
import { isEntry, topicsOf } from "../../../excerpt/candidates.js";
import type { Passage } from "../../../excerpt/passages.js";
import type { Question } from "../../../excerpt/question.js";
import { fenced } from "../../../extract/text.js";
import type { WholePage } from "../../whole-page.js";
import { createReadPages, type Findings, type ReadPage } from "../read-pages.js";
import { createCite } from "./citations.js";
import { isGenerated, isProse } from "./kinds.js";
import { type SourcePage, sourcePage } from "./source-page.js";
import { likelySymbolsIn, likeness, pathOf } from "./symbols.js";

// `npm run bench -- repository --set tuning` measures a change.
const WEIGHTS = {
  /** Added for the definition of a symbol in the query, and of one among the likely words. */
  definition: 12,
  likelyDefinition: 3,
  /** What is left of that for each further passage of a definition. */
  fading: 0.8,
  /** Taken from a file that turns out to be made by a program. */
  generated: 4,
};
/** Some projects name their reStructuredText files `.txt`. */
const RST_DIRECTIVE = /^\.\. (?:[\w:-]+::|_[\w -]+:)/m;

export interface ReadFile {
  path: string;
  read: ReadPage | SourcePage;
  /** The query's symbols that it defines, or has a reference entry for. */
  defined: string[];
  documented: string[];
}

export interface ReadFiles {
  files: ReadFile[];
  pages: ReadPage[];
  add(path: string, page: WholePage): ReadFile;
  rank(scoreOf: (path: string) => number): Findings;
}

export function createReadFiles(question: Question, symbols: string[], maxChars: number): ReadFiles {
  const readPages = createReadPages(question, maxChars);
  const files: ReadFile[] = [];
  const lifts = new Map<Passage, number>();
  const lift = (passages: Passage[], weight: number): void =>
    passages.forEach((passage, at) => {
      lifts.set(passage, Math.max(lifts.get(passage) ?? 0, weight * WEIGHTS.fading ** at));
    });
  const sought = [
    ...symbols.map((symbol) => ({ symbol, weight: WEIGHTS.definition })),
    ...likelySymbolsIn(question).map((symbol) => ({ symbol, weight: WEIGHTS.likelyDefinition })),
  ];

  function addProse(path: string, file: WholePage): ReadFile {
    const isRst = file.plain && !/\.re?st$/i.test(path) && RST_DIRECTIVE.test(file.markdown);
    const read = readPages.add({
      ...file,
      title: path,
      markdown: isRst ? rstToMarkdown(file.markdown) : file.markdown,
    });
    const { text, passages } = read.survey.document;
    const entries = topicsOf(passages).filter((topic) => isEntry(text, topic));
    const documented = sought.filter(({ symbol, weight }) => {
      const name = pathOf(symbol).at(-1);
      // The name stands before the parameters, after any type or owner.
      const own = entries.filter(
        ({ title }) =>
          title
            .split(/ ?[(=]/, 1)[0]
            ?.match(/[\w$]+/g)
            ?.at(-1) === name,
      );
      for (const entry of own)
        lift(
          passages.filter(({ topic }) => topic === entry),
          weight,
        );
      return own.length > 0;
    });
    Object.assign(read, { lifts, cite: createCite(file, read, 0) });
    return { path, read, defined: [], documented: documented.map(({ symbol }) => symbol) };
  }

  function addSource(path: string, file: WholePage): ReadFile {
    const isFenced = !file.plain && /^```/.test(file.markdown) && file.markdown.endsWith("```");
    const markdown = isFenced ? file.markdown : fenced(file.markdown, /\.(\w+)$/.exec(path)?.[1] ?? "");
    const read = sourcePage({ ...file, title: path, markdown }, question, maxChars);
    readPages.pages.push(read);
    const defined = sought.filter(({ symbol, weight }) => {
      let best = 0;
      for (const definition of read.definitions) {
        const share = likeness(symbol, definition, path);
        if (share > 0) lift(read.passagesOf(definition), weight * share);
        best = Math.max(best, share);
      }
      return best === 1;
    });
    if (isGenerated(markdown))
      for (const passage of read.survey.document.passages)
        lifts.set(passage, (lifts.get(passage) ?? 0) - WEIGHTS.generated);
    Object.assign(read, { lifts, cite: createCite(file, read, Number(!isFenced)) });
    return { path, read, defined: defined.map(({ symbol }) => symbol), documented: [] };
  }

  return {
    files,
    pages: readPages.pages,
    add(path, page): ReadFile {
      const file = (isProse(path) ? addProse : addSource)(path, page);
      files.push(file);
      return file;
    },
    rank: (scoreOf) => readPages.rank(({ title }) => scoreOf(title)),
  };
}
