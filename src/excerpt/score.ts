import { shorten } from "../text/clean.js";
import { createMatcher } from "../text/matcher.js";
import { parseQuery } from "../text/query.js";
import { lettersOf, STOP_WORDS } from "../text/words.js";
import { type Evidence, evidenceOf } from "./evidence.js";
import { type Passage, type Topic, trailOf } from "./passages.js";

// A score is read as the log of the odds that a passage holds the answer. `npm run bench -- passages` measures a change.
const WEIGHTS = {
  /** BM25's k1: how soon repeats of a term stop adding to the score. */
  saturation: 0.8,
  /** What is left of the weight of a term that is in the page's title. */
  titleTerm: 0.3,
  /** How many mentions a term is worth in the passage's heading, in one further up, and in the passage beside it. */
  heading: 1.5,
  outerHeading: 0.3,
  neighbour: 0.25,
  /** Added, as a share of their weight, for two terms side by side. */
  pair: 0.6,
  /** The share of its match that a passage hands to the next, and the share when it introduces the next. */
  carry: 0.5,
  introduction: 0.95,
  /** The odds fall with this power of the distance from the start, where real queries are most often answered. */
  depth: 0.7,
  sectionOpening: 0.7,
  number: 0.7,
  /** For the definition of a name that the query holds, which other passages may mention more often. */
  definition: 3,
  /** Taken from a passage that is all link addresses, such as a list of references. */
  links: 1,
};
/** Passages that start within about this distance of the top are all the lead. */
const LEAD_CHARS = 500;
/** This much of the page's start may be chosen without a match, since it often answers in other words. */
const OPENING_CHARS = 3000;
const MAX_TITLE_CHARS = 300;

const ASKS_FOR_NUMBER =
  /\b(?:when|(?:what|which) (?:year|date)|how (?:many|much|long|old|big|far)|cost|price)\b/i;

interface Candidate {
  passage: Passage;
  own: Evidence;
  /** The headings above it, the nearest first, without the page's title. */
  headings: Evidence[];
}

/** BM25's measure of rarity, within this page: a word that is all over it points nowhere. */
function rarityOf(term: number, candidates: Candidate[]): number {
  const holders = candidates.reduce((count, { own }) => count + Math.min(1, own.counts[term] ?? 0), 0);
  return Math.log(1 + (candidates.length - holders + 0.5) / (holders + 0.5));
}

function matchOf({ own, headings }: Candidate, neighbours: Candidate[], weights: number[]): number {
  let score = 0;
  weights.forEach((weight, term) => {
    let count = own.counts[term] ?? 0;
    headings.forEach(({ counts }, height) => {
      count += (counts[term] ?? 0) * (height === 0 ? WEIGHTS.heading : WEIGHTS.outerHeading);
    });
    for (const neighbour of neighbours)
      count += WEIGHTS.neighbour * Math.min(1, neighbour.own.counts[term] ?? 0);
    score += (weight * count * (WEIGHTS.saturation + 1)) / (count + WEIGHTS.saturation);
    if (own.paired[term] || headings[0]?.paired[term])
      score += (WEIGHTS.pair * (weight + (weights[term + 1] ?? 0))) / 2;
  });
  return score;
}

function inOrder(candidates: Candidate[], weights: number[], query: string): Passage[] {
  const asksForNumber = ASKS_FOR_NUMBER.test(query);
  const names = new Set(
    query
      .split(/[\s(=]+/)
      .map(lettersOf)
      .filter((name) => name && !STOP_WORDS.has(name)),
  );
  const isAsked = (evidence: Evidence | undefined): boolean => names.has(evidence?.defines ?? "");
  let depth = LEAD_CHARS;
  let handedOn = 0;
  const scored = candidates.flatMap((candidate, at) => {
    const { passage, own } = candidate;
    const [before, after] = [candidates[at - 1], candidates[at + 1]].map((other) =>
      other?.passage.topic === passage.topic ? other : undefined,
    );
    const neighbours = [before, after].filter((other) => other !== undefined);
    const isDefinition = isAsked(own) || (!before && isAsked(candidate.headings[0]));
    const match = Math.max(matchOf(candidate, neighbours, weights), before ? handedOn : 0);
    const prior =
      (before ? 0 : WEIGHTS.sectionOpening) +
      (isDefinition ? WEIGHTS.definition : 0) +
      (asksForNumber && own.hasNumber ? WEIGHTS.number : 0) -
      WEIGHTS.links * (1 - own.visibleChars / (passage.end - passage.start)) -
      WEIGHTS.depth * Math.log(depth);
    handedOn = match * (own.leadsOn ? WEIGHTS.introduction : WEIGHTS.carry);
    const isWanted = match > 0 || depth < LEAD_CHARS + OPENING_CHARS;
    depth += own.visibleChars;
    return isWanted ? [{ passage, score: match + prior }] : [];
  });
  return scored.sort((one, other) => other.score - one.score).map(({ passage }) => passage);
}

/** The passages worth showing, the likeliest to answer the query first. Empty when the page has none of the query's terms. */
export function rankPassages(markdown: string, passages: Passage[], query: string, title: string): Passage[] {
  const { terms } = parseQuery(query);
  const match = createMatcher(terms);
  const [top] = trailOf(passages[0]?.topic);
  const isTitle = top?.level === 1 && trailOf(passages.at(-1)?.topic)[0] === top;
  const inTitle = evidenceOf(`${shorten(title, MAX_TITLE_CHARS)} ${isTitle ? top.title : ""}`, match).counts;

  const trails = new Map<Topic, Evidence[]>();
  const headingsAbove = (topic: Topic | undefined): Evidence[] => {
    if (!topic || (isTitle && topic === top)) return [];
    const trail = trails.get(topic) ?? [evidenceOf(topic.title, match), ...headingsAbove(topic.parent)];
    trails.set(topic, trail);
    return trail;
  };
  const candidates = passages.map((passage) => ({
    passage,
    own: evidenceOf(markdown.slice(passage.start, passage.end), match),
    headings: headingsAbove(passage.topic),
  }));
  const matches = ({ own, headings }: Candidate): boolean =>
    [own, ...headings].some(({ counts }) => counts.length > 0);
  if (!candidates.some(matches)) return [];

  const weights = terms.map(
    (_, term) => rarityOf(term, candidates) * (inTitle[term] ? WEIGHTS.titleTerm : 1),
  );
  return inOrder(candidates, weights, query);
}
