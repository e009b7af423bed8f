import { exportJWK, generateKeyPair, SignJWT, UnsecuredJWT } from "jose";
import { afterEach, describe, expect, test, vi } from "vitest";
import { parseConfig } from "../../config/parse.js";
import { Failure } from "../../contract/failure.js";
import { createAuthenticate } from "./auth.js";
import { createIssuerKeys } from "./issuer-keys.js";
import { planServer } from "./plan.js";

const ISSUER = "https://id.example/team";
const AUDIENCE = "https://delve.example/mcp";
const METADATA_URL = `${ISSUER}/.well-known/openid-configuration`;
const KEYS_URL = "https://keys.example/jwks";
const OAUTH = { SEARCH_OAUTH_ISSUER: ISSUER, SEARCH_PUBLIC_URL: AUDIENCE };
const CALLER = expect.stringMatching(/^[0-9a-f]{16}$/);

const [current, next] = await Promise.all(
  ["current", "next"].map(async (kid) => {
    const { publicKey, privateKey } = await generateKeyPair("ES256");
    return { privateKey, jwk: { ...(await exportJWK(publicKey)), kid } };
  }),
);
const inSeconds = (seconds) => Math.floor(Date.now() / 1000) + seconds;
const claims = (changes) => ({ iss: ISSUER, aud: AUDIENCE, sub: "ada", exp: inSeconds(3600), ...changes });
const sign = (changes = {}, { privateKey, jwk } = current) =>
  new SignJWT(claims(changes)).setProtectedHeader({ alg: "ES256", kid: jwk.kid }).sign(privateKey);

function setUp(settings, options = {}) {
  const documents = {
    [METADATA_URL]: { issuer: ISSUER, jwks_uri: KEYS_URL },
    [KEYS_URL]: { keys: [current.jwk] },
  };
  const request = vi.fn(async ({ url }) => ({
    status: 200,
    body: Buffer.from(documents[url] ? JSON.stringify(documents[url]) : "<html>Log in</html>"),
  }));
  const log = vi.fn();
  const plan = planServer(parseConfig(settings), options);
  const authenticate = createAuthenticate(plan, plan.oauth && createIssuerKeys(ISSUER, { request }, log));
  const ask = (headers, remoteAddress = "192.0.2.1") => authenticate({ headers, socket: { remoteAddress } });
  const bear = async (token, address) => ask({ authorization: `Bearer ${await token}` }, address);
  return { documents, request, log, ask, bear };
}

function passTime(ms) {
  vi.setSystemTime(Date.now() + ms);
}
afterEach(() => vi.useRealTimers());

describe("a bearer token", () => {
  const { ask, bear } = setUp({ SEARCH_AUTH_TOKEN: "open sesame" });

  test.each(["Bearer open sesame", "bearer   open sesame"])("%j is let in", async (authorization) => {
    expect(await ask({ authorization })).toEqual(CALLER);
  });

  test.each([
    undefined,
    "Bearer",
    "Bearer open",
    "Bearer open sesame!",
    "Bearer OPEN SESAME",
    "Basic open sesame",
  ])("%j is challenged", async (authorization) => {
    const headers = { "WWW-Authenticate": expect.stringMatching(/^Bearer /) };
    expect(await ask({ authorization })).toMatchObject({ status: 401, headers });
  });

  test("its holders are told apart by address", async () => {
    expect(await bear("open sesame", "192.0.2.1")).toBe(await bear("open sesame", "192.0.2.1"));
    expect(await bear("open sesame", "192.0.2.1")).not.toBe(await bear("open sesame", "192.0.2.2"));
  });

  test("it is still checked behind a gateway", async () => {
    const gated = setUp({ SEARCH_AUTH_TOKEN: "open sesame" }, { behindGateway: true });
    expect(await gated.ask({})).toMatchObject({ status: 401 });
  });
});

test.each([false, true])("X-Forwarded-For counts only behind a gateway: %s", async (behindGateway) => {
  const { ask } = setUp({}, { behindGateway });
  expect((await ask({ "x-forwarded-for": "198.51.100.1" })) !== (await ask({}))).toBe(behindGateway);
});

describe("an access token", () => {
  test("its subject is the caller, from any address, and the keys are fetched once", async () => {
    const { bear, request } = setUp(OAUTH);
    const [ada, adaElsewhere, bob] = await Promise.all([
      bear(sign()),
      bear(sign(), "::1"),
      bear(sign({ sub: "bob" })),
    ]);
    expect([ada, adaElsewhere, bob]).toEqual([CALLER, ada, CALLER]);
    expect(bob).not.toBe(ada);
    expect(request.mock.calls.filter(([{ url }]) => url === KEYS_URL)).toHaveLength(1);
  });

  test.each([
    ["several audiences", () => sign({ aud: ["https://other.example", AUDIENCE] })],
    ["a client and no subject", () => sign({ sub: undefined, client_id: "robot" })],
    ["an issuer's clock that runs a little ahead", () => sign({ nbf: inSeconds(10) })],
  ])("it may have %s", async (_, token) => {
    expect(await setUp(OAUTH).bear(token())).toEqual(CALLER);
  });

  const hmacKey = Buffer.from(JSON.stringify(current.jwk));
  test.each([
    ["another audience", () => sign({ aud: "https://other.example/mcp" }), "aud claim"],
    ["no audience", () => sign({ aud: undefined }), "aud claim"],
    ["another issuer", () => sign({ iss: "https://id.example/other" }), "iss claim"],
    ["no expiry", () => sign({ exp: undefined }), "exp claim"],
    ["an expiry just past", () => sign({ exp: inSeconds(-1) }), "expired"],
    ["a start in the future", () => sign({ nbf: inSeconds(600) }), "nbf claim"],
    ["nobody in it", () => sign({ sub: undefined }), "neither a sub"],
    ["a stranger's signature", () => sign({}, { ...next, jwk: current.jwk }), "signed"],
    ["no signature", () => new UnsecuredJWT(claims()).encode(), "signed"],
    [
      "an HMAC by the public key",
      () => new SignJWT(claims()).setProtectedHeader({ alg: "HS256" }).sign(hmacKey),
      "signed",
    ],
    ["no JWT at all", () => "opaque", "signed"],
  ])("with %s it is refused, and the reason is given", async (_, token, problem) => {
    const { status, message, headers } = await setUp(OAUTH).bear(token());
    expect(status).toBe(401);
    expect(message).toContain(problem);
    expect(headers["WWW-Authenticate"]).toContain('error="invalid_token"');
  });

  test("every required scope must be granted", async () => {
    const { bear } = setUp({ ...OAUTH, SEARCH_OAUTH_SCOPES: "search read" });
    expect(await bear(sign({ scope: "read openid search" }))).toEqual(CALLER);
    expect(await bear(sign({ scp: ["search", "read"] }))).toEqual(CALLER);
    expect(await bear(sign({ scope: "search reader" }))).toMatchObject({
      status: 403,
      headers: { "WWW-Authenticate": expect.stringMatching(/insufficient_scope.*scope="search read"/) },
    });
  });

  test("it is accepted beside the bearer token, when both are set", async () => {
    const { bear } = setUp({ ...OAUTH, SEARCH_AUTH_TOKEN: "sesame" });
    expect([await bear(sign()), await bear("sesame"), (await bear("wrong")).status]).toEqual([
      CALLER,
      CALLER,
      401,
    ]);
  });
});

describe("the issuer", () => {
  test("a new key of its is picked up", async () => {
    const { bear, documents } = setUp(OAUTH);
    await bear(sign());
    documents[KEYS_URL] = { keys: [next.jwk] };
    passTime(60_000);
    expect(await bear(sign({}, next))).toEqual(CALLER);
    expect(await bear(sign())).toMatchObject({ status: 401 });
  });

  test("while it is unreachable, callers get 503 and it is left to rest", async () => {
    const { bear, request } = setUp(OAUTH);
    passTime(0);
    request.mockRejectedValueOnce(new Failure("unreachable", "id.example refused the connection."));
    expect(await bear(sign())).toMatchObject({ status: 503, headers: { "Retry-After": "5" } });
    expect(await bear(sign())).toMatchObject({ status: 503 });
    expect(request).toHaveBeenCalledTimes(1);
    passTime(5000);
    expect(await bear(sign())).toEqual(CALLER);
  });

  test.each([
    [{ [METADATA_URL]: undefined }, "no metadata"],
    [{ [METADATA_URL]: { issuer: `${ISSUER}/`, jwks_uri: KEYS_URL } }, "A last slash counts"],
    [
      { [METADATA_URL]: { issuer: ISSUER, jwks_uri: "http://keys.example/jwks" } },
      "does not start with https://",
    ],
    [{ [KEYS_URL]: { keys: "none" } }, "no key set"],
  ])("when it serves %j, the log says why no token passes", async (changes, problem) => {
    const { bear, documents, log } = setUp(OAUTH);
    Object.assign(documents, changes);
    expect(await bear(sign())).toMatchObject({ status: 503 });
    expect(log.mock.calls[0][2].message).toContain(problem);
  });
});

describe("a token shaped like Microsoft Entra's v2", () => {
  const CLIENT_ID = "11111111-2222-3333-4444-555555555555";
  const SCOPE = `${AUDIENCE}/search`;
  const ENTRA = { ...OAUTH, SEARCH_OAUTH_AUDIENCE: CLIENT_ID, SEARCH_OAUTH_SCOPES: SCOPE };

  test("has the client id as its audience, and the last part of the scope that is asked for", async () => {
    const { ask, bear } = setUp(ENTRA);
    expect((await ask({})).headers["WWW-Authenticate"]).toContain(`scope="${SCOPE}"`);
    expect(await bear(sign({ aud: CLIENT_ID, scp: "profile search" }))).toEqual(CALLER);
    expect(await bear(sign({ aud: "another-id", scp: "search" }))).toMatchObject({ status: 401 });
    expect(await bear(sign({ aud: CLIENT_ID, scp: "research" }))).toMatchObject({ status: 403 });
  });

  test("is told from an ID token by its scope", async () => {
    expect(await setUp(ENTRA).bear(sign({ aud: CLIENT_ID }))).toMatchObject({ status: 403 });
    expect(() => setUp({ ...ENTRA, SEARCH_OAUTH_SCOPES: "" })).toThrow("SEARCH_OAUTH_SCOPES must be set");
  });

  test("is not what other issuers are held to", async () => {
    const { bear } = setUp({ ...OAUTH, SEARCH_OAUTH_SCOPES: SCOPE });
    expect(await bear(sign({ scp: "search" }))).toMatchObject({ status: 403 });
  });
});
