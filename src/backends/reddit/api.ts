import * as z from "zod";
import type { Config } from "../../config/config.js";
import type { Failure } from "../../contract/failure.js";
import { productAgent } from "../../net/headers.js";
import type { NetResponse } from "../../net/network.js";
import { ask, badCredentials, type Fields, postForm, type Reply, send, withFields } from "../common/ask.js";
import { parseJson } from "../common/json.js";
import type { SourceContext } from "../source.js";

export const REDDIT = "Reddit";
const PUBLIC_ORIGIN = "https://www.reddit.com";
const OAUTH_ORIGIN = "https://oauth.reddit.com";
/** A token is given up this long before it ends, so that it cannot end on the way. */
const EXPIRY_MARGIN_MS = 60_000;

const grant = z.object({ access_token: z.string().regex(/^[!-~]+$/), expires_in: z.number().catch(3600) });

/** Gets a path, such as `/comments/abc`, as JSON, or `oauthPath` when logged in. It resolves for any status. */
type RedditApi = (
  path: string,
  fields: Fields,
  context: SourceContext,
  oauthPath?: string,
) => Promise<NetResponse>;

/** A bad grant can come under status 200. */
function refusal({ status, text }: Reply): Failure | undefined {
  const isRefused = status === 401 || (status === 200 && parseJson(text, z.object({ error: z.string() })));
  return isRefused ? badCredentials(REDDIT, "REDDIT_CLIENT_ID and REDDIT_CLIENT_SECRET") : undefined;
}

/** Uses OAuth when there are credentials and the route can carry them, and else the public JSON. */
export function createRedditApi({ reddit, contact }: Config): RedditApi {
  const headers = { "user-agent": productAgent(contact) };
  const login = reddit && Buffer.from(`${reddit.clientId}:${reddit.clientSecret}`).toString("base64");
  let token: { value: string; usableUntil: number } | undefined;

  async function logIn(context: SourceContext): Promise<string> {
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
    token = {
      value: granted.access_token,
      usableUntil: context.now() + granted.expires_in * 1000 - EXPIRY_MARGIN_MS,
    };
    return token.value;
  }

  return async (path, fields, context, oauthPath = path) => {
    const address = (base: string): string => withFields(base, { ...fields, raw_json: 1 });
    const url = address(OAUTH_ORIGIN + oauthPath);
    if (!login || context.network.isRelayed({ url })) {
      return send({ url: address(`${PUBLIC_ORIGIN}${path}.json`), headers }, context);
    }
    const sendWith = (bearer: string): Promise<NetResponse> =>
      send({ url, headers, credentials: { authorization: `Bearer ${bearer}` } }, context);
    const response = token && context.now() < token.usableUntil ? await sendWith(token.value) : undefined;
    // A kept token may have been revoked since.
    return response && response.status !== 401 ? response : sendWith(await logIn(context));
  };
}
