import * as z from "zod";
import type { Config } from "../../config/config.js";
import { productAgent } from "../../net/headers.js";
import type { Limits } from "../../throttle/limits.js";
import { SECOND_MS } from "../../throttle/limits.js";
import { ask, withFields } from "../common/ask.js";
import { firstDayOf } from "../common/dates.js";
import { hitList } from "../common/hits.js";
import { maybe, maybeCount, maybeText, parseJson, someOf } from "../common/json.js";
import { htmlToText } from "../common/markup.js";
import { firstAuthors } from "../common/papers.js";
import type { BackendContext } from "../context.js";
import { within } from "../context.js";
import type { Hit, SourceQuery } from "../source.js";

const LABEL = "Crossref";
const FIELDS = "URL,title,abstract,author,issued,container-title,is-referenced-by-count";

/** A contact puts a client in its polite pool. */
export function crossrefLimits(contact: string | undefined): Limits {
  const requests = contact ? 3 : 1;
  return {
    id: "crossref",
    label: LABEL,
    quotas: [{ requests, perMs: SECOND_MS }],
    concurrency: requests,
    raisedBy: contact ? undefined : "SEARCH_CONTACT",
  };
}

const work = z.object({
  URL: z.string(),
  title: someOf(z.string()),
  abstract: maybeText,
  author: someOf(z.object({ given: maybeText, family: maybeText, name: maybeText })),
  issued: maybe(z.object({ "date-parts": z.array(someOf(z.int())) })),
  "container-title": someOf(z.string()),
  "is-referenced-by-count": maybeCount,
});

/** Abstracts are JATS, whose tags are HTML's with a prefix, under a heading that says "Abstract". */
const jatsToText = (jats = ""): string =>
  htmlToText(jats.replace(/<jats:title>[^<]*<\/jats:title>/, "").replace(/<(\/?)jats:/g, "<$1"));

const reply = z.object({
  message: z.object({
    items: hitList(work, (item) => ({
      title: htmlToText(item.title[0]),
      url: item.URL,
      snippet: jatsToText(item.abstract),
      // A date without its day is left out.
      published: item.issued?.["date-parts"][0]?.map((part) => String(part).padStart(2, "0")).join("-"),
      extra: {
        authors: firstAuthors(
          item.author.map(({ given, family, name }) => name ?? [given, family].join(" ")),
        ),
        venue: htmlToText(item["container-title"][0]) || undefined,
        cited_by: item["is-referenced-by-count"],
        via: "crossref",
      },
    })),
  }),
});

export function searchCrossref(
  { text, limit, page, timeRange }: SourceQuery,
  { contact }: Config,
  context: BackendContext,
): Promise<Hit[]> {
  const url = withFields("https://api.crossref.org/works", {
    "query.bibliographic": text,
    rows: limit,
    offset: (page - 1) * limit,
    select: FIELDS,
    filter: timeRange && `from-pub-date:${firstDayOf(timeRange, context.now())}`,
    mailto: contact?.includes("@") ? contact : undefined,
  });
  const request = { url, headers: { "user-agent": productAgent(contact) } };
  const parse = (body: string): Hit[] | undefined => parseJson(body, reply)?.message.items;
  return within(crossrefLimits(contact), context, (context) =>
    ask(request, { label: LABEL, parse }, context),
  );
}
