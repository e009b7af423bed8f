import * as z from "zod";
import { SECOND_MS } from "../../throttle/limits.js";
import { ask, withFields } from "../common/ask.js";
import { checkHits, type Found } from "../common/hits.js";
import { maybe, maybeText, parseJson } from "../common/json.js";
import { parseMarkup, selectOne, textOf } from "../common/markup.js";
import { withQueryRules } from "../common/query.js";
import type { Hit, Source } from "../source.js";
import { DUCKDUCKGO_RULES } from "./search.js";

const LABEL = "DuckDuckGo's answer API";

const topic = z
  .object({ FirstURL: z.string(), Text: z.string(), Result: maybeText })
  .transform(({ FirstURL: url, Text: text, Result: html = "" }): Found => {
    // Text runs the name and the description together. Only the link in Result shows where the name ends.
    const name = textOf(selectOne("a", parseMarkup(html)));
    const rest = text.startsWith(name) ? text.slice(name.length).replace(/^\s*- /, "") : text;
    return { title: name || text, url, snippet: rest };
  });

const group = z.object({ Topics: z.array(maybe(topic)) }).transform(({ Topics }) => Topics);

const reply = z.object({
  Heading: maybeText,
  AbstractText: maybeText,
  AbstractURL: maybeText,
  Results: z.array(maybe(topic)).catch([]),
  RelatedTopics: z.array(maybe(z.union([topic, group]))).nullish(),
});

function parseInstantAnswer(text: string): Hit[] | undefined {
  const answer = parseJson(text, reply);
  if (!answer || (answer.AbstractText === undefined && !answer.RelatedTopics)) return undefined;
  const { Heading: title, AbstractText: snippet, AbstractURL: url } = answer;
  return checkHits([
    ...(snippet ? [{ title, url, snippet }] : []),
    ...answer.Results,
    ...(answer.RelatedTopics ?? []).flat(),
  ]);
}

/** DuckDuckGo's instant answers. They cover encyclopedia topics, and are empty for most other queries. */
export function createWeb(): Source {
  return withQueryRules(
    { ...DUCKDUCKGO_RULES, sites: ["duckduckgo.com"] },
    {
      id: "web",
      label: LABEL,
      hosts: ["api.duckduckgo.com"],
      idPrefix: "ddg-api",
      general: false,
      limits: { id: "web", label: LABEL, quotas: [{ requests: 2, perMs: SECOND_MS }] },
      pages: false,
      filtersByTime: false,
      async search({ text }, context) {
        const url = withFields("https://api.duckduckgo.com/", {
          q: text,
          format: "json",
          no_html: 1,
          no_redirect: 1,
        });
        return { hits: await ask({ url }, { label: LABEL, parse: parseInstantAnswer }, context) };
      },
    },
  );
}
