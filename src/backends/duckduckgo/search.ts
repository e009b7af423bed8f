import { acceptLanguage } from "../../net/headers.js";
import { type Limits, MINUTE_MS, SECOND_MS } from "../../throttle/limits.js";
import { ask, postForm } from "../common/ask.js";
import { firstToAnswer, type Mirror } from "../common/mirrors.js";
import { type QueryRules, withQueryRules } from "../common/query.js";
import { type BackendContext, within } from "../context.js";
import type { Source, SourceQuery, SourceReply } from "../source.js";
import { parseDuckDuckGoHtml, parseDuckDuckGoLite } from "./parse.js";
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

async function searchAt(
  { url, parse }: Endpoint,
  query: SourceQuery,
  context: BackendContext,
): Promise<SourceReply> {
  const { text, language, timeRange, cursor: { endpoint: _, ...form } = {} } = query;
  const start = query.cursor ? form : { b: url === HTML.url ? "" : undefined };
  const fields = { q: text, df: timeRange?.[0], ...start, kl: regionOf(language) };
  const headers = { accept: "text/html", "accept-language": acceptLanguage(language), referer: url };
  const { hits, next } = await ask(
    postForm({ url, headers }, fields, context),
    { label: LABEL, parse },
    context,
  );
  return { hits, cursor: next && { ...next, endpoint: url } };
}

async function search(query: SourceQuery, context: BackendContext): Promise<SourceReply> {
  const html: Mirror = (context) => within(HTML_LIMITS, context, (context) => searchAt(HTML, query, context));
  const lite: Mirror = (context) => searchAt(LITE, query, context);
  if (query.page === 1) return firstToAnswer([html, lite], context);
  // A later page needs the token in the Next form of the one before. Asking without it invites a block.
  if (!query.cursor) return { hits: [] };
  return query.cursor.endpoint === HTML.url ? html(context) : lite(context);
}

export function createDuckDuckGo(): Source {
  return withQueryRules(DUCKDUCKGO_RULES, {
    id: "duckduckgo",
    label: LABEL,
    hosts: [HTML, LITE].map(({ url }) => new URL(url).host),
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
