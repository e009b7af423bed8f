import type { ServerResponse } from "node:http";
import { setImmediate as nextTurn } from "node:timers/promises";
import { gzipSync } from "node:zlib";
import { expect, test, vi } from "vitest";
import { serveBytes, testNetwork, testSite } from "../../../fixtures/network.js";

const PAGE = "https://site.example/page";
const eventually = (check: () => void) => vi.waitFor(check, { timeout: 20_000, interval: 5 });

test("one connection serves request after request, redirects and error pages included", async () => {
  const { send, sockets } = await testSite((request, response) => {
    if (request.url === "/moved")
      response.writeHead(302, { location: "/page", "content-length": 5 }).end("moved");
    else response.writeHead(request.url === "/page" ? 200 : 404).end("ok");
  });
  for (const path of ["page", "moved", "missing", "page"]) {
    expect((await send(`https://site.example/${path}`)).text).toBe("ok");
  }
  expect(sockets).toHaveLength(1);
});

test("a host gets four connections at most, and does not hold up another host", async () => {
  const held: ServerResponse[] = [];
  let holding = true;
  const { send, sockets } = await testSite((request, response) => {
    if (holding && request.headers.host === "site.example") held.push(response);
    else response.end("ok");
  });
  const all = Promise.all(Array.from({ length: 12 }, () => send(PAGE)));
  await eventually(() => expect(held).toHaveLength(4));
  await send("https://other.example/");
  holding = false;
  for (const response of held) response.end("ok");
  expect((await all).map(({ text }) => text)).toEqual(Array(12).fill("ok"));
  expect(sockets).toHaveLength(5);
});

test("an abort rejects with its own reason, closes the connection and frees its place", async () => {
  const { send, requests, sockets } = await testSite((request, response) => {
    if (request.url === "/page") response.end("ok");
    if (request.url === "/dripping") response.write("a");
  });
  const controller = new AbortController();
  const reason = new Error("Cancelled");
  const outcomes = ["silent", "dripping", "silent", "dripping", "queued"].map((path) =>
    send(`https://site.example/${path}`, { signal: controller.signal }).catch((error) => error),
  );
  await eventually(() => expect(requests).toHaveLength(4));
  controller.abort(reason);
  for (const outcome of outcomes) expect(await outcome).toBe(reason);
  await eventually(() => expect(sockets.filter((socket) => !socket.destroyed)).toEqual([]));
  expect((await send(PAGE)).text).toBe("ok");
  expect(requests.map(({ url }) => url)).not.toContain("/queued");
});

test("an abort at any step harms no other request, and leaves no connection behind", async () => {
  const { network, send, sockets } = await testSite((request, response) => {
    if (request.url === "/moved") response.writeHead(302, { location: "/page" }).end();
    else response.setHeader("content-encoding", "gzip").end(gzipSync("ok"));
  });
  for (let step = 0; step < 200; step++) {
    const url = `https://site${step}.example/moved`;
    const controller = new AbortController();
    const outcome = send(url, { signal: controller.signal }).then(({ text }) => text, String);
    for (let turn = 0; turn < step / 10; turn++) await nextTurn();
    for (let tick = 0; tick < step % 10; tick++) await new Promise(process.nextTick);
    controller.abort("cancelled");
    expect((await send(url, { method: "POST", body: "q=1" })).text).toBe("ok");
    expect(["ok", "cancelled"]).toContain(await outcome);
  }
  await network.close();
  await eventually(() => expect(sockets.filter((socket) => !socket.destroyed)).toEqual([]));
});

test("a request that is already aborted sends nothing", async () => {
  const { send, dialled } = await testSite();
  await expect(send(PAGE, { signal: AbortSignal.abort(new Error("Too late")) })).rejects.toThrow("Too late");
  expect(dialled).toEqual([]);
});

test("close ends idle connections and requests in flight, and refuses later ones", async () => {
  const { network, send, failure, requests, sockets } = await testSite((request, response) => {
    if (request.url === "/page") response.end();
  });
  await send(PAGE);
  const pending = failure("https://other.example/silent");
  await eventually(() => expect(requests).toHaveLength(2));
  await network.close();
  expect((await pending).message).toContain("closed");
  expect((await failure(PAGE)).message).toContain("closed");
  await eventually(() => expect(sockets.map((socket) => socket.destroyed)).toEqual([true, true]));
});

test.each(["resetAndDestroy", "end"] as const)("a GET is sent again after one %s", async (hangUp) => {
  const { send, requests } = await testSite((request, response) => {
    if (requests.length === 1) request.socket[hangUp]();
    else response.end("ok");
  });
  expect((await send(PAGE)).text).toBe("ok");
  expect(requests).toHaveLength(2);
});

test.each([
  ["GET", 2],
  ["POST", 1],
] as const)("a %s that is always reset is unreachable after %i attempts", async (method, attempts) => {
  const { failure, requests } = await testSite((request) => request.socket.resetAndDestroy());
  expect(await failure(PAGE, { method })).toMatchObject({
    code: "unreachable",
    message: expect.stringContaining("site.example closed the connection"),
  });
  expect(requests).toHaveLength(attempts);
});

test("a POST is sent again when the server closes a kept connection just as it is used", async () => {
  const { send, requests, sockets } = await testSite((request, response) => {
    if (requests.length === 2) request.socket.end();
    else response.end("ok");
  });
  await send(PAGE);
  expect((await send(PAGE, { method: "POST", body: "q=1" })).text).toBe("ok");
  expect([requests.length, sockets.length]).toEqual([3, 2]);
});

test("a connection that the server closed while it was idle is not used again", async () => {
  const { send, sockets } = await testSite();
  await send(PAGE);
  sockets[0]?.end();
  await eventually(() => expect(sockets[0]?.destroyed).toBe(true));
  expect((await send(PAGE, { method: "POST", body: "q=1" })).text).toBe("ok");
});

test.each([
  ["huge headers", `HTTP/1.1 200 OK\r\n${`x-filler: ${"a".repeat(1000)}\r\n`.repeat(200)}\r\n`, "too_large"],
  ["one endless header", `HTTP/1.1 200 OK\r\nx-filler: ${"a".repeat(200_000)}`, "too_large"],
  ["another protocol", "SSH-2.0-OpenSSH_9.2\r\n", "unparseable"],
  ["a broken chunk", "HTTP/1.1 200 OK\r\ntransfer-encoding: chunked\r\n\r\nzz\r\n", "unparseable"],
])("a reply with %s fails without waiting for more", async (_name, reply, code) => {
  const { port } = await serveBytes((socket) => socket.write(reply));
  expect((await testNetwork({}, { fixturePort: () => port }).failure(PAGE)).code).toBe(code);
});

test("a switch of protocols that nobody asked for is only a status", async () => {
  const { port } = await serveBytes((socket) =>
    socket.write("HTTP/1.1 101 Switching\r\nconnection: upgrade\r\nupgrade: other\r\n\r\n"),
  );
  const response = await testNetwork({}, { fixturePort: () => port }).send(PAGE);
  expect(response).toMatchObject({ status: 101, text: "" });
});

test("a POST declares the length of its body in bytes", async () => {
  const { send, requests } = await testSite();
  await send(PAGE, { method: "POST", body: "q=é" });
  expect(requests[0]?.headers["content-length"]).toBe("4");
});

test("headers as large as real sites send, and early hints, are accepted", async () => {
  const { send } = await testSite((_request, response) => {
    response.writeEarlyHints({ link: "</a.css>; rel=preload; as=style" });
    response.setHeader("content-security-policy", "a".repeat(40_000)).end("ok");
  });
  expect(await send(PAGE)).toMatchObject({ status: 200, text: "ok" });
});

test("a name that is not found and a port that is closed each name their cause", async () => {
  const { failure } = testNetwork({}, { dns: { "closed.example": ["93.184.216.34"] } });
  expect(await failure("https://nowhere.example/?q=private")).toMatchObject({
    code: "unreachable",
    message: "nowhere.example was not found in DNS (ENOTFOUND).",
  });
  expect((await failure("https://closed.example/")).message).toBe(
    "closed.example refused the connection (ECONNREFUSED).",
  );
});

test("a certificate for another name fails at the first attempt", async () => {
  const dial = vi.fn(async () => {
    throw Object.assign(new Error("Another name"), { code: "ERR_TLS_CERT_ALTNAME_INVALID" });
  });
  const { failure } = testNetwork({}, { system: { resolve: async () => ["93.184.216.34"], dial } });
  expect((await failure(PAGE)).message).toContain("site.example has a TLS certificate for another name");
  expect(dial).toHaveBeenCalledOnce();
});

test("reading many sites leaves only the latest connections open", async () => {
  const { send, sockets } = await testSite();
  for (let site = 0; site < 70; site++) await send(`https://site${site}.example/`);
  await eventually(() => expect(sockets.findIndex((socket) => !socket.destroyed)).toBe(6));
  expect(sockets.filter((socket) => !socket.destroyed)).toHaveLength(64);
});

test("neither an error nor the log holds a secret, a path or a query", async () => {
  const { send, failure, logged } = await testSite();
  await send("https://user:hush@site.example/hush?q=hush", { credentials: { "x-key": "hush" } });
  const { message } = await failure(`${PAGE}?q=hush`, { credentials: { "x-key": "hush\r\nx-injected: 1" } });
  expect(logged.join()).toContain("site.example");
  expect(logged.join() + message).not.toContain("hush");
});

test("a request tells when it waits, when it gets its turn and when its headers come, at each redirect", async () => {
  const held: ServerResponse[] = [];
  const { send } = await testSite((request, response) => {
    if (request.url === "/moved") response.writeHead(302, { location: "/page" }).end();
    else held.push(response);
  });
  const ahead = Array.from({ length: 4 }, () => send(PAGE));
  const stages: string[] = [];
  const last = send("https://site.example/moved", { onStage: (stage) => stages.push(stage) });
  await eventually(() => expect(held).toHaveLength(4));
  expect(stages).toEqual(["queued"]);
  for (const response of held.splice(0)) response.end();
  await eventually(() => expect(held).toHaveLength(1));
  expect(stages).toEqual(["queued", "started", "answered", "queued", "started"]);
  held[0]?.flushHeaders();
  await eventually(() => expect(stages.slice(5)).toEqual(["answered"]));
  held[0]?.end();
  await Promise.all([...ahead, last]);
});
