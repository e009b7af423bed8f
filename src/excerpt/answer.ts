import type { Block, Span } from "./blocks.js";
import { type Document, isEntry, survey, topicsOf } from "./candidates.js";
import { type Canvas, type Composition, compose } from "./compose.js";
import { defining, withEntries } from "./entries.js";
import { isExactName } from "./exact.js";
import { missingWords } from "./missing.js";
import { type Passage, passagesOf, trailOf } from "./passages.js";
import { matchesAmong } from "./places.js";
import type { Question, Word } from "./question.js";
import { type Ranked, type Ranking, rankPassages } from "./score.js";

/** All that is returned when nothing of weight matches. */
export const LITTLE_CHARS = 800;
/** A match is of no weight when many of the query's words are missing, and the rest have less than this share of its weight. */
export const MIN_COVERAGE = 0.3;

/** Its content is empty when no passage matches. */
export interface Answer extends Composition {
  /** The chosen passages that match the query, the best first. */
  matches: Passage[];
  /** Whether the content is the one entry that the query names. */
  isEntry: boolean;
  isWeak: boolean;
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
  canvas: Canvas,
  question: Question,
  missing: Word[],
  title: string,
  maxChars: number,
): Answer {
  const { view, range } = canvas;
  const blocks = view.blocks.filter(within(range)).map((block) => ({
    ...block,
    start: Math.max(block.start, range.start),
    end: Math.min(block.end, range.end),
  }));
  const document = documentOf(view.text, blocks, title, maxChars);

  const entry = namedEntry(document, question);
  const whole = compose(canvas, entry, maxChars);
  if (entry.length > 0 && whole.chosen.length === entry.length)
    return { ...whole, matches: entry, isEntry: true, isWeak: false };

  const ranking = rankPassages([survey(document, question)], question);
  const isWeak = missing.length >= question.words.length / 2 && ranking.coverage < MIN_COVERAGE;
  // An entry that is too long for the budget still comes before what only mentions it.
  const order = withRarest(ranking);
  const ranked = [...new Set([...entry, ...order.map(({ passage }) => passage)])];
  const composition = compose(canvas, ranked, isWeak ? Math.min(maxChars, LITTLE_CHARS) : maxChars);
  const { chosen } = composition;
  const ofEntry = chosen.filter((passage) => entry.includes(passage));
  const matches = [...new Set([...ofEntry, ...matchesAmong(chosen, order)])];
  return { ...composition, matches, isEntry: false, isWeak };
}
