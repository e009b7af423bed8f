import type { Element } from "domhandler";
import type { Config } from "../../config/config.js";
import type { TimeRange } from "../../contract/generated/types.js";
import { children, field, parseXml, textIn } from "../../extract/xml.js";
import { note } from "../../notes/notes.js";
import { ask } from "../common/ask.js";
import { isoDate, startOf } from "../common/dates.js";
import { checkHits, type Found, isWebUrl } from "../common/hits.js";
import { firstAuthors } from "../common/papers.js";
import { withQueryRules } from "../common/query.js";
import { type Hit, type Source, skipped } from "../source.js";
import { DOMAINS } from "./addresses.js";
import { LABEL, LIMITS, refusal, requestFor } from "./api.js";
import { toArxivQuery } from "./query.js";

function readEntry(entry: Element): Found | undefined {
  const text = (name: string): string => textIn(field(entry, name));
  const link = (name: string, value: string): string | undefined =>
    children(entry, "link").find(({ attribs }) => attribs[name] === value)?.attribs.href;
  if (!text("title")) return undefined;
  const authors = children(entry, "author").map((author) => textIn(field(author, "name")));
  const pdf = link("title", "pdf");
  return {
    title: text("title"),
    url: link("rel", "alternate") ?? text("id"),
    snippet: text("summary"),
    published: text("published"),
    otherText: [
      ...children(entry, "category").map(({ attribs }) => attribs.term),
      ...authors,
      text("arxiv:comment"),
      text("arxiv:journal_ref"),
      text("arxiv:doi"),
    ].join(" "),
    extra: {
      authors: firstAuthors(authors),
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

function submittedIn(query: string, range: TimeRange, now: number): string {
  const stamp = (date: Date): string => date.toISOString().replace(/\D/g, "").slice(0, 12);
  return `(${query}) AND submittedDate:[${stamp(startOf(range, now))} TO ${stamp(new Date(now))}]`;
}

export function createArxiv(config: Config): Source {
  return withQueryRules(
    { maxLength: 300, sites: DOMAINS },
    {
      id: "arxiv",
      label: LABEL,
      hosts: ["export.arxiv.org"],
      idPrefix: "arxiv",
      general: false,
      limits: LIMITS,
      pages: true,
      filtersByTime: true,
      async search({ text, limit, page, timeRange }, context) {
        const query = toArxivQuery(text);
        if (!query) return skipped("the query has no words");
        const { fields, isCut, keywords } = query;
        if (timeRange && fields.search_query) {
          fields.search_query = submittedIn(fields.search_query, timeRange, context.now());
        }
        const paging = { start: (page - 1) * limit, max_results: limit, sortBy: "relevance" };
        const request = requestFor({ ...fields, ...paging }, config);
        const hits = await ask(request, { label: LABEL, parse: parseArxiv, refusal }, context);
        return {
          hits,
          keywords,
          notes: isCut ? [note("firstKeywords")] : [],
        };
      },
    },
  );
}
