import * as z from "zod";
import { NAME } from "../../config/package.js";
import { ask, postJson } from "../common/ask.js";
import { firstDayOf } from "../common/dates.js";
import { hitList } from "../common/hits.js";
import { maybe, maybeText, parseJson } from "../common/json.js";
import { withQueryRules } from "../common/query.js";
import type { Source } from "../source.js";

const LABEL = "Keenable";

const result = z.object({
  title: maybeText,
  url: z.string(),
  description: maybeText,
  snippet: maybeText,
  published_at: maybe(z.union([z.string(), z.number()])),
});

const reply = z
  .object({
    results: hitList(result, ({ title, url, description, snippet, published_at }) => ({
      title,
      url,
      snippet: snippet || description,
      published: published_at,
    })),
  })
  .transform(({ results }) => ({ hits: results }));

export function createKeenable(): Source {
  return withQueryRules(
    { sites: "filter" },
    {
      id: "keenable",
      label: LABEL,
      idPrefix: "keenable",
      general: true,
      // Half of its 10 a second. Its 1,000 an hour is left to its 429, so that a fallback never queues for minutes.
      pacing: { requests: 5, perMs: 1000 },
      pages: false,
      filtersByTime: true,
      search({ text, sites, timeRange }, context) {
        const request = postJson(
          { url: "https://api.keenable.ai/v1/search/public", headers: { "x-keenable-title": NAME } },
          {
            query: text,
            site: sites.length === 1 ? sites[0]?.host : undefined,
            published_after: timeRange && firstDayOf(timeRange, context.now()),
          },
        );
        return ask(request, { label: LABEL, parse: (body) => parseJson(body, reply) }, context);
      },
    },
  );
}
