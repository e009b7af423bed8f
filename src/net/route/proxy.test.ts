import type { Socket } from "node:net";
import { expect, test, vi } from "vitest";
import { serve, serveBytes, testNetwork } from "../../../fixtures/network.js";

// Real proxies are in e2e/system/proxies.test.ts. These stand-ins show what is sent, and misbehave on demand.
const PAGE = "https://site.example/page";
const SCHEMES = ["http", "https", "socks5", "socks5h"];
const dns = { "site.example": ["2606:2800::1", "93.184.216.34"] };
const proxiedBy = (url: string, settings = {}) =>
  testNetwork({ SEARCH_PROXY_URL: url, ...settings }, { dns });

/** Accepts a SOCKS5 greeting, records the request that follows, and refuses it as an unreachable host. */
async function refusingSocksProxy() {
  const asked: Buffer[] = [];
  const server = await serveBytes((socket) => {
    socket.write(Buffer.from([5, 0]));
    socket.once("data", (request) => {
      asked.push(request);
      socket.end(Buffer.from([5, 4, 0, 1, 0, 0, 0, 0, 0, 0]));
    });
  });
  return { ...server, asked };
}

test.each(SCHEMES)(
  "a dead %s proxy is named without its password, and nothing goes around it",
  async (scheme) => {
    const { failure, dialled, network } = testNetwork(
      { all_proxy: `${scheme}://me:hush@127.0.0.1:9` },
      { dns },
    );
    for (const url of [PAGE, "http://site.example/"]) {
      expect(await failure(url)).toMatchObject({
        code: "unreachable",
        message: `The proxy at ${scheme}://127.0.0.1:9 (ALL_PROXY) refused the connection (ECONNREFUSED).`,
      });
    }
    expect(dialled).toEqual(["127.0.0.1:9", "127.0.0.1:9"]);
    expect(network.route).toContain(`through the proxy at ${scheme}://127.0.0.1:9 (ALL_PROXY)`);
  },
);

test.each(SCHEMES)("an abort ends a request to a silent %s proxy, and closes its socket", async (scheme) => {
  const controller = new AbortController();
  const { port, sockets } = await serveBytes(() => controller.abort(new Error("Cancelled")));
  const { send } = proxiedBy(`${scheme}://127.0.0.1:${port}`);
  await expect(send(PAGE, { signal: controller.signal })).rejects.toThrow("Cancelled");
  await vi.waitFor(() => expect(sockets.map((socket) => socket.destroyed)).toEqual([true]), 20_000);
});

test("a silent proxy is named before a search's deadline", async () => {
  const { port } = await serveBytes(() => {});
  const { failure } = proxiedBy(`socks5h://127.0.0.1:${port}`, { SEARCH_TIMEOUT_MS: "2500" });
  expect(await failure(PAGE)).toMatchObject({
    code: "timeout",
    message: expect.stringMatching(/^The proxy .*SEARCH_PROXY_URL.* within 2 s/),
    nextStep: expect.stringContaining("SEARCH_TIMEOUT_MS"),
  });
});

const FAULTS: [string, (socket: Socket) => void][] = [
  ["hangs up", (socket) => socket.end()],
  ["resets", (socket) => socket.resetAndDestroy()],
  ["speaks another protocol", (socket) => socket.write("SSH-2.0-OpenSSH_9.2\r\n")],
];

test.each(FAULTS)("a proxy that %s is named as unreachable", async (_name, fault) => {
  const { port } = await serveBytes(fault);
  for (const scheme of SCHEMES) {
    for (const url of [PAGE, "http://site.example/"]) {
      expect(await proxiedBy(`${scheme}://127.0.0.1:${port}`).failure(url)).toMatchObject({
        code: "unreachable",
        message: expect.stringMatching(/^The proxy .*SEARCH_PROXY_URL/),
      });
    }
  }
});

test("socks5h hands over the name, and socks5 the address that was checked", async () => {
  const { port, asked } = await refusingSocksProxy();
  const remote = proxiedBy(`socks5h://127.0.0.1:${port}`);
  expect((await remote.failure(PAGE)).message).toContain(
    "site.example:443: the host is unknown or unreachable",
  );
  await remote.failure("http://abcdef.onion/");
  expect(remote.lookups).toEqual([]);
  await proxiedBy(`socks5://127.0.0.1:${port}`).failure(PAGE);
  expect(asked.slice(0, 2).map((request) => request.subarray(5, -2).toString())).toEqual([
    "site.example",
    "abcdef.onion",
  ]);
  expect([...(asked[2]?.subarray(3, -2) ?? [])]).toEqual([1, 93, 184, 216, 34]);
});

test("an HTTP proxy is asked for a tunnel with its login, and sees nothing of an https request", async () => {
  const asked: string[] = [];
  const { port } = await serveBytes((socket, received) => {
    asked.push(received.toString());
    socket.end("HTTP/1.1 403 Forbidden\r\n\r\n");
  });
  const { failure, lookups } = proxiedBy(`me:p%40ss@127.0.0.1:${port}`);
  const { message } = await failure(`${PAGE}?q=hush`, { credentials: { "x-key": "hush" } });
  expect(message).toContain("could not connect to site.example:443: it answered HTTP 403");
  await failure("https://[2606:2800::1]:8443/");
  expect(asked.map((head) => head.split(" ", 2).join(" "))).toEqual([
    "CONNECT site.example:443",
    "CONNECT [2606:2800::1]:8443",
  ]);
  expect(asked[0]).toContain(`Proxy-Authorization: Basic ${btoa("me:p@ss")}`);
  expect(asked[0]).not.toContain("hush");
  expect(lookups).toEqual([]);
});

test("the proxy applies to the relay", async () => {
  const { origin, requests } = await serve();
  const { send, lookups } = proxiedBy(origin, { SEARCH_SANDBOX_URL: "http://relay.example/?url=" });
  await send(PAGE);
  expect(requests[0]?.url).toBe(`http://relay.example/?url=${encodeURIComponent(PAGE)}`);
  expect(lookups).toEqual([]);
});

test.each([
  ["site.example", "site.example", false],
  ["SITE.example", "www.site.example", false],
  [".site.example", "site.example", false],
  ["<local>,10.*,*.site.example", "www.site.example", false],
  ["93.184.0.0/16", "93.184.216.34", false],
  ["*", "site.example", false],
  ["ite.example", "site.example", true],
  ["site.example:9", "site.example", true],
  ["93.184.0.0/16", "site.example", true],
  ["", "10.0.0.1", true],
])("with no_proxy=%s, whether %s is proxied is %s", async (entries, host, isProxied) => {
  const [proxy, site] = [await serve(), await serve()];
  const { send } = testNetwork(
    { https_proxy: proxy.origin, no_proxy: entries, SEARCH_ALLOW_PRIVATE: "10.0.0.1" },
    { dns: { ...dns, "www.site.example": dns["site.example"] } },
  );
  await send(`http://${host}:${site.port}/`);
  expect([proxy.requests.length, site.requests.length]).toEqual(isProxied ? [1, 0] : [0, 1]);
});

test("the user's own server skips the proxy only on a local address", async () => {
  const [proxy, own] = [await serve(), await serve()];
  const { send, lookups } = proxiedBy(proxy.origin);
  await send(`http://localhost:${own.port}/`, { ownServer: true });
  await send("http://searx.example/", { ownServer: true });
  expect([...own.requests, ...proxy.requests].map(({ url }) => url)).toEqual(["/", "http://searx.example/"]);
  expect(lookups).toEqual([]);
});

test.each(["HTTP_PROXY", "http_proxy"])(
  "%s alone carries http, and the route says that https is direct",
  async (name) => {
    const proxy = await serve();
    const { send, failure, network, dialled } = testNetwork({ [name]: proxy.origin }, { dns });
    await send("http://site.example/page");
    expect([proxy.requests.map(({ url }) => url), dialled]).toEqual([
      ["http://site.example/page"],
      [`127.0.0.1:${proxy.port}`],
    ]);
    await failure(PAGE);
    expect(dialled).toContain("93.184.216.34:443");
    expect(network.route).toBe(`http through the proxy at ${proxy.origin} (HTTP_PROXY), and https direct`);
  },
);

test("a host is known to be private by its name, by a listing, by NO_PROXY, or once it resolves into a listed range", async () => {
  const site = await serve();
  const { network, send } = testNetwork(
    { SEARCH_ALLOW_PRIVATE: "*.listed.example,10.0.0.0/8", NO_PROXY: "office.example" },
    { dns: { ...dns, "jira.example": ["10.1.2.3"] } },
  );
  for (const host of ["jira.example", "site.example"]) await send(`http://${host}:${site.port}/`);
  const hosts = ["wiki.lan", "a.listed.example", "a.office.example", "jira.example", "site.example"];
  expect(hosts.filter((host) => !network.isPrivate(new URL(`http://${host}/`)))).toEqual(["site.example"]);
});

test.each([
  [["Negotiate", "NTLM"], "asks for a login by NTLM or Negotiate"],
  [['ntlm realm="basic, too"'], "asks for a login by NTLM"],
  [["NTLM", 'Basic realm="Office"'], "refused the user name or password"],
])("a proxy that challenges with %j %s", async (challenges, fault) => {
  const headers = challenges.map((challenge) => `Proxy-Authenticate: ${challenge}\r\n`).join("");
  const { port } = await serveBytes((socket) =>
    socket.end(`HTTP/1.1 407 Login\r\n${headers}Content-Length: 0\r\n\r\n`),
  );
  const { failure } = proxiedBy(`http://me:hush@127.0.0.1:${port}`);
  for (const url of [PAGE, "http://site.example/"]) expect((await failure(url)).message).toContain(fault);
});
