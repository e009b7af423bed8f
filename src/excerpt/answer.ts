import type { Block, Span } from "./blocks.js";
import { type Document, isEntry, survey, topicsOf } from "./candidates.js";
import { createCompanions } from "./companions.js";
import { type Canvas, type Composition, compose } from "./compose.js";
import { defining, withEntries } from "./entries.js";
import { isExactName } from "./exact.js";
import { missingWords } from "./missing.js";
import { type Passage, passagesOf, trailOf } from "./passages.js";
import { matchesAmong } from "./places.js";
import type { Question, Word } from "./question.js";
import { type Release, releasesIn } from "./releases.js";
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
const ABOUT_CHANGES =
  /^(?:v?\d[\d.x-]*|chang\w*|new|differ\w*|releases?|notes?|versions?|between|since|through|until|up|upgrad\w*|updat\w*|happen\w*|list|all|every\w*|show|summar\w*|history|what['’]?s)$/i;

/** Its content is empty when no passage matches. */
export interface Answer extends Composition {
  /** The chosen passages that match the query, the best first. */
  matches: Passage[];
  /** Whether the content is the one entry that the query names. */
  isEntry: boolean;
  isWeak: boolean;
  /** Of a question about a range of versions: the releases in it, and those of them that are not all shown. */
  releases?: { all: Release[]; cut: Release[] };
}

/** Divides a part of a page into passages. `text` has no addresses in its links. */
export function documentOf(text: string, blocks: Block[], title: string, maxChars: number): Document {
  return { text, title, passages: passagesOf(text, withEntries(text, blocks), maxChars) };
}

/** The passages of the one entry that the query names, if its other words are all in that entry or the page's title. */
function namedEntry({ text, title, passages }: Document, question: Question): Passage[] {
  const topics = topicsOf(passages);
  const asked = missingWords(title, question);
  const names = asked.length === 1 ? asked : asked.filter(({ typed }) => isExactName(typed));
  const [name] = names;
  const found = name && names.length === 1 ? defining(topics, name.typed) : [];
  const [entry] = found.filter((topic) => isExactName(name?.typed ?? "") || isEntry(text, topic));
  if (!entry || found.length > 1) return [];
  const own = passages.filter(({ topic }) => trailOf(topic).includes(entry));
  const words = asked.filter((word) => word !== name);
  return missingWords(text.slice(entry.start, own.at(-1)?.end), { ...question, words }).length === 0
    ? own
    : [];
}

/** Whether little of the query is to be found, and no likely word makes up for it. */
export function isWeakMatch(
  { coverage, ranked }: Pick<Ranking, "coverage" | "ranked">,
  isMuchMissing: boolean,
): boolean {
  return isMuchMissing && coverage < MIN_COVERAGE && !ranked.some(({ expected }) => expected >= MIN_EXPECTED);
}

/** Whole releases, in order, up to the first that does not fit. The first is given as far as it fits. */
function composeReleases(canvas: Canvas, all: Release[], maxChars: number): Answer {
  const passages = all.flatMap((release) => release.passages).slice(0, MAX_RELEASE_PASSAGES);
  const plain = { ...canvas, companionsOf: undefined };
  const fitting = countWhile(
    passages.length,
    (at) => compose({ ...plain, linked: undefined }, passages.slice(0, at + 1), maxChars).chosen.length > at,
  );
  const shown = new Set(passages.slice(0, fitting));
  const cut = all.filter((release) => !release.passages.every((passage) => shown.has(passage)));
  const whole = all.filter((release) => !cut.includes(release));
  const composition = compose(
    plain,
    whole.length > 0 ? whole.flatMap((release) => release.passages) : [...shown],
    maxChars,
  );
  return {
    ...composition,
    matches: composition.chosen,
    isEntry: false,
    isWeak: false,
    releases: { all, cut },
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

const within =
  ({ start, end }: Span) =>
  (block: Block): boolean =>
    block.end > start && block.start < end;

/** The passages of a range that best answer a question. `missing` are its words that the page lacks. */
export function answer(
  given: Canvas,
  question: Question,
  missing: Word[],
  title: string,
  maxChars: number,
): Answer {
  const { view, range } = given;
  const blocks = view.blocks.filter(within(range)).map((block) => ({
    ...block,
    start: Math.max(block.start, range.start),
    end: Math.min(block.end, range.end),
  }));
  const document = documentOf(view.text, blocks, title, maxChars);
  const canvas = { ...given, companionsOf: createCompanions(view.text, document.passages) };

  const releases = question.versions ? releasesIn(document.passages, question.versions) : [];
  if (releases.length > 0) {
    const subject = missingWords(title, question).filter(({ typed }) => !ABOUT_CHANGES.test(typed));
    if (subject.every((word) => missing.includes(word))) return composeReleases(canvas, releases, maxChars);
    // A question about one subject is asked of those releases alone.
    document.passages = releases.flatMap(({ passages }) => passages);
  }

  const entry = namedEntry(document, question);
  const whole = compose(canvas, entry, maxChars);
  if (entry.length > 0 && entry.every((passage) => whole.chosen.includes(passage)))
    return { ...whole, matches: entry, isEntry: true, isWeak: false };

  const ranking = rankPassages([survey(document, question)], question);
  const isWeak = isWeakMatch(ranking, missing.length >= question.words.length / 2);
  // An entry that is too long for the budget still comes before what only mentions it.
  const order = question.likely.length > 0 ? ranking.ranked : withRarest(ranking);
  const ranked = [...new Set([...entry, ...order.map(({ passage }) => passage)])];
  const composition = compose(canvas, ranked, isWeak ? Math.min(maxChars, LITTLE_CHARS) : maxChars);
  const { chosen } = composition;
  const ofEntry = chosen.filter((passage) => entry.includes(passage));
  const matches = [...new Set([...ofEntry, ...matchesAmong(chosen, order)])];
  const cut = releases.filter(({ passages }) => !passages.some((passage) => chosen.includes(passage)));
  return {
    ...composition,
    matches,
    isEntry: false,
    isWeak,
    ...(releases.length > 0 && { releases: { all: releases, cut } }),
  };
}
