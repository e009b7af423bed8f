import { unescape as percentDecode } from "node:querystring";
import * as z from "zod";
import { Failure } from "../../contract/failure.js";
import type { NetResponse } from "../../net/network.js";
import { bodyText } from "../../text/body-text.js";
import { type BackendRequest, download, type Fields, type Reply, withFields } from "../common/ask.js";
import { parseJson } from "../common/json.js";
import type { BackendContext } from "../context.js";
import { API, clientRefusal, LABEL, requestFor } from "./api.js";

export const publicRepository = z.object({ url: z.string(), private: z.literal(false) });
const publicPull = z.object({ base: z.object({ repo: publicRepository }) });

/** One failure for all that is private, missing or forbidden, or the difference would tell what exists. */
export const notPublic = (): Failure =>
  new Failure("http_error", "GitHub has nothing public at this address.", { status: 404 });

export function refusal(reply: Reply, now: number): Failure | undefined {
  const isDenied = reply.status >= 300 && reply.status < 500 && reply.status !== 429;
  return clientRefusal(reply, now) ?? (isDenied ? notPublic() : undefined);
}

/** Git allows no name `.` or `..`. In an address one would lead from the repository that was checked to any other. */
export function repositoryRequest(url: string, token: string | undefined): BackendRequest {
  if (/[/\\]\.\.?(?:[/\\]|$)/.test(percentDecode(url.replace(/\?.*/s, "")))) throw notPublic();
  return requestFor(url, token);
}

/** Gets a path under a repository that is known to be public. */
export type Get = (path: string, fields?: Fields) => Promise<NetResponse>;

/**
 * Gets the first reply about something in a repository, and the means to get more, if the repository is public.
 * Without a token GitHub sees to that. With one it takes a request, except that a pull request says so itself.
 */
export async function openPublic(
  { repository, path, fields }: { repository: string; path: string; fields?: Fields },
  token: string | undefined,
  context: BackendContext,
): Promise<{ first: NetResponse; get: Get }> {
  const get: Get = (path, fields) => {
    const url = `${API}/repos/${repository}${path}`;
    const request = repositoryRequest(fields ? withFields(url, fields) : url, token);
    return download(request, { label: LABEL, refusal }, context);
  };
  if (!token) return { first: await get(path, fields), get };

  if (path.startsWith("/pulls/")) {
    const first = await get(path, fields);
    if (!parseJson(bodyText(first), publicPull)) throw notPublic();
    return { first, get };
  }
  const home = parseJson(bodyText(await get("")), publicRepository);
  if (!home) throw notPublic();
  const first = await get(path, fields);
  // An issue may have been moved to a private repository, and the API's redirect leads there.
  const isHere = z.object({ repository_url: z.literal(home.url) });
  if (path.startsWith("/issues/") && !parseJson(bodyText(first), isHere)) throw notPublic();
  return { first, get };
}
