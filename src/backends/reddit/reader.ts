import type { Config } from "../../config/config.js";
import type { Fetched, Site } from "../site.js";
import { createRedditApi } from "./api.js";

const HOST = /^(?:(?:www|old|new|np|m)\.)?reddit\.com$/;
/** The thread's id, and after its title the id of one comment, when the link is to that. */
const THREAD_PATH = /^(?:\/(?:r|u|user)\/[\w-]+)?\/comments\/([a-z\d]+)(?:\/[^/]*(?:\/([a-z\d]+))?)?\/?$/i;
const SHORT_PATH = /^\/([a-z\d]+)\/?$/i;
const MAX_COMMENTS = 200;

export function createReddit(config: Config): Site {
  const api = createRedditApi(config);
  return {
    label: "Reddit's API",
    // A 403 may be for one private subreddit.
    throttleStatuses: [429],
    idOf({ host, pathname }): string | undefined {
      if (host === "redd.it") return SHORT_PATH.exec(pathname)?.[1];
      return HOST.test(host) ? THREAD_PATH.exec(pathname)?.[1] : undefined;
    },
    async fetch(id, url, { network, signal, checked }): Promise<Fetched> {
      const comment = THREAD_PATH.exec(url.pathname)?.[2];
      const fields = { sort: "top", limit: MAX_COMMENTS, ...(comment && { comment }) };
      const reply = await api(`/comments/${id}`, fields, { network, signal, now: Date.now });
      return { site: "reddit", url: url.href, replies: [checked(reply)] };
    },
  };
}
