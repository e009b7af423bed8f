import * as z from "zod";
import type { Config } from "../../config/config.js";
import { readReply } from "../common/ask.js";
import { firstSecondOf } from "../common/dates.js";
import { hitList } from "../common/hits.js";
import { line, maybe, maybeCount, maybeText, parseJson, someOf } from "../common/json.js";
import { htmlToText } from "../common/markup.js";
import { oneSiteNotes, withQueryRules } from "../common/query.js";
import type { Hit, Source } from "../source.js";
import { addresses, DOMAINS } from "./addresses.js";
import { callApi, LABEL, limitsOf, refusal } from "./api.js";

const DEFAULT_SITE = "stackoverflow";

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
});

/** Searches Stack Overflow, or the site of the network that `site:` names. */
export function createStackExchange(config: Config): Source {
  return withQueryRules(
    { maxLength: 240, sites: DOMAINS },
    {
      id: "stackexchange",
      label: LABEL,
      hosts: ["api.stackexchange.com"],
      idPrefix: "stackexchange",
      general: false,
      limits: limitsOf(config),
      pages: true,
      filtersByTime: true,
      async search({ text, filter, limit, page, timeRange }, context) {
        // The API takes a site's domain as well as its short name.
        const named = filter.include.flatMap(({ host }) => addresses.hostOf(host) ?? []);
        const [site = DEFAULT_SITE] = named;
        const fields = {
          site,
          q: text,
          sort: "relevance",
          order: "desc",
          pagesize: limit,
          page,
          fromdate: timeRange && firstSecondOf(timeRange, context.now()),
        };
        const response = await callApi("/search/advanced", fields, config, context);
        const parse = (text: string): Hit[] | undefined => parseJson(text, reply)?.items;
        const hits = readReply(response, { label: LABEL, parse, refusal }, context.now());
        return { hits, notes: oneSiteNotes(LABEL, site, named) };
      },
    },
  );
}
