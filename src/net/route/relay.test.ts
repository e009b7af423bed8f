import { readFileSync } from "node:fs";
import type { RequestListener } from "node:http";
import { expect, test } from "vitest";
import { serve, testNetwork } from "../../../fixtures/network.js";
import { statusFailure } from "../status.js";

const PAGE = "https://site.example/page";

async function throughRelay(answer?: RequestListener, settings: Record<string, string> = {}) {
  const relay = await serve(answer);
  return { ...relay, ...testNetwork({ SEARCH_SANDBOX_URL: `${relay.origin}/r?key=hush&url=`, ...settings }) };
}

test("the encoded target is appended, with its headers, and its name is not resolved", async () => {
  const { send, requests, lookups, port } = await throughRelay(undefined, { NO_PROXY: "site.example" });
  const url = "https://site.example/a(b)!*~-_.?q=c%20d&e#part";
  expect(await send(url, { headers: { Accept: "text/html" } })).toMatchObject({ url, text: "ok" });
  expect(requests[0]).toMatchObject({
    method: "GET",
    url: "/r?key=hush&url=https%3A%2F%2Fsite.example%2Fa%28b%29%21%2A~-_.%3Fq%3Dc%2520d%26e",
    headers: { accept: "text/html", host: `127.0.0.1:${port}` },
  });
  expect(lookups).toEqual([]);
});

test.each([
  ["a key", PAGE, { credentials: { "x-key": "hush" } }, "key or password"],
  ["a login in its URL", "https://me:hush@site.example/", {}, "key or password"],
  ["a body", PAGE, { method: "POST", body: "q=1" }, "only a GET"],
] as const)("a request with %s is refused, and nothing is sent", async (_name, url, request, reason) => {
  const { failure, dialled } = await throughRelay();
  const { code, message } = await failure(url, request);
  expect(code).toBe("not_configured");
  expect(message).toContain(reason);
  expect(message).not.toContain("hush");
  expect(dialled).toEqual([]);
});

test.each([
  [401, true],
  [502, true],
  [404, false],
])(
  "the failure for status %i names the relay, which may have given it itself: %s",
  async (status, isNamed) => {
    const { send } = await throughRelay((_request, response) => response.writeHead(status).end());
    const message = statusFailure("The site", await send(PAGE))?.message;
    expect(message?.includes("SEARCH_SANDBOX_URL")).toBe(isNamed);
    expect(message).not.toContain("hush");
  },
);

test("a refusal is passed on as the response", async () => {
  const { send } = await throughRelay((_request, response) =>
    response.writeHead(429, { "retry-after": "7" }).end(),
  );
  expect(await send(PAGE)).toMatchObject({ status: 429, headers: { "retry-after": "7" } });
});

test("a redirect is followed through the relay, with no cookie, and is guarded", async () => {
  const locations = ["/moved", "https://other.example/", "http://10.0.0.1/"];
  const { failure, requests, dialled, port } = await throughRelay((_request, response) =>
    response.writeHead(302, { location: locations.shift(), "set-cookie": "a=1" }).end(),
  );
  expect((await failure(PAGE)).code).toBe("private_address");
  const targets = requests.map(({ url = "" }) => decodeURIComponent(url.replace(/.*url=/, "")));
  expect(targets).toEqual([PAGE, "https://site.example/moved", "https://other.example/"]);
  expect(requests.filter(({ headers }) => headers.cookie)).toEqual([]);
  expect(new Set(dialled)).toEqual(new Set([`127.0.0.1:${port}`]));
});

test("slow sites do not use up the connections to the relay", async () => {
  const { send, network } = await throughRelay((request, response) => {
    if (request.url?.includes("other.example")) response.end("ok");
  });
  const slow = Promise.allSettled(Array.from({ length: 4 }, () => send(PAGE)));
  expect((await send("https://other.example/")).text).toBe("ok");
  await network.close();
  await slow;
});

test("a dead relay is named, without its path or password, and nothing goes around it", async () => {
  const { failure, dialled, network } = testNetwork({
    SEARCH_SANDBOX_URL: "http://me:hush@127.0.0.1:9/hush?url=",
  });
  expect(await failure(PAGE)).toMatchObject({
    code: "unreachable",
    message: "The relay at http://127.0.0.1:9 (SEARCH_SANDBOX_URL) refused the connection (ECONNREFUSED).",
  });
  expect(dialled).toEqual(["127.0.0.1:9"]);
  expect(network.route).not.toContain("hush");
});

test("a relay that hangs up is named", async () => {
  const { failure } = await throughRelay((request) => request.socket.destroy());
  expect((await failure(PAGE)).message).toMatch(/^The relay .* closed the connection/);
});

test("a login in the relay's own URL is sent to it", async () => {
  const { port, requests } = await serve();
  await testNetwork({ SEARCH_SANDBOX_URL: `http://me:p%40ss@127.0.0.1:${port}/?url=` }).send(PAGE);
  expect(requests[0]?.headers.authorization).toBe(`Basic ${btoa("me:p@ss")}`);
});

test("only the user's own server, and only on a local address, skips the relay", async () => {
  const own = await serve();
  const { network, send, requests, lookups } = await throughRelay(undefined, {
    SEARCH_ALLOW_PRIVATE: "nas.example",
  });
  const isRelayed = (url: string, ownServer: boolean) => network.isRelayed({ url, ownServer });
  expect(
    [own.origin, "http://searxng:8080", "https://nas.example"].filter((url) => isRelayed(url, true)),
  ).toEqual([]);
  expect([isRelayed("https://searx.example", true), isRelayed("https://nas.example", false)]).toEqual([
    true,
    true,
  ]);

  await send(own.origin, {
    ownServer: true,
    method: "POST",
    body: "q=1",
    credentials: { authorization: "a" },
  });
  await send("https://searx.example/", { ownServer: true });
  expect([own.requests.length, requests.length]).toEqual([1, 1]);
  expect(lookups).toEqual([]);
});

test("the relay in the manual carries a page, its redirect and its status", async () => {
  const manual = readFileSync(new URL("../../../docs/reference/network.md", import.meta.url), "utf8");
  const code = /```js(.*?)```/s.exec(manual)?.[1] ?? "";
  const recipe = new Function(code.replace("export default", "return"))();
  const site = await serve((request, response) => {
    if (request.url === "/old") response.writeHead(301, { location: "/new?q=a%26b" }).end();
    else response.writeHead(404, { "content-type": "text/plain" }).end(request.headers.accept);
  });
  const relay: RequestListener = async ({ url, headers }, response) => {
    const request = new Request(`http://relay.example${url}`, { headers: headers as Record<string, string> });
    const reply: Response = await recipe.fetch(request, { RELAY_KEY: "hush" });
    response.writeHead(reply.status, [...reply.headers].flat()).end(await reply.text());
  };
  const { send } = await throughRelay(relay, { SEARCH_ALLOW_PRIVATE: "127.0.0.1" });
  expect(await send(`${site.origin}/old`, { headers: { accept: "text/markdown" } })).toMatchObject({
    status: 404,
    url: `${site.origin}/new?q=a%26b`,
    mediaType: "text/plain",
    text: "text/markdown",
  });
});
