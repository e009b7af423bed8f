import type { Fetched, Site } from "../site.js";

export const hackerNews: Site = {
  label: "The Hacker News API",
  throttleStatuses: [403, 429],
  idOf: ({ host, pathname, search }) =>
    host + pathname === "news.ycombinator.com/item" ? /[?&]id=(\d+)(?:&|$)/.exec(search)?.[1] : undefined,
  async fetch(id, url, { get }): Promise<Fetched> {
    return {
      site: "hackernews",
      url: url.href,
      replies: [await get(`https://hn.algolia.com/api/v1/items/${id}`)],
    };
  },
};
