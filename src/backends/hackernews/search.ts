import * as z from "zod";
import { counted } from "../../text/clean.js";
import { onlySite, passes, type SiteFilter, termsOf } from "../../text/sites.js";
import { ask, withFields } from "../common/ask.js";
import { firstSecondOf } from "../common/dates.js";
import { isTopical } from "../common/filler.js";
import { hitList, webUrl } from "../common/hits.js";
import { line, maybe, maybeCount, maybeText, parseJson } from "../common/json.js";
import { htmlToText } from "../common/markup.js";
import { withQueryRules } from "../common/query.js";
import type { Hit, Source } from "../source.js";
import { API, HOST, LABEL, LIMITS } from "./api.js";

const discussionAt = (id: string): string => `https://${HOST}/item?id=${id}`;

const item = z
  .object({
    objectID: maybe(z.coerce.string().regex(/^\d+$/)),
    title: maybeText,
    story_title: maybeText,
    url: maybe(webUrl),
    story_text: maybeText,
    comment_text: maybeText,
    author: maybe(line),
    points: maybeCount,
    num_comments: maybeCount,
    created_at: maybeText,
  })
  .refine(({ title, story_title }) => title ?? story_title);

const reply = z.object({
  hits: hitList(item, (story) => ({
    title: story.title ?? story.story_title,
    url: story.url ?? (story.objectID && discussionAt(story.objectID)),
    // A story that is only a link has no text of its own.
    snippet:
      htmlToText(story.story_text ?? story.comment_text) ||
      `${counted(story.points ?? 0, "point")} and ${counted(story.num_comments ?? 0, "comment")} on Hacker News.`,
    published: story.created_at,
    otherText: [story.author, story.url].join(" "),
    extra: {
      points: story.points,
      comments: story.num_comments,
      hn_id: story.objectID,
      author: story.author,
    },
  })),
});

/** It requires every word. "Show HN" is how a kind of story is named, and so is no filler. */
function keywordsOf(text: string): string[] {
  const terms = termsOf(text.replace(/\?+$/, "") || text);
  const topical = terms.filter((term, index) => isTopical(term) || /^hn:?$/i.test(terms[index + 1] ?? ""));
  return topical.length > 0 ? topical : terms;
}

/** Whoever names Hacker News itself wants the discussions, also of the stories that link to other sites. */
function linkedWithin(hit: Hit, filter: SiteFilter): Hit {
  const id = hit.extra?.hn_id;
  return id && filter.include.length > 0 && !passes(hit.url, filter) && passes(discussionAt(id), filter)
    ? { ...hit, url: discussionAt(id) }
    : hit;
}

export function createHackerNews(): Source {
  return withQueryRules(
    // Algolia takes 512 bytes, and a character may be three.
    { maxLength: 170, sites: "filter" },
    {
      id: "hackernews",
      label: LABEL,
      hosts: [new URL(API).host],
      idPrefix: "hn",
      general: false,
      limits: LIMITS,
      pages: true,
      filtersByTime: true,
      async search({ text, filter, limit, page, timeRange }, context) {
        // A story's address is searched too, so naming the site finds the stories that link to it.
        const linked = onlySite(filter)?.host;
        const keywords = keywordsOf(text);
        const url = withFields(`${API}/search`, {
          query: [...keywords, ...(linked && linked !== HOST ? [linked] : [])].join(" "),
          tags: "story",
          hitsPerPage: limit,
          page: page - 1,
          numericFilters: timeRange && `created_at_i>${firstSecondOf(timeRange, context.now())}`,
        });
        const { hits } = await ask(
          { url },
          { label: LABEL, parse: (body) => parseJson(body, reply) },
          context,
        );
        // A search for a site alone has its name for a word, which a discussion does not show.
        const required = keywords.filter((word) => !word.startsWith("-") && word !== linked).join(" ");
        return { hits: hits.map((hit) => linkedWithin(hit, filter)), keywords: required };
      },
    },
  );
}
