import type { IncomingHttpHeaders, RequestListener } from "node:http";
import { createServer } from "node:https";
import { gzipSync } from "node:zlib";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { listen, serve } from "../../fixtures/network.js";
import type { Page } from "../../src/contract/generated/types.js";
import { freePort, mustRun } from "../support/programs.js";
import { type Env, ROOT } from "../support/server.js";
import { type Authority, createAuthority, type Identity } from "./proxies/certificates.js";
import { PROXY_EXIT, startMicrosocks, startTinyproxy, startTlsFront } from "./proxies/programs.js";

/** It never closes its client, so it ends only if idle connections let the process go. */
const READ_SCRIPT = `
  import { createClient } from "delve-search";
  const client = createClient();
  const pages = [];
  for (const url of process.argv.slice(1)) pages.push(...(await client.read(url)).pages);
  // Sockets that are being closed are gone after two turns of the loop.
  for (const _turn of [1, 2]) await new Promise(setImmediate);
  console.log(JSON.stringify({ pages, holding: process.getActiveResourcesInfo().filter((kind) => /TCP|TLS/.test(kind)) }));`;

let authority: Authority;
let localhost: Identity;

beforeAll(async () => {
  authority = await createAuthority();
  localhost = await authority.issue(["DNS:localhost"]);
});
afterAll(() => authority.remove());

/** Reads the pages one after another, in a process of their own that trusts the test's authority. */
async function read(urls: string[], settings: Env = {}): Promise<Page[]> {
  const env = {
    NODE_EXTRA_CA_CERTS: authority.certificateFile,
    SEARCH_ALLOW_PRIVATE: "127.0.0.1",
    SEARCH_TIMEOUT_MS: "60000",
    ...settings,
  };
  const args = ["--input-type=module", "--eval", READ_SCRIPT, ...urls];
  const { pages, holding } = JSON.parse(await mustRun(process.execPath, args, { cwd: ROOT, env }));
  expect(holding).toEqual([]);
  return pages;
}

/** One site over both http and https, which notes the address that each request came from. */
async function startSite() {
  const requests: { peer?: string; headers: IncomingHttpHeaders }[] = [];
  const answer: RequestListener = ({ url, socket, headers }, response) => {
    requests.push({ peer: socket.remoteAddress, headers });
    response.writeHead(200, { "content-type": "text/plain", "content-encoding": "gzip" });
    response.end(gzipSync(`You asked for ${url}`));
  };
  const plain = await serve(answer);
  const secure = await listen(createServer({ ...localhost, keepAliveTimeout: 60_000 }, answer));
  return {
    requests,
    port: plain.port,
    tlsSockets: secure.sockets,
    http: `http://localhost:${plain.port}`,
    https: `https://localhost:${secure.port}`,
  };
}

// Tinyproxy's configuration takes few characters in a password, so its one is encoded where it need not be.
const PROXIES = [
  {
    scheme: "socks5",
    start: startMicrosocks,
    password: "p@ss:w/ö%rd#",
    encoded: "p%40ss%3Aw%2F%C3%B6%25rd%23",
  },
  {
    scheme: "socks5h",
    start: startMicrosocks,
    password: "p@ss:w/ö%rd#",
    encoded: "p%40ss%3Aw%2F%C3%B6%25rd%23",
  },
  { scheme: "http", start: startTinyproxy, password: "pass.word", encoded: "pass%2Eword" },
  {
    scheme: "https",
    start: async (options?: { password?: string }) => startTlsFront(localhost, await startTinyproxy(options)),
    password: "pass.word",
    encoded: "pass%2Eword",
  },
];

describe.each(PROXIES)("a real $scheme proxy", ({ scheme, start, password, encoded }) => {
  const proxyAt = (port: number, login = "") => ({
    SEARCH_PROXY_URL: `${scheme}://${login}localhost:${port}`,
  });

  test.each(["without", "with"])("carries http and https %s a password", async (mode) => {
    const site = await startSite();
    const proxy =
      mode === "with" ? proxyAt(await start({ password }), `me:${encoded}@`) : proxyAt(await start());
    const pages = await read(
      [`${site.http}/a?b=c`, `${site.http}/d`, `${site.https}/e`, `${site.https}/f`],
      proxy,
    );
    expect(pages.map((page) => page.error ?? page.content.trim())).toEqual(
      ["/a?b=c", "/d", "/e", "/f"].map((path) => `You asked for ${path}`),
    );
    expect(site.requests.map(({ peer }) => peer)).toEqual(Array(4).fill(PROXY_EXIT));
    expect(site.requests.filter(({ headers }) => headers["proxy-authorization"])).toEqual([]);
  });

  test("carries two requests on one connection, which lets the process end", async () => {
    const site = await startSite();
    const pages = await read([`${site.https}/a`, `${site.https}/b`], proxyAt(await start()));
    expect(pages.map(({ error }) => error)).toEqual([undefined, undefined]);
    expect(site.requests.map(({ peer }) => peer)).toEqual([PROXY_EXIT, PROXY_EXIT]);
    expect(site.tlsSockets).toHaveLength(1);
  });

  test.each([
    ["me:hush@", "refused the user name or password"],
    ["", "asks for a password"],
  ])("given the login %j, is named as one that %s", async (login, fault) => {
    const site = await startSite();
    const port = await start({ password });
    const failure = {
      error_code: "unreachable",
      error: `The proxy at ${scheme}://localhost:${port} (SEARCH_PROXY_URL) ${fault}.`,
    };
    expect(await read([site.http, site.https], proxyAt(port, login))).toMatchObject([failure, failure]);
    expect(site.requests).toEqual([]);
  });

  test("reports a site that it cannot reach, and does not hide a bad certificate", async () => {
    const site = await startSite();
    const urls = [`https://localhost:${await freePort()}/`, site.https.replace("localhost", "127.0.0.1")];
    const [dead, misnamed] = await read(urls, proxyAt(await start()));
    expect(dead?.error).toMatch(/^The proxy .* could not connect to (localhost|127\.0\.0\.1):\d+: /);
    expect(misnamed?.error).toMatch(/^127\.0\.0\.1:\d+ has a TLS certificate for another name/);
    expect(site.requests).toEqual([]);
  });

  test("carries requests to the relay", async () => {
    const relay = await startSite();
    const settings = { ...proxyAt(await start()), SEARCH_SANDBOX_URL: `${relay.https}/?url=` };
    const [page] = await read(["https://site.example/a"], settings);
    expect(page?.content).toContain("/?url=https%3A%2F%2Fsite.example%2Fa");
    expect(relay.requests.map(({ peer }) => peer)).toEqual([PROXY_EXIT]);
  });
});

test("plain http passes a proxy that tunnels only to port 443", async () => {
  const site = await startSite();
  const proxy = { HTTPS_PROXY: `127.0.0.1:${await startTinyproxy({}, ["ConnectPort 443"])}` };
  const [plain, tunnelled] = await read([site.http, site.https], proxy);
  expect(plain?.content).toContain("You asked for /");
  expect(tunnelled?.error).toMatch(/^The proxy .*HTTPS_PROXY.* it answered HTTP 403/);
});

test("a host in NO_PROXY is reached directly, over one TLS connection", async () => {
  const site = await startSite();
  await read([`${site.https}/a`, `${site.https}/b`], {
    ALL_PROXY: `socks5h://127.0.0.1:${await startMicrosocks()}`,
    NO_PROXY: "localhost",
  });
  expect(site.requests.map(({ peer }) => peer)).toEqual(["127.0.0.1", "127.0.0.1"]);
  expect(site.tlsSockets).toHaveLength(1);
});

test("a reply that was left unread lets the process end", async () => {
  const { origin } = await serve((_request, response) =>
    response
      .writeHead(200, { "content-type": "text/plain", "content-length": 99_000_000 })
      .write(Buffer.alloc(1_000_000)),
  );
  expect(await read([origin])).toMatchObject([{ error_code: "too_large" }]);
});

test("the built package keeps a cookie for one chain of redirects", async () => {
  const { origin } = await serve(({ url, headers }, response) => {
    if (url === "/gate") response.writeHead(302, { "set-cookie": "pass=1", location: "/first" }).end();
    else response.writeHead(200, { "content-type": "text/plain" }).end(`Cookie: ${headers.cookie ?? "none"}`);
  });
  const pages = await read([`${origin}/gate`, `${origin}/second`]);
  expect(pages.map(({ content }) => content.trim())).toEqual(["Cookie: pass=1", "Cookie: none"]);
});

test("each fault of TLS is named, in a site and in a proxy", async () => {
  const site = await startSite();
  const stranger = await createAuthority("stranger");
  const faults: [Identity | undefined, string][] = [
    [await authority.issue(["DNS:localhost"], 0), "has a TLS certificate that has expired"],
    [await authority.issue(["DNS:other.example"]), "has a TLS certificate for another name"],
    [await stranger.issue(["DNS:localhost"]), "has a TLS certificate from an unknown issuer"],
    [stranger.identity, "has a self-signed TLS certificate"],
    [undefined, "does not speak TLS on this port"],
  ];
  stranger.remove();
  const urls: string[] = [];
  for (const [identity] of faults) {
    urls.push(`https://localhost:${identity ? await startTlsFront(identity, site.port) : site.port}`);
  }
  expect(await read(urls)).toMatchObject(
    faults.map(([, cause]) => ({ error_code: "unreachable", error: expect.stringContaining(cause) })),
  );
  const [page] = await read([site.https], { SEARCH_PROXY_URL: String(urls[0]) });
  expect(page?.error).toMatch(/^The proxy .* has a TLS certificate that has expired/);
  expect(site.requests).toEqual([]);
});
