import * as z from "zod";
import type { Config } from "../../config/config.js";
import { Failure } from "../../contract/failure.js";
import { hostsOf } from "../../text/sites.js";
import { MINUTE_MS, SECOND_MS } from "../../throttle/limits.js";
import { ask, type Reply, throttled } from "../common/ask.js";
import { hitList } from "../common/hits.js";
import { maybeText, parseJson, someOf } from "../common/json.js";
import { type Keyless, keyHeader, keylessLimits, keylessRefusal } from "../common/keyless.js";
import { withQueryRules } from "../common/query.js";
import { parseToolReply, toolCall } from "../common/tool-call.js";
import type { Hit, Source } from "../source.js";

const PARALLEL: Keyless = { id: "parallel", label: "Parallel", setting: "PARALLEL_API_KEY" };
const API = "https://search.parallel.ai/mcp";
/** Its allowance is unpublished. It is reported to refuse after 10 to 25 quick calls, and to recover within this time. */
const WINDOW_MS = 4 * MINUTE_MS;

const results = z.object({
  results: hitList(
    z.object({ url: z.string(), title: maybeText, publish_date: maybeText, excerpts: someOf(z.string()) }),
    ({ url, title, publish_date, excerpts }) => ({
      url,
      title,
      published: publish_date,
      snippet: excerpts.join(" … "),
    }),
  ),
});

function parseParallel(body: string): Hit[] | undefined {
  const { structured, text = "" } = parseToolReply(body) ?? {};
  return (results.safeParse(structured).data ?? parseJson(text, results))?.results;
}

function refusalIn(reply: Reply, now: number, key: string | undefined): Failure | undefined {
  const { text = "", isError } = parseToolReply(reply.text) ?? {};
  const isLimited = /^You've hit the free-tier/.test(text) || (isError && /rate limit/i.test(text));
  if (isLimited || reply.status === 429) return throttled(PARALLEL.label, reply, now, WINDOW_MS);
  if (isError && reply.status === 200) return new Failure("http_error", "Parallel answered with an error.");
  return keylessRefusal(PARALLEL, key, reply, now);
}

export function createParallel({ quotaKeys: { parallel: key } }: Config): Source {
  return withQueryRules(
    { sites: "filter" },
    {
      id: "parallel",
      label: PARALLEL.label,
      hosts: [new URL(API).host],
      keepsQueries: true,
      idPrefix: "parallel",
      general: true,
      limits: keylessLimits(
        PARALLEL,
        key,
        { requests: 5, perMs: SECOND_MS },
        { requests: 10, perMs: WINDOW_MS },
      ),
      pages: false,
      filtersByTime: false,
      async search({ text, filter }, context) {
        // It has no filters, but reads its objective as a sentence. No session id is sent, as that would link the queries.
        const hosts = hostsOf(filter.include);
        const objective = hosts ? `${text} (only pages on ${hosts.join(", ")})` : text;
        const request = toolCall({ url: API, credentials: keyHeader("x-api-key", key) }, "web_search", {
          objective,
          search_queries: [text],
        });
        const refusal = (reply: Reply, now: number): Failure | undefined => refusalIn(reply, now, key);
        return {
          hits: await ask(request, { label: PARALLEL.label, parse: parseParallel, refusal }, context),
        };
      },
    },
  );
}
