import * as z from "zod";
import { Failure } from "../../contract/failure.js";
import type { ResultExtra } from "../../contract/generated/types.js";
import { note } from "../../notes/notes.js";
import { onlySite } from "../../text/sites.js";
import { type Reply, readReply } from "../common/ask.js";
import { hitList } from "../common/hits.js";
import { line, maybe, maybeCount, maybeText, parseJson } from "../common/json.js";
import { withQueryRules } from "../common/query.js";
import type { Hit, Source } from "../source.js";
import { DOMAINS } from "./addresses.js";
import { createRedditApi, LIMITS, REDDIT, type RedditParts } from "./api.js";

const MAX_LISTING_POSTS = 100;

const post = z.object({
  data: z.object({
    title: z.string(),
    permalink: z.string().startsWith("/"),
    selftext: maybeText,
    subreddit: maybe(line),
    author: maybe(line),
    score: maybeCount,
    num_comments: maybeCount,
    created_utc: maybe(z.number()),
  }),
});

const children = hitList(post, ({ data }) => {
  const permalink = `https://www.reddit.com${data.permalink}`;
  return {
    title: data.title,
    url: permalink,
    snippet: data.selftext,
    published: data.created_utc,
    extra: {
      subreddit: data.subreddit && `r/${data.subreddit}`,
      score: data.score,
      comments: data.num_comments,
      permalink,
      author: data.author,
    },
  };
});

const listing = z.object({ data: z.object({ children }) });
const parse = (text: string): Hit[] | undefined => parseJson(text, listing)?.data.children;

function refusal({ url, headers }: Reply): Failure | undefined {
  const wantsLogin = [url, headers.location].some((address) =>
    /^(https:\/\/[\w.]+)?\/login\b/.test(address ?? ""),
  );
  return wantsLogin ? new Failure("blocked", "Reddit asked for a login.") : undefined;
}

function describe({ url }: Hit): ResultExtra {
  const subreddit = /^\/(r\/\w+)/.exec(new URL(url).pathname)?.[1];
  return { ...(subreddit && { subreddit }), permalink: url };
}

export function createReddit(parts: RedditParts): Source {
  const get = createRedditApi(parts);
  return withQueryRules(
    // Of its 512 characters, some are kept for the subreddit.
    { maxLength: 480, sites: DOMAINS },
    {
      id: "reddit",
      label: REDDIT,
      hosts: [parts.config.reddit && !parts.config.relay ? "oauth.reddit.com" : "www.reddit.com"],
      idPrefix: "reddit",
      general: false,
      limits: LIMITS,
      pages: true,
      filtersByTime: true,
      standIn: { domain: "reddit.com", describe },
      async search(query, context) {
        if ((query.page - 1) * query.limit >= MAX_LISTING_POSTS) {
          return { hits: [], notes: [note("lastRedditPost", MAX_LISTING_POSTS)] };
        }
        // Everything up to the page is asked for, and the search passes over the posts that it has.
        const limit = Math.min(query.page * query.limit, MAX_LISTING_POSTS);
        const subreddit = /^\/r\/(\w+)/.exec(onlySite(query.filter)?.path ?? "")?.[1];
        const q = subreddit ? `subreddit:${subreddit} ${query.text}` : query.text;
        const fields = { q, sort: "relevance", t: query.timeRange ?? "all", limit };
        const response = await get("/search", fields, context, "/r/all/search");
        return { hits: readReply(response, { label: REDDIT, parse, refusal }, context.now()) };
      },
    },
  );
}
