import { urlKey } from "../backends/url-key.js";
import { likelyEntries } from "../text/query.js";
import { createRelevance, type Described } from "./relevance.js";

/** The place, from 0, at which a source's vote has halved. Lists are short, so it is far below the usual 60. */
const HALF_VOTE_PLACE = 6;

/**
 * The share of its vote that a hit keeps when it has none of the query's words. A general engine understands synonyms
 * and has the whole web to choose from. Other sources return the nearest thing that they hold, however far it is.
 */
const GENERAL_TRUST = 0.45;
const SPECIALIST_TRUST = 0.05;
const SPECIALIST_WEIGHT = 0.85;

/** A title and a snippet are short, so a hit that shows this share of the likely words has all that they can give. */
const LIKELY_SHARE = 0.5;
/** They then make up for this share of the query's words that the hit lacks, and add this share to its vote. */
const LIKELY_RELEVANCE = 0.5;
const LIKELY_BOOST = 0.6;

interface RankedList<Item> {
  general: boolean;
  items: Item[];
}

interface Vote<Item> {
  item: Item;
  list: number;
  score: number;
}

function voteFor(place: number, relevance: number, general: boolean): number {
  const worth = general
    ? GENERAL_TRUST + (1 - GENERAL_TRUST) * relevance
    : SPECIALIST_WEIGHT * (SPECIALIST_TRUST + (1 - SPECIALIST_TRUST) * relevance ** 2);
  return worth / (1 + place / HALF_VOTE_PLACE);
}

/** Sources that agree add up, but one that repeats a page votes once. `votes` has the best first. */
function totalOf(votes: Vote<unknown>[]): number {
  const voters = new Set<number>();
  let total = 0;
  for (const { list, score } of votes) {
    if (!voters.has(list)) total += score;
    voters.add(list);
  }
  return total;
}

/** Groups the hits that are one page, and ranks the groups, each with its best hit first. Ties keep the given order. */
export function mergeLists<Item extends Described>(
  query: string,
  lists: RankedList<Item>[],
  likelyWords?: string[],
): Item[][] {
  const hits = lists.flatMap(({ items }) => items);
  const relevanceOf = createRelevance(query, hits);
  const likely = likelyEntries(likelyWords).map((entry) => entry.replace(/^-+/, ""));
  const likenessOf = likely.length > 0 ? createRelevance(likely.join(" "), hits) : (): number => 0;
  const groups = new Map<string, Vote<Item>[]>();
  for (const [list, { general, items }] of lists.entries()) {
    for (const [place, item] of items.entries()) {
      const key = urlKey(item.url);
      const [own, likeness] = [relevanceOf(item), Math.min(1, likenessOf(item) / LIKELY_SHARE)];
      const relevance = own + (1 - own) * LIKELY_RELEVANCE * likeness;
      const votes = groups.get(key) ?? [];
      votes.push({ item, list, score: voteFor(place, relevance, general) * (1 + LIKELY_BOOST * likeness) });
      groups.set(key, votes);
    }
  }
  return [...groups.values()]
    .map((votes) => votes.sort((one, other) => other.score - one.score))
    .map((votes) => ({ items: votes.map(({ item }) => item), total: totalOf(votes) }))
    .sort((one, other) => other.total - one.total)
    .map(({ items }) => items);
}
