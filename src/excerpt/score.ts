import type { Question } from "../text/question.js";
import { saturated } from "../text/rank.js";
import type { Candidate, Survey } from "./candidates.js";
import type { Passage } from "./passages.js";
import { WEIGHTS, type Weighing, weigh } from "./weights.js";

/** Passages that start within about this distance of the top are all the lead. */
const LEAD_CHARS = 500;
/** This much of the page's start may be chosen without a match, since it often answers in other words. */
const OPENING_CHARS = 3000;
/** What a passage usually costs to show, and the part of that which is its heading and gap mark. */
const USUAL_CHARS = 260;
const HEADING_CHARS = 60;
const JUST_BELOW = 0.01;
const LEADS_ON = /[:：?？][*_]{0,3}\s*$/;

export interface Ranked {
  survey: Survey;
  passage: Passage;
  score: number;
  /** The part of the score that the query's terms and the likely words give. It is 0 for a passage that is only near the top. */
  match: number;
  /** The score without the likely words. */
  ownScore: number;
  /** What the likely words alone would give. */
  expected: number;
  /** Whether a term is in it, its headings or its table's header, or in the words that introduce it. */
  isMatch: boolean;
  /** The counts of the terms in it. */
  counts: number[];
  /** The share of the query's weight that it holds, with its headings, its table's header and the page's title. */
  coverage: number;
}

export interface Ranking extends Weighing {
  /** The passages worth showing, the likeliest to answer first. Empty when no page has any of the query's terms. */
  ranked: Ranked[];
}

/** The passage before or after, if it is under the same heading. */
function beside(candidates: Candidate[], at: number, step: -1 | 1): Candidate | undefined {
  const other = candidates[at + step];
  return other && other.passage.topic === candidates[at]?.passage.topic && !other.isContents
    ? other
    : undefined;
}

const leadsOn = (text: string, { start, end }: Passage): boolean =>
  LEADS_ON.test(text.slice(Math.max(start, end - 8), end));

const holdsTerm = ({ own, headings, columns }: Candidate): boolean =>
  own.counts.length > 0 || !!columns?.counts.length || headings.some(({ counts }) => counts.length > 0);

function isMatchAt({ document, candidates }: Survey, at: number): boolean {
  const [candidate, before] = [candidates[at], beside(candidates, at, -1)];
  if (candidate && holdsTerm(candidate)) return true;
  return !!before && holdsTerm(before) && leadsOn(document.text, before.passage);
}

/** The query's terms, or the likely words. */
type Side = Pick<Weighing, "weights" | "keys"> & { hasPairs: boolean };

function matchOf(
  { own, headings, columns }: Candidate,
  neighbours: Candidate[],
  inTitle: number[],
  { weights, keys, hasPairs }: Side,
): number {
  let score = 0;
  let hasKey = keys.length === 0;
  weights.forEach((weight, term) => {
    if (weight === 0) return;
    let count = (own.counts[term] ?? 0) + WEIGHTS.column * Math.min(1, columns?.counts[term] ?? 0);
    count += WEIGHTS.outerHeading * (inTitle[term] ?? 0);
    headings.forEach(({ counts }, height) => {
      count += (counts[term] ?? 0) * (height === 0 ? WEIGHTS.heading : WEIGHTS.outerHeading);
    });
    hasKey ||= count > 0 && keys.includes(term);
    for (const neighbour of neighbours)
      count += WEIGHTS.neighbour * Math.min(1, neighbour.own.counts[term] ?? 0);
    score += weight * (WEIGHTS.saturation + 1) * saturated(count, WEIGHTS.saturation);
    if (hasPairs && (own.paired[term] || headings[0]?.paired[term]))
      score += (WEIGHTS.pair * (weight + (weights[term + 1] ?? 0))) / 2;
  });
  return hasKey ? score : score * WEIGHTS.withoutKey;
}

/** Each passage's match, or what the passage before hands to it if that is more. */
function matchesOf({ document, candidates }: Survey, inTitle: number[], side: Side): number[] {
  const direct = candidates.map((candidate, at) => {
    // The rows of a table say nothing about each other.
    const neighbours = [beside(candidates, at, -1), beside(candidates, at, 1)].flatMap((other) =>
      other && !(candidate.passage.header && other.passage.header) ? other : [],
    );
    return matchOf(candidate, neighbours, inTitle, side) * (candidate.isContents ? WEIGHTS.contents : 1);
  });
  let handedOn = 0;
  return candidates.map(({ passage }, at) => {
    const match = Math.max(direct[at] ?? 0, beside(candidates, at, -1) ? handedOn : 0);
    handedOn = match * (leadsOn(document.text, passage) ? WEIGHTS.introduction : WEIGHTS.carry);
    return match;
  });
}

const brevity = ({ start, end }: Passage): number =>
  ((end - start + HEADING_CHARS) / USUAL_CHARS) ** -WEIGHTS.length;

/** What each passage of a page gets from the query, and from the likely words. */
interface Matches {
  own: number[];
  likely: number[];
}

function scorePage(survey: Survey, matches: Matches, { coverageOf }: Weighing, question: Question): Ranked[] {
  const { document, candidates, inTitle } = survey;
  let depth = LEAD_CHARS;
  const scored = candidates.map(
    ({ passage, own, headings, columns, defines, definesLikely, isContents }, at) => {
      const { start, end, first } = passage;
      const opensSection = !beside(candidates, at, -1);
      const ownMatch = matches.own[at] ?? 0;
      const expected =
        (matches.likely[at] ?? 0) + (definesLikely ? WEIGHTS.likelyDefinition * (opensSection ? 1 : 0.5) : 0);
      const match = question.likely.length > 0 ? (ownMatch + expected) * brevity(passage) : ownMatch;
      const prior =
        (opensSection ? WEIGHTS.sectionOpening : 0) +
        (passage.header || (start === first.start && first.kind === "text") ? WEIGHTS.paragraphOpening : 0) +
        (defines ? WEIGHTS.definition * (opensSection ? 1 : 0.5) : 0) -
        (isContents ? WEIGHTS.definition : 0) +
        (question.asksForNumber && /\d/.test(document.text.slice(start, end)) ? WEIGHTS.number : 0) -
        WEIGHTS.depth * Math.log(depth);
      const isOpening = !isContents && depth < LEAD_CHARS + OPENING_CHARS;
      if (!isContents) depth += end - start;
      const coverage = coverageOf(
        (term) =>
          !!(own.counts[term] ?? columns?.counts[term] ?? inTitle[term]) ||
          headings.some(({ counts }) => counts[term]),
      );
      const isMatch = isMatchAt(survey, at);
      return {
        survey,
        passage,
        score: match + prior,
        ownScore: ownMatch > 0 ? ownMatch + prior : -Infinity,
        match,
        expected,
        isMatch,
        counts: own.counts,
        coverage,
        isOpening,
      };
    },
  );
  return scored.filter((each, at) => {
    const next = scored[at + 1];
    if (
      next?.match &&
      next.passage.first === each.passage.last &&
      !each.passage.header &&
      each.passage.last.kind === "text"
    ) {
      // What leads in to a match never comes before it.
      const lifted = Math.min(each.score - each.match + next.match * WEIGHTS.leadIn, next.score - JUST_BELOW);
      each.score = Math.max(each.score, lifted);
      return true;
    }
    return each.match > 0 || each.isOpening;
  });
}

const bestFirst = (one: Ranked, other: Ranked): number => other.score - one.score;

/** The likely words may be wrong, so what the query alone would put first is never far down. */
function reservePlaces(ranked: Ranked[]): void {
  const own = ranked
    .filter(({ ownScore }) => ownScore > -Infinity)
    .sort((one, other) => other.ownScore - one.ownScore);
  WEIGHTS.reservedPlaces.forEach((place, at) => {
    const [passage, holder] = [own[at], ranked.sort(bestFirst)[place]];
    if (passage && holder) passage.score = Math.max(passage.score, holder.score + JUST_BELOW);
  });
}

/** Ranks the passages of one or more pages together, with the rarity of each term taken over them all. */
export function rankPassages(surveys: Survey[], question: Question): Ranking {
  const weighing = weigh(surveys, question);
  const matches = surveys.map((survey): Matches => {
    // A title tells one page from another, and nothing within a page.
    const by = (side: Side): number[] => matchesOf(survey, surveys.length > 1 ? survey.inTitle : [], side);
    return {
      own: by({ ...weighing, hasPairs: true }),
      likely:
        question.likely.length > 0 ? by({ weights: weighing.likelyWeights, keys: [], hasPairs: false }) : [],
    };
  });
  const ranked = surveys.flatMap((survey, at) =>
    scorePage(survey, matches[at] as Matches, weighing, question),
  );
  if (question.likely.length > 0) reservePlaces(ranked);
  return { ...weighing, ranked: ranked.some(({ match }) => match > 0) ? ranked.sort(bestFirst) : [] };
}
