import * as z from "zod";
import type { Config } from "../../config/config.js";
import { Failure } from "../../contract/failure.js";
import { note } from "../../notes/notes.js";
import { stripInvisible } from "../../text/clean.js";
import { allOf, excludedHosts, hostsOf, type SiteFilter, splitSites, termsOf } from "../../text/sites.js";
import { SECOND_MS } from "../../throttle/limits.js";
import { ask, badCredentials, missingSetting, postJson, type Reply } from "../common/ask.js";
import { checkHits, webUrl } from "../common/hits.js";
import { errorName, maybe, maybeCount, maybeText, parseJson, someOf } from "../common/json.js";
import type { Source, SourceReply } from "../source.js";

const LABEL = "Perplexity";
const SETTING = "PERPLEXITY_API_KEY";
const MAX_DOMAINS = 20;
const CITATION_MARK = /\[(?:web:)?(\d{1,4})\]/g;

const page = z.object({
  id: maybeCount,
  title: maybeText,
  url: webUrl,
  snippet: maybeText,
  date: maybeText,
});

const reply = z.object({
  status: maybeText,
  output: z.array(
    z.object({
      type: z.string(),
      results: z.array(maybe(page)).catch([]),
      content: someOf(z.object({ text: z.string() })),
    }),
  ),
});

/** The cited pages come first, and the first hit carries the answer. */
function parsePerplexity(text: string): SourceReply | undefined {
  const { status, output = [] } = parseJson(text, reply) ?? {};
  const found = output.flatMap(({ type, results }) => (type === "search_results" ? results : []));
  const pages = found.flatMap((page, index) => (page ? { ...page, id: page.id ?? index + 1 } : []));
  const written = output.flatMap(({ type, content }) => (type === "message" ? content : []));
  if (written.length + found.length === 0 || (found.length > 0 && pages.length === 0)) return undefined;

  // The marks name ids. They are rewritten to count into the citations, in case a page was skipped.
  const places = new Map(pages.map(({ id }, index) => [id, index + 1]));
  const cited = new Set<number>();
  const answer = stripInvisible(written.map((part) => part.text).join("\n\n")).replace(
    CITATION_MARK,
    (mark, id) => {
      const place = places.get(Number(id));
      if (place) cited.add(Number(id));
      // A mark for a skipped page would point at another. One past all the pages is no mark, as in `list[40]`.
      return place ? `[${place}]` : Number(id) >= 1 && Number(id) <= found.length ? "[?]" : mark;
    },
  );
  const notes = status === "incomplete" ? [note("incompleteAnswer")] : [];
  if (pages.length === 0) {
    return {
      hits: [],
      answers: [{ text: answer }],
      notes: [...notes, note("uncitedAnswer")],
    };
  }
  const extra = { answer, citations: pages.map(({ url }) => url) };
  const hits = checkHits(
    pages
      .toSorted((first, second) => Number(cited.has(second.id)) - Number(cited.has(first.id)))
      .map(({ title, url, snippet, date }, index) => ({
        title,
        url,
        snippet,
        published: date,
        extra: index === 0 ? extra : undefined,
      })),
  );
  return hits && { hits, notes };
}

function refusal({ status, text }: Reply): Failure | undefined {
  const type = parseJson(text, z.object({ error: z.object({ type: errorName }) }))?.error.type;
  if (status === 402 || type === "insufficient_quota") {
    return new Failure("unauthorized", "The Perplexity account has no credit left.", {
      nextStep: "Add credit, or use another source.",
    });
  }
  if (status === 401) return badCredentials(LABEL, SETTING);
  if (status === 403 && type) return new Failure("blocked", `Perplexity refused the request (${type}).`);
  const hasFailed = parseJson(text, z.object({ status: z.enum(["failed", "cancelled"]) }));
  return hasFailed && new Failure("http_error", "Perplexity could not finish its answer.");
}

/** It takes a short list of domains to keep or of domains to leave out, and not both. */
function domainFilter(filter: SiteFilter): string[] | undefined {
  const domains = hostsOf(filter.include) ?? excludedHosts(filter)?.map((host) => `-${host}`);
  return domains && domains.length <= MAX_DOMAINS ? domains : undefined;
}

export function createPerplexity({ perplexityKey: key }: Config): Source {
  const missingSetup = key ? undefined : missingSetting(LABEL, SETTING);
  return {
    id: "perplexity",
    label: LABEL,
    hosts: ["api.perplexity.ai"],
    writesAnswer: true,
    idPrefix: "perplexity",
    general: true,
    paid: true,
    limits: { id: "perplexity", label: LABEL, quotas: [{ requests: 1, perMs: SECOND_MS }] },
    timeoutMs: 30_000,
    pages: false,
    filtersByTime: true,
    filtersByLanguage: true,
    missingSetup,
    async search({ text, timeRange, language, filter }, context): Promise<SourceReply> {
      if (missingSetup) throw missingSetup;
      // Its model may or may not heed a `site:` in the question.
      const sites = allOf(filter ?? {}, splitSites(termsOf(text))) ?? filter;
      const domains = sites && domainFilter(sites);
      const request = postJson(
        { url: "https://api.perplexity.ai/v1/agent", credentials: { authorization: `Bearer ${key}` } },
        {
          input: text,
          effort: "fast",
          language_preference: language && new Intl.Locale(language).language,
          tools:
            timeRange || domains
              ? [
                  {
                    type: "web_search",
                    filters: { search_recency_filter: timeRange, search_domain_filter: domains },
                  },
                ]
              : undefined,
        },
      );
      return ask(request, { label: LABEL, parse: parsePerplexity, refusal }, context);
    },
  };
}
