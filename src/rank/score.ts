import { withoutLinkTargets } from "./inline.js";
import { createMatcher, type Match } from "./matcher.js";
import { type Passage, type Topic, trailOf } from "./passages.js";
import { parseQuery } from "./query.js";

export const P = {
  k: 0.6,
  b: 0.3,
  title: 0.3,
  head: 1,
  parent: 0.4,
  near: 0.25,
  pair: 0.3,
  pairChars: 25,
  lead: 1,
  leadChars: 500,
  links: 2,
  type: 0.7,
  first: 0.5,
};

export function scorePassages(markdown: string, passages: Passage[], query: string): number[] | undefined {
  const { terms } = parseQuery(query);
  const match = createMatcher(terms);
  const texts = passages.map(({ start, end }) => withoutLinkTargets(markdown.slice(start, end)));
  const matches = texts.map(match);
  const counts = (found: Match[]): number[] => {
    const tally = terms.map(() => 0);
    for (const { term, strength } of found) tally[term] = (tally[term] ?? 0) + strength;
    return tally;
  };
  const own = matches.map(counts);
  const topics = new Map<Topic, number[]>();
  for (const { topic } of passages)
    for (const each of trailOf(topic)) if (!topics.has(each)) topics.set(each, counts(match(each.title)));
  if (![...own, ...topics.values()].some((tally) => tally.some(Boolean))) return undefined;
  const top = trailOf(passages[0]?.topic)[0];
  const title = top?.level === 1 ? top : undefined;
  const weights = terms.map((_, term) => {
    const holders = own.reduce((n, tally) => n + Math.min(1, tally[term] ?? 0), 0);
    return (
      Math.log(1 + (passages.length - holders + 0.5) / (holders + 0.5)) *
      (title && topics.get(title)?.[term] ? P.title : 1)
    );
  });
  return passages.map((passage, at) => {
    let score = 0;
    for (const [term, weight] of weights.entries()) {
      let count = own[at]?.[term] ?? 0;
      for (const topic of trailOf(passage.topic))
        if (topic !== title)
          count += (topics.get(topic)?.[term] ?? 0) * (topic === passage.topic ? P.head : P.parent);
      score += (weight * count * (P.k + 1)) / (count + P.k);
    }
    return score - P.lead * Math.log(P.leadChars + passage.start - (passages[0]?.start ?? 0));
  });
}
