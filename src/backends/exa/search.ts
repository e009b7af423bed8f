import type { Config } from "../../config/config.js";
import { NAME } from "../../config/package.js";
import { Failure } from "../../contract/failure.js";
import type { SiteFilter } from "../../text/sites.js";
import { excludedHosts, hostsOf } from "../../text/sites.js";
import { DAY_MS, SECOND_MS } from "../../throttle/limits.js";
import { ask, type Reply, throttled, withFields } from "../common/ask.js";
import { firstDayOf } from "../common/dates.js";
import { type Keyless, keyHeader, keylessLimits, keylessRefusal, keyRefusal } from "../common/keyless.js";
import { withQueryRules } from "../common/query.js";
import { parseToolReply, toolCall } from "../common/tool-call.js";
import type { BackendContext } from "../context.js";
import type { Source, SourceQuery, SourceReply } from "../source.js";
import { parseExa } from "./parse.js";

const EXA: Keyless = { id: "exa", label: "Exa", setting: "EXA_API_KEY" };
const API = "https://mcp.exa.ai/mcp";
const PLAIN_TOOL = "web_search_exa";
/** It has the filters and answers in JSON, but less is known of it. */
const ADVANCED_TOOL = "web_search_advanced_exa";
const SNIPPET_CHARS = 400;
/** This form of the limit comes from a pool that all keyless callers share, and soon clears. */
const SHARED_POOL_REST_MS = 30 * SECOND_MS;

type Query = SourceQuery & { filter: SiteFilter };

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

function advancedArguments({ filter, timeRange }: Query, now: number): object {
  return {
    includeDomains: hostsOf(filter.include),
    excludeDomains: excludedHosts(filter),
    startPublishedDate: timeRange && firstDayOf(timeRange, now),
    enableHighlights: true,
    highlightsMaxCharacters: SNIPPET_CHARS,
    // Without it, whole pages come.
    textMaxCharacters: SNIPPET_CHARS,
  };
}

export function createExa({ quotaKeys: { exa: key } }: Config): Source {
  async function search(query: Query, context: BackendContext, isAdvanced: boolean): Promise<SourceReply> {
    const { text, limit } = query;
    const request = toolCall(
      {
        url: isAdvanced ? withFields(API, { tools: ADVANCED_TOOL }) : API,
        headers: { "x-exa-source": NAME },
        credentials: keyHeader("x-api-key", key),
      },
      isAdvanced ? ADVANCED_TOOL : PLAIN_TOOL,
      {
        query: text,
        numResults: limit,
        ...(isAdvanced ? advancedArguments(query, context.now()) : { objective: text }),
      },
    );
    const parse = (body: string): ReturnType<typeof parseExa> => parseExa(parseToolReply(body)?.text ?? "");
    const { hits, isExact } = await ask(
      request,
      { label: EXA.label, parse, refusal: (reply, now) => refusalIn(reply, now, key) },
      context,
    );
    if (isExact || hits.length <= limit) return { hits };
    // Page text is not escaped, so a page can imitate a whole block. That shows as more hits than were asked for.
    if (!isAdvanced) return search(query, context, true);
    return {
      hits: hits.slice(0, 1),
      notes: ["A page imitated Exa's list of hits, so only the first hit was kept."],
    };
  }

  return withQueryRules(
    { sites: "filter" },
    {
      id: "exa",
      label: EXA.label,
      idPrefix: "exa",
      general: true,
      // Unpublished. These are the defaults in its server's code.
      limits: keylessLimits(EXA, key, { requests: 2, perMs: SECOND_MS }, { requests: 50, perMs: DAY_MS }),
      pages: false,
      filtersByTime: true,
      filtersBySite: true,
      search: (query, context) =>
        search(
          query,
          context,
          Boolean(query.timeRange || hostsOf(query.filter.include) || excludedHosts(query.filter)),
        ),
    },
  );
}
