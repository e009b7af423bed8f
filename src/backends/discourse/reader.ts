import { createHash } from "node:crypto";
import { Failure } from "../../contract/failure.js";
import type { RawDocument } from "../../extract/document.js";
import type { NetResponse } from "../../net/network.js";
import { bodyText } from "../../text/body-text.js";
import { type Limits, SECOND_MS } from "../../throttle/limits.js";
import { download } from "../common/ask.js";
import type { Fetched, SiteRoute } from "../site.js";
import { POSTS_PER_PAGE, topicAt } from "./addresses.js";
import { parseTopic } from "./topic.js";

const LABEL = "The forum";
const HEAD_BYTES = 64 * 1024;
const GENERATOR = /<meta name="generator" content="Discourse\b/;

const isDiscourse = ({ body }: RawDocument): boolean =>
  GENERATOR.test(Buffer.from(body.subarray(0, HEAD_BYTES)).toString("latin1"));

/**
 * Half of what a forum allows by default. Anyone can run one, so they share 256 ids: the throttle then keeps a bounded
 * number of queues, one forum's refusal seldom rests another, and no host's name reaches the log.
 */
const limitsOf = ({ host }: URL): Limits => ({
  id: `discourse-${createHash("sha256").update(host).digest("hex").slice(0, 2)}`,
  label: LABEL,
  quotas: [{ requests: 25, perMs: 10 * SECOND_MS }],
});

export const discourseReader: SiteRoute = {
  label: "The forum's API",
  limits: limitsOf,
  reads: "files",
  lack: `It has at most ${POSTS_PER_PAGE} posts.`,
  idOf: (url, page) => (page && topicAt(url) && isDiscourse(page) ? url.pathname : undefined),
  async fetch(_id, url, context): Promise<Fetched> {
    const address = topicAt(url);
    if (!address) throw new Failure("invalid_input", "This is not the address of a topic.");
    const get = (path: string): Promise<NetResponse> =>
      download({ url: address.api + path }, { label: LABEL }, context);
    const first = await get(address.post ? `/${address.post}.json` : ".json");
    const { wanted, post_stream } = parseTopic(bodyText(first), address);
    const sent = new Set(post_stream.posts.map(({ id }) => id));
    const missing = wanted.filter((id) => !sent.has(id)).map((id) => `post_ids[]=${id}`);
    const batches: Promise<NetResponse>[] = [];
    while (missing.length > 0)
      batches.push(get(`/posts.json?${missing.splice(0, POSTS_PER_PAGE).join("&")}`));
    return { site: "discourse", url: url.href, replies: [first, ...(await Promise.all(batches))] };
  },
};
