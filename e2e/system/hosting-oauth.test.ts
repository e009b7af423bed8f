import { ClientCredentialsProvider } from "@modelcontextprotocol/client";
import { auth } from "@modelcontextprotocol/sdk/client/auth.js";
import { decodeJwt, UnsecuredJWT } from "jose";
import { beforeAll, expect, onTestFinished, test, vi } from "vitest";
import { PAGES, pageHandlers } from "../../fixtures/pages/handlers.js";
import { type FixtureServer, startFixtureServer } from "../../fixtures/server.js";
import { connectHttp, PING, post, readCall, type Served, startServe } from "../contract/http-support.js";
import { freePort } from "../support/programs.js";
import { serverEnv } from "../support/server.js";
import {
  BRIEF_ROBOT,
  type Issuer,
  logIn,
  REDIRECT_URL,
  ROBOT,
  SCOPE,
  startIssuer,
} from "./hosting-issuer.js";

const bearing = (token) => ({ headers: { authorization: `Bearer ${token}` } });

let fixtures: FixtureServer;
let issuer: Issuer;
let served: Served;

async function serveWith(issuerUrl) {
  const port = String(await freePort());
  const settings = {
    SEARCH_OAUTH_ISSUER: issuerUrl,
    SEARCH_PUBLIC_URL: `http://127.0.0.1:${port}/mcp`,
    SEARCH_OAUTH_SCOPES: SCOPE,
  };
  return startServe(serverEnv(fixtures, settings), ["--port", port]);
}

beforeAll(async () => {
  [fixtures, issuer] = await Promise.all([startFixtureServer(pageHandlers), startIssuer()]);
  served = await serveWith(issuer.url);
  return () => Promise.all([served.stop(), issuer.stop(), fixtures.close()]);
});

test("the challenge leads to metadata that names the issuer", async () => {
  const { status, headers } = await post(served.url, PING);
  expect(status).toBe(401);
  const metadataUrl = /^Bearer .*resource_metadata="(.+?)"/.exec(headers["www-authenticate"])[1];
  expect(await (await fetch(metadataUrl)).json()).toMatchObject({
    resource: served.url,
    authorization_servers: [issuer.url],
    scopes_supported: [SCOPE],
  });
});

test("a program goes from the 401 through discovery and client credentials to a tool call", async () => {
  const client = await connectHttp(served.url, {
    authProvider: new ClientCredentialsProvider({ ...ROBOT, expectedIssuer: issuer.url }),
  });
  onTestFinished(() => client.close());
  const result = await client.callTool({ name: "delve_sources", arguments: { picks: [`${PAGES}/text`] } });
  expect(result.structuredContent.pages[0].content).toContain("High water is at noon.");
});

/** Registration, login, consent and the PKCE exchange, led by the SDK's client. */
async function tokenOfPerson(account) {
  const saved = {};
  const keep = (name) => (value) => {
    saved[name] = value;
  };
  const provider = {
    redirectUrl: REDIRECT_URL,
    clientMetadata: { redirect_uris: [REDIRECT_URL], token_endpoint_auth_method: "none" },
    clientInformation: () => saved.client,
    saveClientInformation: keep("client"),
    tokens: () => saved.tokens,
    saveTokens: keep("tokens"),
    codeVerifier: () => saved.verifier,
    saveCodeVerifier: keep("verifier"),
    redirectToAuthorization: keep("authorizationUrl"),
  };
  await auth(provider, { serverUrl: served.url });
  const callback = await logIn(saved.authorizationUrl, account);
  await auth(provider, { serverUrl: served.url, authorizationCode: callback.get("code") });
  return saved.tokens.access_token;
}

test("people log in with PKCE, and each has a cache of their own, whatever their client", async () => {
  const fetches = [];
  for (const account of ["first", "first", "second"]) {
    const reply = await post(
      served.url,
      readCall(`${PAGES}/markdown`),
      bearing(await tokenOfPerson(account)),
    );
    expect(reply.body).toContain("Tide notes");
    fetches.push(fixtures.requests.filter(({ url }) => url.pathname === "/markdown").length);
  }
  expect(fetches).toEqual([1, 1, 2]);
});

async function expiredToken() {
  const token = await issuer.token(served.url, BRIEF_ROBOT);
  await vi.waitUntil(() => Date.now() > decodeJwt(token).exp * 1000, 30_000);
  return token;
}

async function alteredToken() {
  const token = await issuer.token(served.url);
  const claims = Buffer.from(JSON.stringify({ ...decodeJwt(token), sub: "other" })).toString("base64url");
  return token.split(".").with(1, claims).join(".");
}

test.each([
  ["for another audience", () => issuer.token("https://other.example/mcp"), 401, "aud claim"],
  ["that has expired", expiredToken, 401, "expired"],
  [
    "that is unsigned",
    async () => new UnsecuredJWT(decodeJwt(await issuer.token(served.url))).encode(),
    401,
    "signed",
  ],
  ["that was altered", alteredToken, 401, "signed"],
  ["without the scope", () => issuer.token(served.url, ROBOT, ""), 403, "insufficient_scope"],
])("a token %s is refused", async (_, token, status, problem) => {
  const reply = await post(served.url, PING, bearing(await token()));
  expect(reply.status).toBe(status);
  expect(reply.headers["www-authenticate"]).toContain(problem);
});

test("an issuer that is down gives 503, so that the client keeps its token", async () => {
  const doomed = await startIssuer();
  const orphan = await serveWith(doomed.url);
  onTestFinished(() => orphan.stop("SIGKILL"));
  const token = await doomed.token(orphan.url);
  await doomed.stop();
  expect(await post(orphan.url, PING, bearing(token))).toMatchObject({
    status: 503,
    headers: { "retry-after": "5" },
  });
});
