import type { Result } from "../../src/contract/generated/types.js";
import { counted, dayOf, sourceName } from "../parts/words.js";

const MAX_TAGS = 3;

/** What the source knows about a result, as short phrases. */
export function detailsOf({ extra, published }: Result): string[] {
  const count = (value: number | undefined, noun: string): string | undefined =>
    value === undefined ? undefined : counted(value, noun);
  return [
    extra.subreddit,
    extra.authors ?? extra.author,
    count(extra.points ?? extra.score, "point"),
    count(extra.stars, "star"),
    count(extra.comments, "comment"),
    count(extra.answers, "answer"),
    extra.answered ? "answered" : undefined,
    extra.language,
    extra.tags?.slice(0, MAX_TAGS).join(", "),
    dayOf(published ?? extra.published),
    extra.engines?.join(", "),
    extra.via && `via ${sourceName(extra.via)}`,
  ].filter((detail): detail is string => Boolean(detail));
}
