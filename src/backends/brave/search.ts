import { decodeHTMLStrict } from "entities";
import * as z from "zod";
import type { Config } from "../../config/config.js";
import type { Failure } from "../../contract/failure.js";
import { note } from "../../notes/notes.js";
import { SECOND_MS } from "../../throttle/limits.js";
import { ask, badCredentials, missingSetting, type Reply, withFields } from "../common/ask.js";
import { hitList } from "../common/hits.js";
import { maybe, maybeText, parseJson } from "../common/json.js";
import { withQueryRules } from "../common/query.js";
import type { Hit, Source } from "../source.js";

const LABEL = "Brave";
const SETTING = "BRAVE_API_KEY";
const LAST_PAGE = 10;
const MAX_HITS = 20;

/** Any other value of search_lang fails the whole request. */
const LANGUAGES =
  `ar bg bn ca cs da de en en-gb es et eu fi fr gl gu he hi hr hu is it jp kn ko lt lv ml mr ms nb nl pa
  pl pt-br pt-pt ro ru sk sl sr sv ta te th tr uk vi zh-hans zh-hant`.split(/\s+/);

function languageOf(tag: string): string | undefined {
  const { language, script, region } = new Intl.Locale(tag).maximize();
  return [`${language}-${script}`, `${language}-${region}`, language === "ja" ? "jp" : language]
    .map((name) => name.toLowerCase())
    .find((name) => LANGUAGES.includes(name));
}

/** Its text has entities and highlights, but is not HTML: any other angle bracket is the page's own. */
const plain = (text = ""): string => decodeHTMLStrict(text.replace(/<\/?strong>/g, ""));

const results = hitList(
  z.object({ title: maybeText, url: z.string(), description: maybeText, page_age: maybeText }),
  (hit) => ({
    title: plain(hit.title),
    url: hit.url,
    snippet: plain(hit.description),
    published: hit.page_age,
  }),
);

/** `web` is absent when nothing was found. */
const reply = z.union([
  z.object({ web: z.object({ results }) }).transform(({ web }) => web.results),
  z
    .object({
      type: z.literal("search").optional(),
      query: maybe(z.object({})),
      web: z.null().optional(),
      mixed: z
        .object({ main: z.array(z.object({ type: z.string().refine((type) => type !== "web") })) })
        .nullish(),
    })
    .refine(({ type, query }) => type ?? query)
    .transform((): Hit[] => []),
]);

function refusal({ status, text }: Reply): Failure | undefined {
  const isBadKey = status === 401 || (status === 422 && text.includes("SUBSCRIPTION_TOKEN_INVALID"));
  return isBadKey ? badCredentials(LABEL, SETTING) : undefined;
}

export function createBrave({ braveKey: key }: Config): Source {
  return withQueryRules(
    { maxLength: 400, maxWords: 50, commands: /^!/ },
    {
      id: "brave",
      label: LABEL,
      hosts: ["api.search.brave.com"],
      idPrefix: "brave",
      general: true,
      paid: true,
      // The rate of its smallest plan.
      limits: { id: "brave", label: LABEL, quotas: [{ requests: 1, perMs: SECOND_MS }] },
      pages: true,
      filtersByTime: true,
      filtersByLanguage: true,
      filtersBySite: true,
      missingSetup: key ? undefined : missingSetting(LABEL, SETTING),
      async search({ text, limit, page, timeRange, language }, context) {
        if (!key) throw missingSetting(LABEL, SETTING);
        if (page > LAST_PAGE) return { hits: [], notes: [note("lastBravePage", LAST_PAGE)] };
        const url = withFields("https://api.search.brave.com/res/v1/web/search", {
          q: text,
          count: Math.min(limit, MAX_HITS),
          // It counts pages, and not hits.
          offset: page - 1,
          freshness: timeRange && `p${timeRange[0]}`,
          search_lang: language && languageOf(language),
          text_decorations: "false",
        });
        const request = { url, credentials: { "x-subscription-token": key } };
        return {
          hits: await ask(
            request,
            { label: LABEL, parse: (body) => parseJson(body, reply), refusal },
            context,
          ),
        };
      },
    },
  );
}
