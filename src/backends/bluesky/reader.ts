import { Failure } from "../../contract/failure.js";
import { SECOND_MS } from "../../throttle/limits.js";
import { download, type Reply, withFields } from "../common/ask.js";
import { pageFor } from "../common/page.js";
import type { Fetched, SiteRoute } from "../site.js";

const LABEL = "Bluesky";
const NO_POST = "Bluesky has no such post.";
const POST_PATH = /^\/profile\/([\w.:-]+)\/post\/([\w.:~-]+)\/?$/;
/** The most levels of replies that it is reported to give. */
const DEPTH = 10;
const EARLIER_POSTS = 20;

function idOf({ host, pathname }: URL): string | undefined {
  const [, author, post] = POST_PATH.exec(pathname.replace(/%3A/gi, ":")) ?? [];
  return /^(?:www\.)?bsky\.app$/.test(host) && post ? `at://${author}/app.bsky.feed.post/${post}` : undefined;
}

const refusal = ({ status, text }: Reply): Failure | undefined =>
  status === 400 && /"error"\s*:\s*"NotFound"/.test(text)
    ? new Failure("http_error", NO_POST, { status: 404 })
    : undefined;

export const blueskyReaders: SiteRoute[] = [
  {
    label: "Bluesky's API",
    limits: { id: "bluesky", label: LABEL, quotas: [{ requests: 10, perMs: SECOND_MS }] },
    idOf,
    isFinal: ({ code, message }) => code === "unauthorized" || message === NO_POST,
    lack: "Replies, pictures and quoted posts are missing.",
    async fetch(uri, url, context): Promise<Fetched> {
      const fields = { uri, depth: DEPTH, parentHeight: EARLIER_POSTS };
      const request = {
        url: withFields("https://public.api.bsky.app/xrpc/app.bsky.feed.getPostThread", fields),
      };
      return {
        site: "bluesky",
        url: url.href,
        replies: [await download(request, { label: LABEL, refusal }, context)],
      };
    },
  },
  {
    label: "Bluesky's page",
    reads: "page",
    idOf,
    fetch: (_id, url, context) => pageFor("blueskyPage", url.href, context),
  },
];
