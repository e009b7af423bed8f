import { LRUCache } from "lru-cache";
import type { Config } from "../../config/config.js";
import { acceptLanguage } from "../../net/headers.js";
import { type Limits, MINUTE_MS, SECOND_MS } from "../../throttle/limits.js";
import { ask, type Fields, postForm } from "../common/ask.js";
import { firstToAnswer, type Mirror } from "../common/mirrors.js";
import { type QueryRules, withQueryRules } from "../common/query.js";
import { type BackendContext, within } from "../context.js";
import type { Source, SourceQuery, SourceReply } from "../source.js";
import { type DuckDuckGoPage, parseDuckDuckGoHtml, parseDuckDuckGoLite } from "./parse.js";
import { regionOf } from "./regions.js";

const LABEL = "DuckDuckGo";
const HTML = { url: "https://html.duckduckgo.com/html/", parse: parseDuckDuckGoHtml };
const LITE = { url: "https://lite.duckduckgo.com/lite/", parse: parseDuckDuckGoLite };
type Endpoint = typeof HTML;

/** `!bang`, `bang!` and `\word` all redirect to another site. */
export const DUCKDUCKGO_RULES: QueryRules = { maxLength: 499, commands: /^[!\\]|!$/ };

/** It publishes no rate, and ten in ten minutes is what it is reported to bear. Two at once let Lite follow HTML. */
const LIMITS: Limits = {
  id: "duckduckgo",
  label: LABEL,
  quotas: [
    { requests: 2, perMs: 2 * SECOND_MS },
    { requests: 10, perMs: 10 * MINUTE_MS },
  ],
};
/** When Lite answers after HTML has refused, the search sees no refusal, so HTML has a rest of its own. */
const HTML_LIMITS: Limits = { id: "duckduckgo-html", label: LABEL, quotas: [] };

const LATER_PAGE_HITS = 15;
const MAX_NEXT_FORMS = 200;

export function createDuckDuckGo({ cacheSeconds }: Config): Source {
  // A later page needs the token in the first page's Next form, and asking without it invites a block.
  const nextForms = new LRUCache<string, Record<string, string>>({
    max: MAX_NEXT_FORMS,
    ttl: cacheSeconds * 1000,
  });

  function submit(
    { url, parse }: Endpoint,
    fields: Fields,
    { language }: SourceQuery,
    context: BackendContext,
  ): Promise<DuckDuckGoPage> {
    const headers = { accept: "text/html", "accept-language": acceptLanguage(language), referer: url };
    return ask(postForm({ url, headers }, fields, context), { label: LABEL, parse }, context);
  }

  async function searchAt(
    endpoint: Endpoint,
    query: SourceQuery,
    context: BackendContext,
  ): Promise<SourceReply> {
    const fields = { q: query.text, kl: regionOf(query.language), df: query.timeRange?.[0] };
    const key = JSON.stringify([context.caller, endpoint.url, fields]);
    let next = query.page > 1 ? nextForms.get(key) : undefined;
    if (!next) {
      const first = await submit(
        endpoint,
        { ...fields, b: endpoint === HTML ? "" : undefined },
        query,
        context,
      );
      if (first.next && cacheSeconds > 0) nextForms.set(key, first.next);
      if (query.page === 1) return { hits: first.hits };
      if (!first.next) return { hits: [] };
      next = first.next;
    }
    const skipped = (query.page - 2) * LATER_PAGE_HITS;
    const offsets = { s: Number(next.s) + skipped, dc: Number(next.dc ?? next.s) + skipped };
    return {
      hits: (await submit(endpoint, { ...fields, ...next, ...offsets, kl: fields.kl }, query, context)).hits,
    };
  }

  function search(query: SourceQuery, context: BackendContext): Promise<SourceReply> {
    const html: Mirror = (context) =>
      within(HTML_LIMITS, context, (context) => searchAt(HTML, query, context));
    return firstToAnswer([html, (context) => searchAt(LITE, query, context)], context);
  }

  return withQueryRules(DUCKDUCKGO_RULES, {
    id: "duckduckgo",
    label: LABEL,
    idPrefix: "ddg-web",
    general: true,
    limits: LIMITS,
    pages: true,
    filtersByTime: true,
    filtersByLanguage: true,
    filtersBySite: true,
    search,
  });
}
