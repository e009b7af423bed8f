import type { Config } from "../../config/config.js";
import { NAME } from "../../config/package.js";
import { Failure } from "../../contract/failure.js";
import { excludedHosts, hostsOf } from "../../text/sites.js";
import { DAY_MS, SECOND_MS } from "../../throttle/limits.js";
import { ask, type Reply, throttled, withFields } from "../common/ask.js";
import { firstDayOf } from "../common/dates.js";
import { type Keyless, keyHeader, keylessLimits, keylessRefusal, keyRefusal } from "../common/keyless.js";
import { withQueryRules } from "../common/query.js";
import { parseToolReply, toolCall } from "../common/tool-call.js";
import type { Hit, Source } from "../source.js";
import { parseExa } from "./parse.js";

const EXA: Keyless = { id: "exa", label: "Exa", setting: "EXA_API_KEY" };
const API = "https://mcp.exa.ai/mcp";
/** It answers in JSON. The plain tool's reply is text in which a page can write a hit of its own. */
const TOOL = "web_search_advanced_exa";
const SNIPPET_CHARS = 400;
/** This form of the limit comes from a pool that all keyless callers share, and soon clears. */
const SHARED_POOL_REST_MS = 30 * SECOND_MS;

function refusalIn(reply: Reply, now: number, key: string | undefined): Failure | undefined {
  const resetMs = Number(reply.headers["x-ratelimit-reset"]) - now;
  if (reply.status === 429 && resetMs > 0) return throttled(EXA.label, reply, now, resetMs);
  const { text = "", isError, meta } = (reply.status === 200 && parseToolReply(reply.text)) || {};
  if (meta?.["ai.exa/rateLimited"]) return throttled(EXA.label, reply, now, SHARED_POOL_REST_MS);
  // Only at the start: further on, these words would be a page's.
  if (/^You've hit Exa's/.test(text) || (isError && /rate limit|error \((429|402)\)/i.test(text)))
    return throttled(EXA.label, reply, now);
  if (isError && /error \(401\)/.test(text)) return keyRefusal(EXA, key);
  return isError
    ? new Failure("http_error", "Exa answered with an error.")
    : keylessRefusal(EXA, key, reply, now);
}

export function createExa({ quotaKeys: { exa: key } }: Config): Source {
  return withQueryRules(
    { sites: "filter" },
    {
      id: "exa",
      label: EXA.label,
      hosts: [new URL(API).host],
      keepsQueries: true,
      idPrefix: "exa",
      general: true,
      // Unpublished. These are the defaults in its server's code.
      limits: keylessLimits(EXA, key, { requests: 2, perMs: SECOND_MS }, { requests: 50, perMs: DAY_MS }),
      pages: false,
      filtersByTime: true,
      filtersBySite: true,
      refusedSites: ["reddit.com", "x.com"],
      async search({ text, limit, filter, timeRange }, context) {
        const request = toolCall(
          {
            url: withFields(API, { tools: TOOL }),
            headers: { "x-exa-source": NAME },
            credentials: keyHeader("x-api-key", key),
          },
          TOOL,
          {
            query: text,
            numResults: limit,
            includeDomains: hostsOf(filter.include),
            excludeDomains: excludedHosts(filter),
            startPublishedDate: timeRange && firstDayOf(timeRange, context.now()),
            enableHighlights: true,
            highlightsMaxCharacters: SNIPPET_CHARS,
            // Without it, whole pages come.
            textMaxCharacters: SNIPPET_CHARS,
          },
        );
        const parse = (body: string): Hit[] | undefined => parseExa(parseToolReply(body)?.text ?? "");
        const refusal = (reply: Reply, now: number): Failure | undefined => refusalIn(reply, now, key);
        return { hits: await ask(request, { label: EXA.label, parse, refusal }, context) };
      },
    },
  );
}
