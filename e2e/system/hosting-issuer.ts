import { once } from "node:events";
import { exportJWK, generateKeyPair } from "jose";
import Provider from "oidc-provider";
import { freePort } from "../support/programs.js";

export const SCOPE = "search";
/** Nothing listens here: the redirect is read, and not followed. */
export const REDIRECT_URL = "http://127.0.0.1/callback";
export const ROBOT = { clientId: "robot", clientSecret: "a-secret-for-tests" };
/** This client's tokens last one second. */
export const BRIEF_ROBOT = { ...ROBOT, clientId: "brief" };

export interface Issuer {
  url: string;
  /** An access token by the client credentials grant. */
  token(resource: string, client?: typeof ROBOT, scope?: string): Promise<string>;
  stop(): Promise<void>;
}

/** Goes through the login and consent pages as a browser would, and gives the query of the last redirect. */
export async function logIn(authorizationUrl: URL, account: string): Promise<URLSearchParams> {
  const cookies = new Map<string, string>();
  let url = authorizationUrl;
  let form: URLSearchParams | undefined;
  while (!url.href.startsWith(REDIRECT_URL)) {
    const headers = { cookie: [...cookies.values()].join("; ") };
    const response = await fetch(url, {
      method: form ? "POST" : "GET",
      body: form,
      headers,
      redirect: "manual",
    });
    for (const cookie of response.headers.getSetCookie()) {
      cookies.set(cookie.slice(0, cookie.indexOf("=")), cookie.replace(/;.*/, ""));
    }
    const page = await response.text();
    if (response.status >= 400) throw new Error(`The issuer refused the login: ${page}`);
    const prompt = /name="prompt" value="(\w+)"/.exec(page)?.[1];
    form = prompt ? new URLSearchParams({ prompt, login: account, password: "any" }) : undefined;
    url = new URL(response.headers.get("location") ?? url, url);
  }
  return url.searchParams;
}

/** A real OpenID provider on loopback, which issues JWT access tokens for whatever resource is asked for. */
export async function startIssuer(): Promise<Issuer> {
  const port = await freePort();
  const url = `http://127.0.0.1:${port}`;
  const { privateKey } = await generateKeyPair("RS256", { extractable: true });
  const provider = new Provider(url, {
    jwks: { keys: [await exportJWK(privateKey)] },
    scopes: ["openid", "offline_access", SCOPE],
    clients: [ROBOT, BRIEF_ROBOT].map(({ clientId, clientSecret }) => ({
      client_id: clientId,
      client_secret: clientSecret,
      grant_types: ["client_credentials"],
      response_types: [],
    })),
    features: {
      clientCredentials: { enabled: true },
      registration: { enabled: true },
      resourceIndicators: { getResourceServerInfo: () => ({ scope: SCOPE, accessTokenFormat: "jwt" }) },
    },
    ttl: { ClientCredentials: (_context, token) => (token.clientId === BRIEF_ROBOT.clientId ? 1 : 3600) },
  });
  const server = provider.listen(port, "127.0.0.1");
  await once(server, "listening");

  return {
    url,
    async token(resource, { clientId, clientSecret } = ROBOT, scope = SCOPE) {
      const response = await fetch(`${url}/token`, {
        method: "POST",
        headers: { authorization: `Basic ${btoa(`${clientId}:${clientSecret}`)}` },
        body: new URLSearchParams({ grant_type: "client_credentials", resource, scope }),
      });
      if (!response.ok) throw new Error(`The issuer gave no token: ${await response.text()}`);
      return (await response.json()).access_token;
    },
    async stop() {
      server.close().closeAllConnections();
      await once(server, "close");
    },
  };
}
