import { LRUCache } from "lru-cache";
import type { Config } from "../../config/config.js";
import { toFailure } from "../../contract/failure.js";
import { browserHeaders } from "../../net/headers.js";
import { ask, type Fields, postForm } from "../common/ask.js";
import { firstToAnswer, type Mirror } from "../common/mirrors.js";
import { type QueryRules, withQueryRules } from "../common/query.js";
import type { Source, SourceContext, SourceQuery, SourceReply } from "../source.js";
import { type DuckDuckGoPage, parseDuckDuckGoHtml, parseDuckDuckGoLite } from "./parse.js";

const LABEL = "DuckDuckGo";
const HTML = { url: "https://html.duckduckgo.com/html/", parse: parseDuckDuckGoHtml };
const LITE = { url: "https://lite.duckduckgo.com/lite/", parse: parseDuckDuckGoLite };
type Endpoint = typeof HTML;

/** `!bang`, `bang!` and `\word` all redirect to another site. */
export const DUCKDUCKGO_RULES: QueryRules = { maxLength: 499, commands: /^[!\\]|!$/ };

/** The part of a search's time that a silent HTML endpoint has before Lite is asked too. */
const HTML_TIME_SHARE = 0.4;
/** When Lite answers after a bot wall on HTML, the search sees no refusal, so HTML is rested here. */
const HTML_REST_MS = 600_000;
const LATER_PAGE_HITS = 15;
const MAX_NEXT_FORMS = 200;

/** DuckDuckGo writes the country first, and has its own names for a few. */
const ODD_REGIONS: Record<string, string> = {
  "gb-en": "uk-en",
  "jp-ja": "jp-jp",
  "kr-ko": "kr-kr",
  "no-nb": "no-no",
  "si-sl": "sl-sl",
  "tw-zh": "tw-tzh",
  "hk-zh": "hk-tzh",
  "eg-ar": "xa-ar",
  "sa-ar": "xa-ar",
};

function regionOf(tag: string | undefined): string {
  if (!tag || tag === "en") return "wt-wt";
  const { language, region = "wt" } = new Intl.Locale(tag).maximize();
  const name = `${region.toLowerCase()}-${language}`;
  return ODD_REGIONS[name] ?? name;
}

export function createDuckDuckGo({ language, timeoutMs, cacheSeconds }: Config): Source {
  // A later page needs the token in the first page's Next form, and asking without it invites a block.
  const nextForms = new LRUCache<string, Record<string, string>>({
    max: MAX_NEXT_FORMS,
    ttl: cacheSeconds * 1000,
  });

  let htmlRestsUntil = 0;

  function submit({ url, parse }: Endpoint, fields: Fields, context: SourceContext): Promise<DuckDuckGoPage> {
    const headers = { ...browserHeaders(language), referer: url, "sec-fetch-site": "same-origin" };
    return ask(postForm({ url, headers }, fields, context), { label: LABEL, parse }, context);
  }

  async function searchAt(
    endpoint: Endpoint,
    query: SourceQuery,
    context: SourceContext,
  ): Promise<SourceReply> {
    const fields = { q: query.text, kl: regionOf(language), df: query.timeRange?.[0] };
    const key = JSON.stringify([context.caller, endpoint.url, fields]);
    let next = query.page > 1 ? nextForms.get(key) : undefined;
    if (!next) {
      const first = await submit(endpoint, { ...fields, b: endpoint === HTML ? "" : undefined }, context);
      if (first.next && cacheSeconds > 0) nextForms.set(key, first.next);
      if (query.page === 1) return { hits: first.hits };
      if (!first.next) return { hits: [] };
      next = first.next;
    }
    const skipped = (query.page - 2) * LATER_PAGE_HITS;
    const offsets = { s: Number(next.s) + skipped, dc: Number(next.dc ?? next.s) + skipped };
    return { hits: (await submit(endpoint, { ...fields, ...next, ...offsets }, context)).hits };
  }

  async function search(query: SourceQuery, context: SourceContext): Promise<SourceReply> {
    let isHtmlWalled = false;
    const html: Mirror = (context) =>
      searchAt(HTML, query, context).catch((error: unknown) => {
        isHtmlWalled = toFailure(error).botWall;
        throw error;
      });
    const lite: Mirror = (context) => searchAt(LITE, query, context);
    const mirrors = context.now() < htmlRestsUntil ? [lite] : [html, lite];
    const reply = await firstToAnswer(mirrors, timeoutMs * HTML_TIME_SHARE, context);
    if (isHtmlWalled) htmlRestsUntil = context.now() + HTML_REST_MS;
    return reply;
  }

  return withQueryRules(DUCKDUCKGO_RULES, {
    id: "duckduckgo",
    label: LABEL,
    idPrefix: "ddg-web",
    general: true,
    // It publishes no rate. This lets one search try both endpoints without a wait.
    pacing: { requests: 2, perMs: 2000 },
    pages: true,
    filtersByTime: true,
    search,
  });
}
