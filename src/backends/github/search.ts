import * as z from "zod";
import type { Config } from "../../config/config.js";
import { Failure } from "../../contract/failure.js";
import { note } from "../../notes/notes.js";
import { MINUTE_MS } from "../../throttle/limits.js";
import { ask, type Reply, usableKey, withFields } from "../common/ask.js";
import { firstDayOf } from "../common/dates.js";
import { type Found, hitList } from "../common/hits.js";
import { line, maybe, maybeCount, maybeText, parseJson } from "../common/json.js";
import { withQueryRules } from "../common/query.js";
import type { Source, SourceReply } from "../source.js";
import { API, clientRefusal, LABEL, requestFor } from "./api.js";

const ASKS_FOR_ISSUES = /(^|\s)(is|type):(issue|pr|pull-request)(\s|$)/i;

const repository = z
  .object({
    full_name: z.string(),
    html_url: z.string(),
    description: maybeText,
    stargazers_count: maybeCount,
    language: maybe(line),
    pushed_at: maybeText,
  })
  .transform(
    (item): Found => ({
      title: item.full_name,
      url: item.html_url,
      snippet: item.description,
      published: item.pushed_at,
      extra: { stars: item.stargazers_count, language: item.language },
    }),
  );

const issue = z
  .object({
    title: z.string(),
    html_url: z.string(),
    body: maybeText,
    comments: maybeCount,
    created_at: maybeText,
  })
  .transform(
    (item): Found => ({
      title: item.title,
      url: item.html_url,
      snippet: item.body,
      published: item.created_at,
      extra: { comments: item.comments },
    }),
  );

const reply = z.object({
  items: hitList(z.union([repository, issue]), (found) => found),
  incomplete_results: maybe(z.boolean()),
});

function parseGitHub(text: string): SourceReply | undefined {
  const parsed = parseJson(text, reply);
  if (!parsed?.incomplete_results) return parsed && { hits: parsed.items };
  if (parsed.items.length === 0)
    throw new Failure("timeout", "GitHub ran out of time before it found anything.");
  return { hits: parsed.items, notes: [note("incompleteSearch")] };
}

function refusal(reply: Reply, now: number): Failure | undefined {
  if (reply.status !== 422) return clientRefusal(reply, now);
  return new Failure("invalid_input", "GitHub rejected the query or the page.", {
    nextStep: "Check the qualifiers, use at most five of AND, OR and NOT, and stay within 1,000 results.",
  });
}

/** Searches repositories, or issues and pull requests when the query says `is:issue` or `is:pr`. */
export function createGitHub(config: Config): Source {
  const token = usableKey(config.githubToken, config);
  return withQueryRules(
    { maxLength: 256, sites: ["github.com"] },
    {
      id: "github",
      label: LABEL,
      hosts: [new URL(API).host],
      idPrefix: "github",
      general: false,
      limits: {
        id: "github",
        label: LABEL,
        quotas: [{ requests: token ? 30 : 10, perMs: MINUTE_MS }],
        concurrency: 1,
        raisedBy: config.githubToken ? undefined : "GITHUB_TOKEN",
      },
      pages: true,
      filtersByTime: true,
      search({ text, limit, page, timeRange }, context) {
        const [kind, dateField] = ASKS_FOR_ISSUES.test(text)
          ? ["issues", "created"]
          : ["repositories", "pushed"];
        const q = timeRange ? `${text} ${dateField}:>=${firstDayOf(timeRange, context.now())}` : text;
        const url = withFields(`${API}/search/${kind}`, { q, per_page: limit, page });
        return ask(requestFor(url, token), { label: LABEL, parse: parseGitHub, refusal }, context);
      },
    },
  );
}
