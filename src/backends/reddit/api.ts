import * as z from "zod";
import type { Failure } from "../../contract/failure.js";
import { productAgent } from "../../net/headers.js";
import type { NetResponse } from "../../net/network.js";
import { type Limits, SECOND_MS } from "../../throttle/limits.js";
import { ask, badCredentials, type Fields, postForm, type Reply, send, withFields } from "../common/ask.js";
import { parseJson } from "../common/json.js";
import type { BackendContext } from "../context.js";
import type { Gateway } from "../gateway.js";
import type { Token } from "./login.js";

export const REDDIT = "Reddit";
const PUBLIC_ORIGIN = "https://www.reddit.com";
const OAUTH_ORIGIN = "https://oauth.reddit.com";
/** 100 a minute. */
export const LIMITS: Limits = {
  id: "reddit",
  label: REDDIT,
  quotas: [{ requests: 5, perMs: 3 * SECOND_MS }],
};

const grant = z.object({ access_token: z.string().regex(/^[!-~]+$/), expires_in: z.number().catch(3600) });

/** Gets a path, such as `/comments/abc`, as JSON, or `oauthPath` when logged in. It resolves for any status. */
type RedditApi = (
  path: string,
  fields: Fields,
  context: BackendContext,
  oauthPath?: string,
) => Promise<NetResponse>;

/** A bad grant can come under status 200. */
function refusal({ status, text }: Reply): Failure | undefined {
  const isRefused = status === 401 || (status === 200 && parseJson(text, z.object({ error: z.string() })));
  return isRefused ? badCredentials(REDDIT, "REDDIT_CLIENT_ID and REDDIT_CLIENT_SECRET") : undefined;
}

export type RedditParts = Pick<Gateway, "config" | "redditLogin">;

/** Uses OAuth when there are credentials and the route can carry them, and else the public JSON. */
export function createRedditApi({ config: { reddit, contact }, redditLogin }: RedditParts): RedditApi {
  const headers = { "user-agent": productAgent(contact) };
  const login = reddit && Buffer.from(`${reddit.clientId}:${reddit.clientSecret}`).toString("base64");

  async function logIn(context: BackendContext): Promise<Token> {
    const request = postForm(
      {
        url: `${PUBLIC_ORIGIN}/api/v1/access_token`,
        headers,
        credentials: { authorization: `Basic ${login}` },
      },
      { grant_type: "client_credentials" },
      context,
    );
    const granted = await ask(
      request,
      { label: REDDIT, parse: (text) => parseJson(text, grant), refusal },
      context,
    );
    return { value: granted.access_token, endsAt: context.now() + granted.expires_in * 1000 };
  }

  return async (path, fields, context, oauthPath = path) => {
    const address = (base: string): string => withFields(base, { ...fields, raw_json: 1 });
    const url = address(OAUTH_ORIGIN + oauthPath);
    if (!login || context.network.isRelayed({ url })) {
      return send({ url: address(`${PUBLIC_ORIGIN}${path}.json`), headers }, context);
    }
    const sendWith = (bearer: string): Promise<NetResponse> =>
      send({ url, headers, credentials: { authorization: `Bearer ${bearer}` } }, context);
    const kept = redditLogin.kept(context.now());
    const response = kept ? await sendWith(kept) : undefined;
    // A kept token may have been revoked since.
    if (response && response.status !== 401) return response;
    return sendWith(await redditLogin.renew(context.signal, (signal) => logIn({ ...context, signal })));
  };
}
