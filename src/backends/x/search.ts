import type { Element } from "domhandler";
import type { Config, OwnServer } from "../../config/config.js";
import type { ResultExtra } from "../../contract/generated/types.js";
import { SECOND_MS } from "../../throttle/limits.js";
import { ask, missingSetting, withFields } from "../common/ask.js";
import { firstDayOf } from "../common/dates.js";
import { checkHits, type Found, pageOf } from "../common/hits.js";
import { attributeOf, parseWholePage, selectAll, selectOne, textOf } from "../common/markup.js";
import { firstToAnswer, type Mirror } from "../common/mirrors.js";
import { withQueryRules } from "../common/query.js";
import type { BackendContext } from "../context.js";
import type { Hit, Source, SourceQuery, SourceReply } from "../source.js";
import { DOMAINS } from "./addresses.js";

const LABEL = "Nitter";
const POST_PATH = /\/(\w+)\/status\/\d+/;
/** Nitter pages by cursor, so a late page costs a request for each timeline before it. */
const MAX_TIMELINES = 5;
/** The part of a search's time within which every instance has been asked, if none answers. */
const TIME_SHARE = 0.6;

interface Timeline {
  hits: Hit[];
  cursor: string | undefined;
}

function readPost(item: Element, via: string): Found | undefined {
  const link = attributeOf("a.tweet-link", "href", item) ?? attributeOf(".tweet-date a", "href", item);
  const [path, name] = POST_PATH.exec(link ?? "") ?? [];
  const content = selectOne(".tweet-content", item);
  if (!path || !content) return undefined;
  const text = textOf(content);
  // As in "Aug 20, 2023 · 7:57 PM UTC".
  const posted = Date.parse(attributeOf(".tweet-date a", "title", item)?.replace("·", "") ?? "");
  return {
    title: text || `A post by @${name}`,
    url: `https://x.com${path}`,
    snippet: text,
    published: posted / 1000,
    extra: { author: `@${name}`, via },
  };
}

function parseNitter(html: string, via: string): Timeline | undefined {
  const page = parseWholePage(html);
  const items = page && selectAll(".timeline-item:not(.show-more, .unavailable)", page);
  const hits = items && checkHits(items.map((item) => readPost(item, via)));
  if (!hits || (hits.length === 0 && !selectOne(".timeline-none, .timeline-end", page))) return undefined;
  const more = selectAll(".show-more a", page).at(-1)?.attribs.href;
  return { hits, cursor: new URLSearchParams(more?.split("?")[1]).get("cursor") ?? undefined };
}

async function searchAt(
  { base, authorization }: OwnServer,
  query: SourceQuery,
  context: BackendContext,
): Promise<SourceReply> {
  const since = query.timeRange && firstDayOf(query.timeRange, context.now());
  const request = {
    ownServer: true,
    headers: { accept: "text/html", "accept-language": "en" },
    credentials: authorization ? { authorization } : undefined,
  };
  const parse = (html: string): Timeline | undefined => parseNitter(html, new URL(base).host);
  const hits: Hit[] = [];
  let cursor: string | undefined;
  for (let read = 0; read < MAX_TIMELINES; read++) {
    const url = withFields(`${base}/search`, { f: "tweets", q: query.text, since, cursor });
    const timeline = await ask({ ...request, url }, { label: LABEL, parse }, context);
    hits.push(...timeline.hits);
    cursor = timeline.cursor;
    if (!cursor || query.page === 1 || hits.length >= query.page * query.limit)
      return { hits: pageOf(hits, query) };
  }
  return { hits: pageOf(hits, query), notes: [`Only Nitter's first ${hits.length} posts can be paged.`] };
}

function describe({ url }: Hit): ResultExtra {
  const name = POST_PATH.exec(new URL(url).pathname)?.[1];
  return name && name !== "i" && name !== "web" ? { author: `@${name}` } : {};
}

export function createX({ nitterInstances: instances, timeoutMs }: Config): Source {
  const missingSetup =
    instances.length === 0 ? missingSetting("Searching X directly", "X_NITTER_INSTANCE") : undefined;
  return withQueryRules(
    { maxLength: 500, sites: DOMAINS },
    {
      id: "x",
      label: "X",
      idPrefix: "x",
      general: false,
      limits: { id: "x", label: LABEL, quotas: [{ requests: 3, perMs: SECOND_MS }] },
      pages: true,
      filtersByTime: true,
      missingSetup,
      standIn: { domain: "x.com", describe },
      async search(query, context) {
        if (missingSetup) throw missingSetup;
        const mirrors = instances.map(
          (instance): Mirror =>
            (context) =>
              searchAt(instance, query, context),
        );
        return firstToAnswer(mirrors, context, (timeoutMs * TIME_SHARE) / instances.length);
      },
    },
  );
}
