import * as z from "zod";
import type { Config } from "../../config/config.js";
import { NAME } from "../../config/package.js";
import type { Failure } from "../../contract/failure.js";
import { excludedHosts, hostsOf, isWithin } from "../../text/sites.js";
import { HOUR_MS, SECOND_MS } from "../../throttle/limits.js";
import { ask, postJson, type Reply } from "../common/ask.js";
import { firstDayOf } from "../common/dates.js";
import { hitList } from "../common/hits.js";
import { maybe, maybeText, parseJson } from "../common/json.js";
import { type Keyless, keyHeader, keylessLimits, keylessRefusal } from "../common/keyless.js";
import { withQueryRules } from "../common/query.js";
import type { Source } from "../source.js";

const KEENABLE: Keyless = { id: "keenable", label: "Keenable", setting: "KEENABLE_API_KEY" };
const API = "https://api.keenable.ai/v1/search";
const MAX_HITS = 50;
/** Its default is kilobytes for each hit. */
const SNIPPET_CHARS = 400;
/** Answers that it generates, whose addresses expire. */
const OWN_CARDS = /^https?:\/\/cards\.keenable\.ai\//i;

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
  .transform(({ results }) => ({ hits: results.filter(({ url }) => !OWN_CARDS.test(url)) }));

export function createKeenable({ quotaKeys: { keenable: key } }: Config): Source {
  return withQueryRules(
    { sites: "filter" },
    {
      id: "keenable",
      label: KEENABLE.label,
      hosts: [new URL(API).host],
      keepsQueries: true,
      idPrefix: "keenable",
      general: true,
      limits: keylessLimits(
        KEENABLE,
        key,
        { requests: 10, perMs: SECOND_MS },
        { requests: 1000, perMs: HOUR_MS },
      ),
      pages: false,
      filtersByTime: true,
      filtersBySite: true,
      search({ text, filter, limit, timeRange }, context) {
        // It takes one domain. For several, or for paths, the hits are filtered here, so as many as it gives are asked for.
        const hosts = hostsOf(filter.include);
        const site = hosts?.find((domain) => hosts.every((host) => isWithin(host, domain)));
        const isFilteredHere = filter.include.length > 1 || Boolean(filter.include[0]?.path);
        const request = postJson(
          {
            url: key ? API : `${API}/public`,
            headers: { "x-keenable-title": NAME },
            credentials: keyHeader("x-api-key", key),
          },
          {
            query: text,
            max_results: isFilteredHere ? MAX_HITS : Math.min(limit, MAX_HITS),
            snippet_max_length: SNIPPET_CHARS,
            site,
            exclude_domains: excludedHosts(filter),
            published_after: timeRange && firstDayOf(timeRange, context.now()),
          },
        );
        const refusal = (reply: Reply, now: number): Failure | undefined =>
          keylessRefusal(KEENABLE, key, reply, now);
        return ask(
          request,
          { label: KEENABLE.label, parse: (body) => parseJson(body, reply), refusal },
          context,
        );
      },
    },
  );
}
