import * as z from "zod";
import type { Config } from "../../config/config.js";
import { Failure } from "../../contract/failure.js";
import { productAgent } from "../../net/headers.js";
import { ask, type Reply, throttled, withFields } from "../common/ask.js";
import { hitList } from "../common/hits.js";
import { errorName, maybeText, parseJson } from "../common/json.js";
import { htmlToText } from "../common/markup.js";
import { withQueryRules } from "../common/query.js";
import type { Hit, Source } from "../source.js";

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

export function createWikipedia({ language: tag = "en", contact }: Config): Source {
  const { language } = new Intl.Locale(tag);
  const origin = `https://${EDITIONS[language] ?? language}.wikipedia.org`;
  return withQueryRules(
    // A leading ! means "without this word".
    { maxLength: 300, commands: /^!/, sites: ["wikipedia.org"] },
    {
      id: "wikipedia",
      label: LABEL,
      idPrefix: "wiki",
      general: false,
      // 200 a minute, for a client that names itself.
      pacing: { requests: 3, perMs: 1000 },
      pages: true,
      filtersByTime: false,
      async search({ text, limit, page }, context) {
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
        return { hits };
      },
    },
  );
}
