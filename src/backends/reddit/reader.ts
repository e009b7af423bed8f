import { Failure } from "../../contract/failure.js";
import { serviceHost } from "../../text/url-key.js";
import { accepted, type Reply } from "../common/ask.js";
import type { Fetched, SiteRoute } from "../site.js";
import { addresses, threadAt } from "./addresses.js";
import { createRedditApi, LIMITS, REDDIT, type RedditParts } from "./api.js";

const SHORT_PATH = /^\/([a-z\d]+)\/?$/i;
const MAX_COMMENTS = 200;

/** The API's own 403 is about one private subreddit, and is no reason to rest. Its wall is a web page. */
function refusal({ status, text }: Reply): Failure | undefined {
  return status === 403 && text.startsWith("{")
    ? new Failure("unauthorized", "The thread is private.")
    : undefined;
}

export function createRedditReader(parts: RedditParts): SiteRoute {
  const api = createRedditApi(parts);
  return {
    label: "Reddit's API",
    limits: LIMITS,
    lack: "Comments may be missing.",
    idOf(url): string | undefined {
      if (url.host === "redd.it") return SHORT_PATH.exec(url.pathname)?.[1];
      return serviceHost(addresses, url) && threadAt(url.pathname).thread;
    },
    async fetch(id, url, context): Promise<Fetched> {
      const { comment } = threadAt(url.pathname);
      const reply = await api(`/comments/${id}`, { sort: "top", limit: MAX_COMMENTS, comment }, context);
      return {
        site: "reddit",
        url: url.href,
        replies: [accepted(reply, { label: REDDIT, refusal }, context.now())],
      };
    },
  };
}
