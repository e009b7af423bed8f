import * as z from "zod";
import type { Config } from "../../config/config.js";
import { Failure } from "../../contract/failure.js";
import { productAgent } from "../../net/headers.js";
import type { SiteFilter } from "../../text/sites.js";
import { type Limits, MINUTE_MS, SECOND_MS } from "../../throttle/limits.js";
import { ask, type Reply, throttled, withFields } from "../common/ask.js";
import { hitList } from "../common/hits.js";
import { errorName, maybeText, parseJson } from "../common/json.js";
import { htmlToText } from "../common/markup.js";
import { oneSiteNotes, withQueryRules } from "../common/query.js";
import type { Hit, Source } from "../source.js";
import { DOMAINS } from "./addresses.js";

const LABEL = "Wikipedia";

/** The languages whose Wikipedia goes by another code. */
const EDITIONS: Record<string, string> = { nb: "no", fil: "tl", yue: "zh-yue", gsw: "als" };

const article = z.object({ title: z.string().min(1), snippet: maybeText, timestamp: maybeText });
const named = z.object({ code: errorName });
const apiError = z.union([
  z.object({ error: named }).transform(({ error }) => error.code),
  z.object({ errors: z.tuple([named], z.unknown()) }).transform(({ errors }) => errors[0].code),
]);

/** Escaped as Wikipedia escapes it, so that the address equals the one that web engines give. */
const pathOf = (title: string): string =>
  encodeURIComponent(title.replaceAll(" ", "_")).replace(/%(24|2C|2F|3A|3B|40)/g, decodeURIComponent);

function parseWikipedia(text: string, origin: string): Hit[] | undefined {
  const search = hitList(article, ({ title, snippet, timestamp }) => ({
    title,
    url: `${origin}/wiki/${pathOf(title)}`,
    snippet: htmlToText(snippet),
    published: timestamp,
  }));
  return parseJson(text, z.object({ query: z.object({ search }) }))?.query.search;
}

/** The API reports its errors under status 200. */
function refusal(reply: Reply, now: number): Failure | undefined {
  const code = reply.status === 200 ? parseJson(reply.text, apiError) : undefined;
  if (!code) return undefined;
  return /ratelimited|too-busy|maxlag/.test(code)
    ? throttled(LABEL, reply, now)
    : new Failure("http_error", `Wikipedia answered with the error ${code}.`);
}

/** A client that gives no contact counts as unidentified. */
function limitsOf(contact: string | undefined): Limits {
  // With one, the quota is 200 a minute.
  const quotas = contact ? [{ requests: 3, perMs: SECOND_MS }] : [{ requests: 10, perMs: MINUTE_MS }];
  return { id: "wikipedia", label: LABEL, quotas, raisedBy: contact ? undefined : "SEARCH_CONTACT" };
}

/** The hosts of the editions that the filter names, or else of the language's. That one comes first if it is among them. */
function editionsOf({ include }: SiteFilter, tag = "en"): string[] {
  const { language } = new Intl.Locale(tag);
  const own = EDITIONS[language] ?? language;
  const named = include.map(({ host }) => /^([a-z-]{2,})\.(?:m\.)?wikipedia\.org$/.exec(host)?.[1] ?? own);
  const codes = named.length === 0 || named.includes(own) ? [own, ...named] : named;
  return codes.map((code) => `${code}.wikipedia.org`);
}

export function createWikipedia({ contact, language }: Config): Source {
  return withQueryRules(
    // A leading ! means "without this word".
    { maxLength: 300, commands: /^!/, sites: DOMAINS },
    {
      id: "wikipedia",
      label: LABEL,
      hosts: editionsOf({ include: [], exclude: [] }, language),
      idPrefix: "wiki",
      general: false,
      limits: limitsOf(contact),
      pages: true,
      filtersByTime: false,
      filtersByLanguage: true,
      async search({ text, limit, page, language, filter }, context) {
        const [host = "", ...others] = editionsOf(filter, language);
        const origin = `https://${host}`;
        const url = withFields(`${origin}/w/api.php`, {
          action: "query",
          list: "search",
          format: "json",
          srsearch: text,
          srlimit: limit,
          sroffset: (page - 1) * limit,
          srprop: "snippet|timestamp",
        });
        const hits = await ask(
          { url, headers: { "user-agent": productAgent(contact) } },
          { label: LABEL, parse: (body) => parseWikipedia(body, origin), refusal },
          context,
        );
        return { hits, notes: oneSiteNotes(LABEL, host, others) };
      },
    },
  );
}
