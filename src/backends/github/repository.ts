// The two things that a question asks GitHub's API: what a repository is, and which files it has.
import * as z from "zod";
import type { NetResponse } from "../../net/network.js";
import { bodyText } from "../../text/body-text.js";
import { accepted, download, send } from "../common/ask.js";
import { parseJson } from "../common/json.js";
import type { BackendContext } from "../context.js";
import { encodedPath } from "./addresses.js";
import { API, LABEL } from "./api.js";
import { notPublic, publicRepository, refusal, repositoryRequest } from "./public.js";

const homeSchema = publicRepository.extend({ default_branch: z.string() }).partial({ url: true });

/** A repository that is public, as far as a token could show otherwise. */
export interface Home {
  /** Its address in the API, which is not made from its name if it was renamed. */
  api: string;
  defaultBranch: string;
}

export const apiOf = (repository: string): string => `${API}/repos/${repository}`;

const inApi = (url: string | undefined): string | undefined => (url?.startsWith(`${API}/`) ? url : undefined);

export async function fetchHome(
  repository: string,
  token: string | undefined,
  context: BackendContext,
): Promise<Home> {
  const request = repositoryRequest(apiOf(repository), token);
  // Without a token nothing needs checking, so a renamed repository's redirect is not worth a request.
  const reply = await send(token ? request : { ...request, stopsAt: ({ href }) => !!inApi(href) }, context);
  if (reply.leadsTo) return { api: reply.leadsTo.href, defaultBranch: "HEAD" };
  const home = parseJson(bodyText(accepted(reply, { label: LABEL, refusal }, context.now())), homeSchema);
  if (!home) throw notPublic();
  return { api: inApi(home.url) ?? apiOf(repository), defaultBranch: home.default_branch };
}

/** `ref` is a branch, a tag, a commit or a folder's hash. With a token, `api` must come from `fetchHome`. */
export const fetchTree = (
  api: string,
  ref: string,
  token: string | undefined,
  context: BackendContext,
): Promise<NetResponse> =>
  download(
    repositoryRequest(`${api}/git/trees/${encodedPath(ref)}?recursive=1`, token),
    { label: LABEL, refusal },
    context,
  );
