import * as z from "zod";
import { Failure } from "../../contract/failure.js";
import { ask, type Reply, throttled, withFields } from "../common/ask.js";
import { firstSecondOf } from "../common/dates.js";
import { hitList } from "../common/hits.js";
import { errorName, line, maybe, maybeCount, maybeText, parseJson, someOf } from "../common/json.js";
import { htmlToText } from "../common/markup.js";
import { withQueryRules } from "../common/query.js";
import type { Source, SourceReply } from "../source.js";

const LABEL = "Stack Exchange";
const DEFAULT_SITE = "stackoverflow";
const DOMAINS = [
  "stackoverflow.com",
  "stackexchange.com",
  "serverfault.com",
  "superuser.com",
  "askubuntu.com",
  "mathoverflow.net",
];

const question = z.object({
  title: z.string(),
  link: z.string(),
  body: maybeText,
  score: maybeCount,
  answer_count: maybeCount,
  is_answered: maybe(z.boolean()),
  tags: someOf(line),
  creation_date: maybeCount,
});

const reply = z.object({
  items: hitList(question, (item) => ({
    title: htmlToText(item.title),
    url: item.link,
    snippet: htmlToText(item.body),
    published: item.creation_date,
    extra: { score: item.score, answers: item.answer_count, answered: item.is_answered, tags: item.tags },
  })),
  backoff: maybeCount,
});

function parseStackExchange(text: string): SourceReply | undefined {
  const parsed = parseJson(text, reply);
  return parsed && { hits: parsed.items, ...(parsed.backoff && { restMs: parsed.backoff * 1000 }) };
}

/** Every error comes under status 400, throttling too, with the wait in its message. */
function refusal(reply: Reply, now: number): Failure | undefined {
  const error = parseJson(reply.text, z.object({ error_name: errorName, error_message: maybeText }));
  if (!error) return undefined;
  if (error.error_name !== "throttle_violation") {
    return new Failure("http_error", `Stack Exchange answered with the error ${error.error_name}.`);
  }
  const seconds = /\b(\d{1,6}) seconds/.exec(error.error_message ?? "")?.[1];
  return throttled(LABEL, reply, now, seconds ? Number(seconds) * 1000 : undefined);
}

/** Searches Stack Overflow, or the site of the network that `site:` names. */
export function createStackExchange(): Source {
  return withQueryRules(
    { maxLength: 240, sites: DOMAINS },
    {
      id: "stackexchange",
      label: LABEL,
      idPrefix: "stackexchange",
      general: false,
      // Its quota of 300 a day is left to its own refusal, which states the wait.
      pacing: { requests: 2, perMs: 1000 },
      pages: true,
      filtersByTime: true,
      search({ text, sites, limit, page, timeRange }, context) {
        // The API takes a site's domain as well as its short name. stackexchange.com itself holds no questions.
        const named = sites.find(({ host }) => host.includes(".") && host !== "stackexchange.com")?.host;
        const url = withFields("https://api.stackexchange.com/2.3/search/advanced", {
          site: named ?? DEFAULT_SITE,
          q: text,
          sort: "relevance",
          order: "desc",
          pagesize: limit,
          page,
          fromdate: timeRange && firstSecondOf(timeRange, context.now()),
          filter: "withbody",
        });
        return ask({ url }, { label: LABEL, parse: parseStackExchange, refusal }, context);
      },
    },
  );
}
