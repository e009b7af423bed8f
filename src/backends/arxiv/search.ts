import type { Element } from "domhandler";
import type { Config } from "../../config/config.js";
import { Failure } from "../../contract/failure.js";
import type { TimeRange } from "../../contract/generated/types.js";
import { children, field, parseXml, textIn } from "../../extract/xml.js";
import { productAgent } from "../../net/headers.js";
import { isWallReply } from "../../net/walls.js";
import { oneLine } from "../../text/clean.js";
import { ask, type Reply, throttled, withFields } from "../common/ask.js";
import { isoDate, startOf } from "../common/dates.js";
import { checkHits, type Found, isWebUrl } from "../common/hits.js";
import { withQueryRules } from "../common/query.js";
import { type Hit, type Source, skipped } from "../source.js";
import { toArxivQuery } from "./query.js";

const LABEL = "arXiv";
const SHOWN_AUTHORS = 3;

function readEntry(entry: Element): Found | undefined {
  const text = (name: string): string => textIn(field(entry, name));
  const link = (name: string, value: string): string | undefined =>
    children(entry, "link").find(({ attribs }) => attribs[name] === value)?.attribs.href;
  if (!text("title")) return undefined;
  const authors = children(entry, "author").map((author) => oneLine(textIn(field(author, "name"))));
  const pdf = link("title", "pdf");
  return {
    title: text("title"),
    url: link("rel", "alternate") ?? text("id"),
    snippet: text("summary"),
    published: text("published"),
    extra: {
      authors: authors.slice(0, SHOWN_AUTHORS).join(", "),
      published: isoDate(text("published"))?.slice(0, 10),
      pdf: isWebUrl(pdf) ? pdf : undefined,
    },
  };
}

function parseArxiv(xml: string): Hit[] | undefined {
  if (!xml.includes("</feed>")) return undefined;
  const [feed] = children(parseXml(xml), "feed");
  const entries = children(feed, "entry");
  if (entries.length > 0) return checkHits(entries.map(readEntry));
  // It now and then sends a feed with no entries although its own count says that there are some.
  const countOf = (name: string): number =>
    Number(new RegExp(`:${name}\\b[^<>]{0,200}>(\\d+)<`).exec(xml)?.[1] ?? 0);
  return countOf("totalResults") <= countOf("startIndex") ? [] : undefined;
}

function refusal(reply: Reply, now: number): Failure | undefined {
  const { status, text } = reply;
  // It throttles with 406 and 503 as well as with 429.
  if (
    text.trim().startsWith("Rate exceeded") ||
    ((status === 406 || status === 503) && !isWallReply(reply, text))
  ) {
    return throttled(LABEL, reply, now);
  }
  if (!/<id>https?:\/\/arxiv\.org\/api\/errors/.test(text)) return undefined;
  return new Failure("http_error", "arXiv rejected the query.", { nextStep: "Ask again in plain words." });
}

function within(query: string, range: TimeRange, now: number): string {
  const stamp = (date: Date): string => date.toISOString().replace(/\D/g, "").slice(0, 12);
  return `(${query}) AND submittedDate:[${stamp(startOf(range, now))} TO ${stamp(new Date(now))}]`;
}

export function createArxiv({ contact }: Config): Source {
  return withQueryRules(
    { maxLength: 300, sites: ["arxiv.org"] },
    {
      id: "arxiv",
      label: LABEL,
      idPrefix: "arxiv",
      general: false,
      pacing: { requests: 1, perMs: 3000, concurrency: 1 },
      pages: true,
      filtersByTime: true,
      async search({ text, limit, page, timeRange }, context) {
        const query = toArxivQuery(text);
        if (!query) return skipped(LABEL, "the query has no words");
        const { fields, isCut } = query;
        if (timeRange && fields.search_query) {
          fields.search_query = within(fields.search_query, timeRange, context.now());
        }
        const url = withFields("https://export.arxiv.org/api/query", {
          ...fields,
          start: (page - 1) * limit,
          max_results: limit,
          sortBy: "relevance",
        });
        const headers = { accept: "application/atom+xml, */*;q=0.5", "user-agent": productAgent(contact) };
        const hits = await ask({ url, headers }, { label: LABEL, parse: parseArxiv, refusal }, context);
        return { hits, notes: isCut ? ["arXiv was asked for the first keywords of the query only."] : [] };
      },
    },
  );
}
