import { missingWords } from "../text/missing.js";
import type { Question, Word } from "../text/question.js";
import type { About } from "./api-entries.js";
import type { Block, Span } from "./blocks.js";
import { type Document, survey } from "./candidates.js";
import { createCompanions } from "./companions.js";
import { type Canvas, type Composition, compose } from "./compose.js";
import { withEntries } from "./entries.js";
import { firstShown, type Lookup, lookUp } from "./lookup.js";
import { type Passage, passagesOf, type Topic } from "./passages.js";
import { matchesAmong } from "./places.js";
import {
  type Release,
  releasesIn,
  releasesOf,
  shortfallOf,
  versionRangeIn,
  withReleaseLines,
} from "./releases.js";
import { type Ranked, type Ranking, rankPassages } from "./score.js";
import { countWhile } from "./unlinked.js";

/** All that is returned when nothing of weight matches. */
export const LITTLE_CHARS = 800;
/** A match is of no weight when many of the query's words are missing, and the rest have less than this share of its weight. */
const MIN_COVERAGE = 0.3;
/** What one rare likely word gives. */
const MIN_EXPECTED = 2;
const MAX_RELEASE_PASSAGES = 200;
/** All else that a question about a range of versions may say, and still ask for every change. */
export const ABOUT_CHANGES =
  /^(?:v?\d[\d.x-]*[a-w]?|chang\w*|new(?:er)?|added|fix\w*|features?|after|versus|compare\w*|know|tell|please|explain|differ\w*|releases?|notes?|versions?|between|since|through|until|up|upgrad\w*|updat\w*|happen\w*|list|all|every\w*|show|summar\w*|history|what['’]?s)$/i;

/** Its content is empty when no passage matches. */
export interface Answer extends Composition {
  /** The chosen passages that match the query, the best first. */
  matches: Passage[];
  /** When the content is only the entries that the query names: whether they are whole, and those left out. */
  entries?: { isWhole: boolean; unshown: Topic[] };
  /** The names that were found as API entries. */
  symbols?: Lookup["symbols"];
  isWeak: boolean;
  /** Of a question about a range of versions. */
  releases?: {
    /** The page's releases in it, and those of them that are not all shown. */
    all: Release[];
    cut: Release[];
    /** The page's oldest and newest, when the range reaches past either. */
    shortfall?: [string, string];
  };
}

/** Divides a part of a page into passages. `text` has no addresses in its links. */
export function documentOf(text: string, blocks: Block[], title: string, maxChars: number): Document {
  return { text, title, passages: passagesOf(text, withEntries(text, blocks), maxChars) };
}

/** Whether little of the query is to be found, and no likely word makes up for it. */
export function isWeakMatch(
  { coverage, ranked }: { coverage: number; ranked: Pick<Ranked, "expected">[] },
  isMuchMissing: boolean,
): boolean {
  return isMuchMissing && coverage < MIN_COVERAGE && !ranked.some(({ expected }) => expected >= MIN_EXPECTED);
}

/** Whole releases, in order, up to the first that does not fit. The first is given as far as it fits. */
function composeReleases(canvas: Canvas, all: Release[], maxChars: number): Answer {
  const passages = all.flatMap((release) => release.passages).slice(0, MAX_RELEASE_PASSAGES);
  const fitting = countWhile(
    passages.length,
    (at) => compose({ ...canvas, linked: undefined }, passages.slice(0, at + 1), maxChars).chosen.length > at,
  );
  const shown = new Set(passages.slice(0, fitting));
  const whole = all.filter((release) => release.passages.every((passage) => shown.has(passage)));
  const composition = compose(
    canvas,
    whole.length > 0 ? whole.flatMap((release) => release.passages) : [...shown],
    maxChars,
  );
  return { ...composition, matches: composition.chosen, isWeak: false };
}

function composeEntries(canvas: Canvas, lookup: Lookup, maxChars: number): Answer {
  const all = [...lookup.essentials, ...lookup.rest];
  const composition = compose(canvas, all, maxChars);
  const shown = new Set(composition.chosen);
  const unshown = lookup.topics.filter(
    (topic) => firstShown({ topics: [topic] }, composition.chosen).length === 0,
  );
  return {
    ...composition,
    matches: firstShown(lookup, composition.chosen),
    isWeak: false,
    symbols: lookup.symbols,
    entries: { isWhole: all.every((passage) => shown.has(passage)), unshown },
  };
}

/** The best passage with the query's weightiest term yields only to one other match, so common words cannot bury it. */
function withRarest({ ranked, weights }: Ranking): Ranked[] {
  const holders = weights.map((_, term) => ranked.findIndex(({ counts }) => (counts[term] ?? 0) >= 1));
  const present = weights.map((weight, term) => ((holders[term] ?? -1) < 0 ? 0 : weight));
  const at = holders[present.indexOf(Math.max(...present))] ?? -1;
  const holder = ranked[at];
  const latest = ranked[0]?.match ? 1 : 0;
  return holder && at > latest ? ranked.toSpliced(at, 1).toSpliced(latest, 0, holder) : ranked;
}

function bestPassages(
  canvas: Canvas,
  document: Document,
  question: Question,
  missing: Word[],
  about: About,
  maxChars: number,
): Answer {
  const lookup = lookUp(document.text, document.passages, question, about);
  const entries = lookup?.isAll ? composeEntries(canvas, lookup, maxChars) : undefined;
  if (entries && (entries.entries?.isWhole || lookup?.others.length === 0)) return entries;

  const ranking = rankPassages([survey(document, question, lookup?.topics)], question);
  const isWeak = !lookup && isWeakMatch(ranking, missing.length >= question.words.length / 2);
  const order = question.likely.length > 0 ? ranking.ranked : withRarest(ranking);
  // The entry that is asked about comes before what only mentions it.
  const ranked = [
    ...new Set([...(lookup?.essentials.slice(0, 1) ?? []), ...order.map(({ passage }) => passage)]),
  ];
  const composition = compose(canvas, ranked, isWeak ? Math.min(maxChars, LITTLE_CHARS) : maxChars);
  const { chosen } = composition;
  const matches = [
    ...new Set([...(lookup ? firstShown(lookup, chosen) : []), ...matchesAmong(chosen, order)]),
  ];
  return { ...composition, matches, isWeak, symbols: lookup?.symbols };
}

const within =
  ({ start, end }: Span) =>
  (block: Block): boolean =>
    block.end > start && block.start < end;

/** The passages of a range that best answer a question. `missing` are its words that the page lacks. */
export function answer(
  given: Canvas,
  question: Question,
  missing: Word[],
  about: About,
  maxChars: number,
): Answer {
  const { view, range } = given;
  const { title = "" } = about;
  const blocks = view.blocks.filter(within(range)).map((block) => ({
    ...block,
    start: Math.max(block.start, range.start),
    end: Math.min(block.end, range.end),
  }));
  const canvasOf = ({ passages }: Document): Canvas => ({
    ...given,
    companionsOf: createCompanions(view.text, passages),
  });
  const usual = documentOf(view.text, blocks, title, maxChars);
  const versions = versionRangeIn(question.text);
  // A changelog in plain text has no headings, or a few by accident.
  const lined = versions && documentOf(view.text, withReleaseLines(view.text, blocks), title, maxChars);
  const [byHeadings = [], byLines = []] = lined
    ? [usual, lined].map(({ passages }) => releasesOf(passages))
    : [];
  const [document, onPage] =
    lined && byLines.length > byHeadings.length ? [lined, byLines] : [usual, byHeadings];
  const all = versions ? releasesIn(onPage, versions) : [];
  if (!versions || all.length === 0)
    return bestPassages(canvasOf(usual), usual, question, missing, about, maxChars);

  const subject = missingWords(title, question).filter(({ typed }) => !ABOUT_CHANGES.test(typed));
  // A question about one subject is asked of those releases alone.
  const inRange = { ...document, passages: all.flatMap(({ passages }) => passages) };
  const found = subject.every((word) => missing.includes(word))
    ? composeReleases(given, all, maxChars)
    : bestPassages(canvasOf(document), inRange, question, missing, about, maxChars);
  const cut = all.filter(({ passages }) => !passages.every((passage) => found.chosen.includes(passage)));
  return { ...found, releases: { all, cut, shortfall: shortfallOf(onPage, versions) } };
}
