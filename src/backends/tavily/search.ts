import * as z from "zod";
import type { Config } from "../../config/config.js";
import type { Failure } from "../../contract/failure.js";
import { excludedHosts, hostsOf } from "../../text/sites.js";
import { SECOND_MS } from "../../throttle/limits.js";
import { ask, postJson, type Reply } from "../common/ask.js";
import { hitList } from "../common/hits.js";
import { maybeText, parseJson } from "../common/json.js";
import { type Keyless, keyHeader, keylessLimits, keylessRefusal } from "../common/keyless.js";
import { htmlToText } from "../common/markup.js";
import { withQueryRules } from "../common/query.js";
import type { Hit, Source } from "../source.js";

const TAVILY: Keyless = { id: "tavily", label: "Tavily", setting: "TAVILY_API_KEY" };
const MAX_HITS = 20;
/** Its statuses for a plan's limit and for a spending limit. */
const OUT_OF_CREDIT = [432, 433];
/** Its content is plain text or HTML. A closing tag tells the two apart, where `vector<int>` would not. */
const CLOSING_TAG = /<\/[a-z][a-z\d]*>/;

const reply = z.object({
  results: hitList(
    z.object({ url: z.string(), title: maybeText, content: maybeText, published_date: maybeText }),
    ({ url, title, content = "", published_date }) => ({
      url,
      title,
      snippet: (CLOSING_TAG.test(content) ? htmlToText(content) : content).replaceAll("[...]", "…"),
      published: published_date,
    }),
  ),
});

const capReached = z.object({ error: z.object({ code: z.string().regex(/cap_reached|rate_limit/) }) });

function refusalIn(reply: Reply, now: number, key: string | undefined): Failure | undefined {
  const isSpent = OUT_OF_CREDIT.includes(reply.status) || parseJson(reply.text, capReached);
  return keylessRefusal(TAVILY, key, isSpent ? { ...reply, status: 429 } : reply, now);
}

export function createTavily({ quotaKeys: { tavily: key } }: Config): Source {
  return withQueryRules(
    { maxLength: 400, sites: "filter" },
    {
      id: "tavily",
      label: TAVILY.label,
      hosts: ["api.tavily.com"],
      keepsQueries: true,
      idPrefix: "tavily",
      general: true,
      // Its daily and monthly caps are unpublished, and its refusal states the wait.
      limits: keylessLimits(TAVILY, key, { requests: 2, perMs: SECOND_MS }),
      pages: false,
      filtersByTime: true,
      filtersBySite: true,
      async search({ text, filter, limit, timeRange }, context) {
        const request = postJson(
          {
            url: "https://api.tavily.com/search",
            headers: key ? {} : { "x-tavily-access-mode": "keyless" },
            credentials: keyHeader("authorization", key, "Bearer "),
          },
          {
            query: text,
            max_results: Math.min(limit, MAX_HITS),
            time_range: timeRange,
            include_domains: hostsOf(filter.include),
            exclude_domains: excludedHosts(filter),
            include_published_date: true,
          },
        );
        const parse = (body: string): Hit[] | undefined => parseJson(body, reply)?.results;
        return {
          hits: await ask(
            request,
            { label: TAVILY.label, parse, refusal: (reply, now) => refusalIn(reply, now, key) },
            context,
          ),
        };
      },
    },
  );
}
