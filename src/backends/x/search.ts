import type { Element } from "domhandler";
import type { Config, OwnServer } from "../../config/config.js";
import type { ResultExtra } from "../../contract/generated/types.js";
import { SECOND_MS } from "../../throttle/limits.js";
import { ask, missingSetting, withFields } from "../common/ask.js";
import { firstDayOf } from "../common/dates.js";
import { checkHits, type Found } from "../common/hits.js";
import { attributeOf, parseWholePage, selectAll, selectOne, textOf } from "../common/markup.js";
import { firstToAnswer, type Mirror } from "../common/mirrors.js";
import { withQueryRules } from "../common/query.js";
import type { BackendContext } from "../context.js";
import type { Hit, Source, SourceQuery, SourceReply } from "../source.js";
import { DOMAINS } from "./addresses.js";

const LABEL = "Nitter";
const POST_PATH = /\/(\w+)\/status\/\d+/;
/** The part of a search's time within which every instance has been asked, if none answers. */
const TIME_SHARE = 0.6;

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

function parseNitter(html: string, via: string): SourceReply | undefined {
  const page = parseWholePage(html);
  const items = page && selectAll(".timeline-item:not(.show-more, .unavailable)", page);
  const hits = items && checkHits(items.map((item) => readPost(item, via)));
  if (!hits || (hits.length === 0 && !selectOne(".timeline-none, .timeline-end", page))) return undefined;
  const more = selectAll(".show-more a", page).at(-1)?.attribs.href;
  const cursor = new URLSearchParams(more?.split("?")[1]).get("cursor");
  return cursor ? { hits, cursor: { cursor } } : { hits };
}

function searchAt(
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
  const parse = (html: string): SourceReply | undefined => parseNitter(html, new URL(base).host);
  const url = withFields(`${base}/search`, { f: "tweets", q: query.text, since, ...query.cursor });
  return ask({ ...request, url }, { label: LABEL, parse }, context);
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
      hosts: instances.map(({ base }) => new URL(base).host),
      idPrefix: "x",
      general: false,
      limits: { id: "x", label: LABEL, quotas: [{ requests: 3, perMs: SECOND_MS }] },
      pages: true,
      filtersByTime: true,
      missingSetup,
      standIn: { domain: "x.com", describe },
      async search(query, context) {
        if (missingSetup) throw missingSetup;
        if (query.page > 1 && !query.cursor) return { hits: [] };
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
