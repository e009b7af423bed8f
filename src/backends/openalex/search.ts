import * as z from "zod";
import type { Config } from "../../config/config.js";
import { Failure } from "../../contract/failure.js";
import { productAgent } from "../../net/headers.js";
import { note } from "../../notes/notes.js";
import { oneLine } from "../../text/clean.js";
import { ask, type Reply, usableKey, withFields } from "../common/ask.js";
import { firstDayOf } from "../common/dates.js";
import { wordsIn } from "../common/filler.js";
import { hitList, webUrl } from "../common/hits.js";
import { line, maybe, maybeCount, maybeText, parseJson, someOf } from "../common/json.js";
import { htmlToText } from "../common/markup.js";
import { firstToAnswer, type Mirror } from "../common/mirrors.js";
import { firstAuthors } from "../common/papers.js";
import { withQueryRules } from "../common/query.js";
import type { BackendContext } from "../context.js";
import { within } from "../context.js";
import { searchCrossref } from "../crossref/search.js";
import { type Hit, type Source, type SourceQuery, skipped } from "../source.js";
import { API, abstractSchema, OPENALEX, openAlexLimits, refusalIn } from "./api.js";

/** Without a choice of fields, each hit takes 24 KB. */
const FIELDS =
  "id,doi,title,publication_date,cited_by_count,abstract_inverted_index,authorships,primary_location,open_access";
/** The part of a search's time that a silent OpenAlex has before Crossref is asked too. */
const TIME_SHARE = 0.4;

const work = z.object({
  id: maybeText,
  doi: maybeText,
  title: maybeText,
  publication_date: maybeText,
  cited_by_count: maybeCount,
  abstract_inverted_index: abstractSchema,
  authorships: someOf(z.object({ author: z.object({ display_name: z.string() }) })),
  primary_location: maybe(
    z.object({ landing_page_url: maybeText, source: maybe(z.object({ display_name: line })) }),
  ),
  open_access: maybe(z.object({ oa_url: maybe(webUrl) })),
});

const reply = z.object({
  results: hitList(work, (item) => ({
    title: htmlToText(item.title),
    url: item.doi ?? item.primary_location?.landing_page_url ?? item.id,
    snippet: item.abstract_inverted_index,
    published: item.publication_date,
    extra: {
      authors: firstAuthors(item.authorships.map(({ author }) => author.display_name)),
      venue: item.primary_location?.source?.display_name,
      cited_by: item.cited_by_count,
      pdf: item.open_access?.oa_url,
    },
  })),
});

function searchOpenAlex(
  { text, limit, page, timeRange }: SourceQuery,
  config: Config,
  context: BackendContext,
): Promise<Hit[]> {
  const key = usableKey(config.quotaKeys.openalex, config);
  const url = withFields(API, {
    // These are wildcards and operators there, and it answers 400 to most uses of them.
    search: oneLine(text.replace(/[*?|!]/g, " ")),
    per_page: limit,
    page,
    select: FIELDS,
    filter: timeRange && `from_publication_date:${firstDayOf(timeRange, context.now())}`,
    api_key: key,
  });
  const reading = {
    label: OPENALEX.label,
    parse: (body: string) => parseJson(body, reply)?.results,
    refusal: (reply: Reply, now: number) => refusalIn(reply, now, key),
  };
  const request = { url, headers: { "user-agent": productAgent(config.contact) } };
  return within(openAlexLimits(key), context, (context) => ask(request, reading, context));
}

/** Papers of every field. OpenAlex ranks them better, and Crossref, which answers when it cannot, is more dependable. */
export function createOpenAlex(config: Config): Source {
  return withQueryRules(
    { maxLength: 500, sites: "filter" },
    {
      id: "openalex",
      label: OPENALEX.label,
      hosts: [new URL(API).host, "api.crossref.org"],
      idPrefix: "openalex",
      general: false,
      pages: true,
      filtersByTime: true,
      async search(query, context) {
        if (!wordsIn(query.text)) return skipped("the query has no words");
        let cause = "OpenAlex was too slow.";
        const openAlex: Mirror = (context) =>
          searchOpenAlex(query, config, context).then(
            (hits) => ({ hits }),
            (error: unknown) => {
              if (error instanceof Failure) cause = error.message;
              throw error;
            },
          );
        const crossref: Mirror = async (context) => ({
          hits: await searchCrossref(query, config, context),
          notes: [note("fromCrossref", cause)],
        });
        return firstToAnswer([openAlex, crossref], context, config.timeoutMs * TIME_SHARE);
      },
    },
  );
}
