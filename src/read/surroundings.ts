// A word that the main text lacks may be in a sidebar, the comments or the footer, or on a control.

import { toFailure } from "../contract/failure.js";
import { documentOf } from "../excerpt/answer.js";
import { blocksWithEntries } from "../excerpt/api-entries.js";
import { blocksOf } from "../excerpt/blocks.js";
import { survey } from "../excerpt/candidates.js";
import { compose } from "../excerpt/compose.js";
import { lackingWords } from "../excerpt/lookup.js";
import type { Passage } from "../excerpt/passages.js";
import { rankPassages } from "../excerpt/score.js";
import { unlinkedView } from "../excerpt/unlinked.js";
import type { ExtractedDocument, Extraction, PackedDocument } from "../extract/document.js";
import { type Note, note, notesIf } from "../notes/notes.js";
import { missingWords, worthReporting } from "../text/missing.js";
import type { Question, Word } from "../text/question.js";
import { extract, type Load } from "./fetch/visit.js";
import { unpack, type WholePage } from "./whole-page.js";
import { inOwnTurn } from "./workers/turns.js";

/** The share of the budget for passages from around the main text, from when that lacks one word to when it lacks all. */
const SHARE = { least: 0.25, most: 0.8 };
const MAX_PASSAGES = 6;
/** Enough to find the best passages that have a word which the main text lacks. */
const MAX_CHECKED = 200;
const PASSAGE_BUDGET = 2000;

/** What a question finds around a page's main text. */
export interface Surroundings {
  /** The query's words and likely words that are only there, as they were typed. */
  terms: string[];
  /** False when it could not be searched. */
  isSearched: boolean;
  /** The best passages from there, within a share of `maxChars`, and the note that says where they stood. */
  cut(maxChars: number): { content: string; notes: Note[] };
}

const nothing = (isSearched: boolean): Surroundings => ({
  terms: [],
  isSearched,
  cut: () => ({ content: "", notes: [] }),
});

const missingOf = (text: string, question: Question, words: Word[]): Word[] =>
  missingWords(text, { ...question, words, queryStems: question.stems.length });

function search({ markdown, contents = [] }: Extraction, question: Question, lacking: Word[]): Surroundings {
  const view = unlinkedView(markdown, blocksOf(markdown));
  const holds = (text: string, words: Word[]): boolean =>
    missingOf(text, question, words).length < words.length;
  const absent = missingOf(view.text, question, lacking);
  const found = lacking.filter((word) => !absent.includes(word));
  if (found.length === 0) return nothing(true);

  const regions = contents.map(({ title, offset }, at) => {
    const range = {
      start: view.fromSource(offset),
      end: view.fromSource(contents[at + 1]?.offset ?? markdown.length),
    };
    // A heading alone is no passage, and may be all that holds the word.
    const blocks = view.blocks.flatMap((block) =>
      block.start >= range.start && block.start < range.end
        ? { ...block, kind: block.kind === "code" ? block.kind : ("text" as const) }
        : [],
    );
    return { title, range, survey: survey(documentOf(view.text, blocks, "", PASSAGE_BUDGET), question) };
  });
  const best = rankPassages(
    regions.map((region) => region.survey),
    question,
  )
    .ranked.slice(0, MAX_CHECKED)
    .filter(({ passage }) => holds(view.text.slice(passage.start, passage.end), found))
    .slice(0, MAX_PASSAGES);
  const isAsked = (word: Word): boolean => question.words.includes(word);
  // Likely words alone may be a wrong guess, and get the least room.
  const lacked = found.some(isAsked) ? lacking.filter(isAsked).length : 1;
  const share =
    SHARE.least + ((SHARE.most - SHARE.least) * (lacked - 1)) / Math.max(1, question.words.length - 1);
  const terms = found.map(({ typed }) => typed);
  const holders = regions
    .filter(({ range }) => holds(view.text.slice(range.start, range.end), found))
    .map(({ title }) => title);

  const textOf = (chosen: Passage[]): string =>
    regions
      .flatMap(({ title, range }) => {
        const own = chosen.filter(({ start }) => start >= range.start && start < range.end);
        return own.length > 0
          ? `\n\n[From ${title}:]\n\n${compose({ view, range }, own, Infinity).content}`
          : [];
      })
      .join("");

  return {
    terms,
    isSearched: true,
    cut(maxChars): ReturnType<Surroundings["cut"]> {
      const chosen: Passage[] = [];
      // The best passage may take more than its share.
      for (const { passage } of best)
        if (textOf([...chosen, passage]).length <= maxChars * (chosen.length > 0 ? share : SHARE.most))
          chosen.push(passage);
      return { content: textOf(chosen), notes: [note("outsideMainText", terms, holders, chosen.length > 0)] };
    },
  };
}

/** Adds the words that no text has, but a control or a drawing does. */
function withLabels(
  around: Surroundings,
  { labels = [] }: ExtractedDocument,
  question: Question,
  lacking: Word[],
): Surroundings {
  const sought = lacking.filter(
    (word) => question.words.includes(word) && !around.terms.includes(word.typed),
  );
  const holders = labels
    .map(({ place, text }) => ({ place, absent: missingOf(text, question, sought) }))
    .filter(({ absent }) => absent.length < sought.length);
  const terms = sought
    .filter((word) => holders.some(({ absent }) => !absent.includes(word)))
    .map(({ typed }) => typed);
  const remark =
    terms.length > 0 &&
    note(
      "onlyInLabels",
      terms,
      holders.map(({ place }) => place),
    );
  return {
    ...around,
    terms: [...around.terms, ...terms],
    cut(maxChars): ReturnType<Surroundings["cut"]> {
      const { content, notes } = around.cut(maxChars);
      return { content, notes: notesIf(...notes, remark) };
    },
  };
}

/** Only a web page has more to it than its main text. */
const sourceOf = ({ source, scopes }: WholePage): PackedDocument | undefined =>
  scopes?.includes("links") ? source : undefined;

/** Looks for the words that a page's text lacks in all else that it shows. */
export async function searchAround(
  page: WholePage,
  question: Question,
  lacking: Word[],
  load: Load,
): Promise<Surroundings> {
  const source = sourceOf(page);
  if (lacking.length === 0 || !(source || page.labels)) return nothing(true);
  if (!source) return inOwnTurn(() => withLabels(nothing(true), page, question, lacking), load.signal);
  try {
    const regions = await extract(
      { document: await unpack(source), extractor: "builtin", scope: "regions" },
      load,
    );
    return await inOwnTurn(
      () => withLabels(search(regions, question, lacking), regions, question, lacking),
      load.signal,
    );
  } catch (error) {
    load.signal.throwIfAborted();
    // The main text's answer is worth having without it.
    return nothing(toFailure(error).code === "no_content");
  }
}

/** The rest of the page is extracted only when the main text lacks a word. */
export async function searchSurroundings(
  page: WholePage,
  question: Question,
  load: Load,
): Promise<Surroundings> {
  const { labels, markdown, entries } = page;
  if (!sourceOf(page) && !labels?.length) return nothing(true);
  const lacking = await inOwnTurn(() => {
    const view = unlinkedView(markdown, blocksWithEntries(markdown, entries));
    const missing = lackingWords(view, question, { ...page, url: page.finalUrl });
    const own = worthReporting(missing, question);
    const likely = question.likely.filter(({ typed }) => !own.some((word) => word.typed === typed));
    // When the main text lacks half of the query, the answer may stand elsewhere in the likely words alone.
    return own.length * 2 >= question.words.length
      ? [...own, ...missingOf(view.text, question, likely)]
      : own;
  }, load.signal);
  return searchAround(page, question, lacking, load);
}
