import * as z from "zod";
import { oneLine } from "../../text/clean.js";
import type { Hit } from "../source.js";
import { isoDate } from "./dates.js";
import { maybe } from "./json.js";

/** A hit as a parser finds it, before it is checked. `published` is a date in ISO form, or Unix seconds. */
export interface Found extends Pick<Hit, "extra" | "otherText"> {
  title: string | undefined;
  url: string | undefined;
  snippet?: string | undefined;
  published?: string | number | undefined;
}

export const isWebUrl = (url: string | undefined): url is string =>
  url !== undefined && /^https?:\/\/[^\p{Cc}]+$/iu.test(url) && URL.canParse(url);

export const webUrl: z.ZodType<string> = z.string().refine(isWebUrl);

/** Some hosts refuse a result that has a property whose value is undefined. */
export function withoutUndefined<Value extends object>(value: Value): Value {
  return Object.fromEntries(Object.entries(value).filter(([, member]) => member !== undefined)) as Value;
}

function toHit(found: Found | undefined): Hit[] {
  if (!found || !isWebUrl(found.url)) return [];
  return [
    withoutUndefined({
      title: oneLine(found.title ?? "") || found.url,
      url: found.url,
      snippet: oneLine(found.snippet ?? ""),
      published: isoDate(found.published),
      otherText: found.otherText,
      extra: found.extra && withoutUndefined(found.extra),
    }),
  ];
}

/** Skips the malformed. Undefined when all are: the backend has changed its form, and did not find nothing. */
export function checkHits(found: (Found | undefined)[]): Hit[] | undefined {
  const hits = found.flatMap(toHit);
  return hits.length === 0 && found.length > 0 ? undefined : hits;
}

/** A JSON list of hits, under the rule of `checkHits`. */
export function hitList<Item>(item: z.ZodType<Item>, read: (item: Item) => Found): z.ZodType<Hit[]> {
  return z.array(maybe(item.transform(read))).transform((found, context) => {
    const hits = checkHits(found);
    if (!hits) context.addIssue("No hit is well-formed.");
    return hits ?? z.NEVER;
  });
}
