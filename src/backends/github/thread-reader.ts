import * as z from "zod";
import type { NetResponse } from "../../net/network.js";
import { note } from "../../notes/notes.js";
import { bodyText } from "../../text/body-text.js";
import type { BackendContext } from "../context.js";
import type { Fetched } from "../site.js";
import { pageNumber, partsOf } from "./addresses.js";
import { goesOn } from "./api.js";
import { type Get, openPublic } from "./public.js";

/** The most that the API gives. */
const PER_REQUEST = 100;
const REQUESTS_PER_LIST = 3;
const PER_PART = PER_REQUEST * REQUESTS_PER_LIST;

const counts = z.object({
  comments: z.number(),
  /** Only a pull request has it. */
  review_comments: z.number().optional(),
  /** Of a pull request that was asked for as an issue. */
  pull_request: z.object({}).nullish(),
});
const countsIn = (reply: NetResponse): z.infer<typeof counts> => counts.parse(JSON.parse(bodyText(reply)));

/** One part of a list. Nothing is asked for when its length is known, and it ends before this part. */
async function partOfList(get: Get, path: string, part: number, length = Infinity): Promise<NetResponse[]> {
  const replies: NetResponse[] = [];
  const skipped = (part - 1) * REQUESTS_PER_LIST;
  for (let more = length > skipped * PER_REQUEST; more && replies.length < REQUESTS_PER_LIST; ) {
    const reply = await get(path, { per_page: PER_REQUEST, page: skipped + replies.length + 1 });
    replies.push(reply);
    more = goesOn(reply);
  }
  return replies;
}

/** An issue or a pull request, by an id such as `owner/repo/pull/7`. `?page=2` is the second part of a long one. */
export async function fetchThread(
  id: string,
  url: URL,
  token: string | undefined,
  context: BackendContext,
): Promise<Fetched> {
  const [repository, rest] = partsOf(id);
  const [kind, number] = rest.split("/");
  const path = `/${kind === "pull" ? "pulls" : "issues"}/${number}`;
  const { first, get } = await openPublic({ repository, path }, token, context);
  const opening = countsIn(first).pull_request ? await get(`/pulls/${number}`) : first;
  const { comments, review_comments: onCode } = countsIn(opening);

  const part = pageNumber(url);
  const lists = await Promise.all([
    partOfList(get, `/issues/${number}/comments`, part, comments),
    partOfList(get, `/pulls/${number}/comments`, part, onCode ?? 0),
    onCode === undefined ? [] : partOfList(get, `/pulls/${number}/reviews`, part),
  ]);
  const fetched: Fetched = { site: "githubThread", url: url.href, replies: [opening, ...lists.flat()] };
  const hasMore = lists.some((list) => list.slice(-1).some(goesOn));
  if (!hasMore && part === 1) return fetched;
  return {
    ...fetched,
    notes: [note("partOfThread", part, PER_PART, hasMore)],
    nextUrl: hasMore ? `https://github.com/${id}?page=${part + 1}` : undefined,
  };
}
