import { type Question, wholesOf } from "../text/question.js";
import { stemOf } from "../text/words.js";
import type { Candidate, Survey } from "./candidates.js";

// A score is read as the log of the odds that a passage holds the answer. `npm run bench -- passages` measures a change.
export const WEIGHTS = {
  /** BM25's k1: how soon repeats of a term stop adding to the score. */
  saturation: 0.8,
  /** What is left of the weight of a term that is in the page's title. */
  titleTerm: 0.5,
  /** Factors for a name or phrase, for its words where the whole is found, for a word's own case, and for a number. */
  exact: 1.5,
  partOfExact: 0.4,
  letterCase: 0.4,
  numeral: 1.5,
  /** What is left of the weight of a word that frames a question, and says little about its subject. */
  framing: 0.3,
  /** What is left of a match that has none of the names, phrases and numbers asked for, where the page has one. */
  withoutKey: 0.6,
  /** How many mentions a term is worth in the passage's heading, one further up, a row's header and the passage beside it. */
  heading: 1.5,
  outerHeading: 0.3,
  column: 1,
  neighbour: 0.25,
  /** Added, as a share of their weight, for two terms side by side. */
  pair: 0.6,
  /** The share of its match that a passage hands to the next, and the share when it introduces the next. */
  carry: 0.35,
  introduction: 0.95,
  /** The share that it hands back to the passage before it in its paragraph, which it may need in order to make sense. */
  leadIn: 0.9,
  /** What is left of the match of a table of contents. */
  contents: 0.1,
  /** The odds fall with this power of the distance from the start, where real queries are most often answered. */
  depth: 0.7,
  sectionOpening: 0.7,
  paragraphOpening: 0.7,
  number: 0.7,
  /** For the definition of a name that the query holds, which other passages may mention more often. */
  definition: 3,
  /** What a likely word counts for, beside one of the query; the factor for a name or phrase, and for its words. */
  likely: 0.9,
  likelyExact: 1.3,
  partOfLikely: 0.5,
  likelyDefinition: 2,
  /** With likely words a long passage holds more terms by chance, so its match falls with this power of its length. */
  length: 0.4,
  /** The places, from 0, by which the query's own best passages have come, since the likely words may be wrong. */
  reservedPlaces: [1, 2, 4],
};

const FRAMING = new Set(
  "all also just know like now ok other please really say some still tell there thing want way whether yet get mean meant am no not"
    .split(" ")
    .map(stemOf),
);

export interface Weighing {
  /** The weight of each term, indexed as in `Evidence`. */
  weights: number[];
  /** The same for the likely words. A term may be in both. */
  likelyWeights: number[];
  /** The terms that pick out one thing: the names, phrases and numbers that some passage holds. */
  keys: number[];
  /** The share of the query's weight, from 0 to 1, that lies with the terms which pass a test. */
  coverageOf(holds: (term: number) => boolean): number;
  /** That share for the terms that any passage holds. */
  coverage: number;
}

/** A page with little prose is not taken to say how common a word is in it. */
const MIN_PROSE_PASSAGES = 10;

/** How many passages hold each term. A heading counts for the first passage below it, and a header for each row. */
function holdersOf(candidates: Candidate[], terms: number): number[] {
  const holders: number[] = Array(terms).fill(0);
  candidates.forEach(({ own, headings, columns, passage }, at) => {
    const heading = candidates[at - 1]?.passage.topic === passage.topic ? undefined : headings[0];
    for (let term = 0; term < terms; term++) {
      const count = own.counts[term] ?? heading?.counts[term] ?? columns?.counts[term] ?? 0;
      holders[term] = (holders[term] ?? 0) + Math.min(1, count);
    }
  });
  return holders;
}

/** BM25's measure. */
const rarity = (holders: number, total: number): number =>
  Math.log(1 + (total - holders + 0.5) / (holders + 0.5));

/** Weighs terms by their rarity within these pages: a word that is all over them points nowhere. */
export function weigh(surveys: Survey[], question: Question): Weighing {
  const { stems, words, likely, queryStems } = question;
  const candidates = surveys.flatMap((survey) => survey.candidates.filter(({ isContents }) => !isContents));
  const prose = candidates.filter(({ passage }) => !passage.header);
  const holders = holdersOf(candidates, stems.length + wholesOf(question).length);
  const inProse = holdersOf(prose, holders.length);
  const isSubject = (term: number): boolean => surveys.every(({ inTitle }) => inTitle[term]);
  const isNumeral = (term: number): boolean => term < queryStems && /^\d{2}/.test(stems[term] ?? "");
  const keys = [...holders.keys()].filter(
    (term) =>
      (isNumeral(term) || words[term - stems.length]?.exact) && (holders[term] ?? 0) >= 1 && !isSubject(term),
  );
  const rarities = holders.map((count, term) => {
    const stem = stems[term] ?? "";
    const kind = isNumeral(term) ? WEIGHTS.numeral : FRAMING.has(stem) ? WEIGHTS.framing : 1;
    const factor = isSubject(term) ? WEIGHTS.titleTerm : kind;
    // A long table must not make the common words of the prose around it look rare.
    const amongProse = inProse[term] ? rarity(inProse[term], prose.length + MIN_PROSE_PASSAGES) : Infinity;
    return factor * Math.min(rarity(count, candidates.length), amongProse);
  });
  const isOwn = (term: number): boolean => term < queryStems || words[term - stems.length] !== undefined;
  const weights = rarities.map((weight, term) => (isOwn(term) ? weight : 0));
  const likelyWeights = rarities.map(() => 0);
  likely.forEach((word, at) => {
    const whole = stems.length + words.length + at;
    const factors: [number, number][] = [
      [whole, word.exact ? WEIGHTS.likelyExact : WEIGHTS.letterCase],
      ...word.stems.map((term): [number, number] => [
        term,
        word.exact ? WEIGHTS.partOfLikely : 1 / word.stems.length,
      ]),
    ];
    for (const [term, factor] of factors)
      likelyWeights[term] = Math.max(
        likelyWeights[term] ?? 0,
        WEIGHTS.likely * factor * (rarities[term] ?? 0),
      );
  });
  const scale = (term: number, factor: number): void => {
    weights[term] = (weights[term] ?? 0) * factor;
  };
  const shares = weights.map(() => 0);
  words.forEach((word, at) => {
    const whole = stems.length + at;
    const isFound = word.exact && (holders[whole] ?? 0) > 0;
    scale(whole, word.exact ? WEIGHTS.exact : WEIGHTS.letterCase);
    const terms = isFound || word.stems.length === 0 ? [whole] : word.stems;
    for (const term of terms) shares[term] = (weights[term] ?? 0) / terms.length;
    if (isFound) for (const stem of word.stems) scale(stem, WEIGHTS.partOfExact);
  });
  const all = shares.reduce((sum, share) => sum + share, 0) || 1;
  const coverageOf: Weighing["coverageOf"] = (holds) =>
    shares.reduce((sum, share, term) => sum + (holds(term) ? share : 0), 0) / all;
  return {
    weights,
    likelyWeights,
    keys,
    coverageOf,
    coverage: coverageOf((term) => (holders[term] ?? 0) > 0),
  };
}
