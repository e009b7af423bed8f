import { randomBytes } from "node:crypto";
import { constants, type ServerHttp2Stream } from "node:http2";
import { text } from "node:stream/consumers";
import { setImmediate as nextTurn } from "node:timers/promises";
import fc from "fast-check";
import { expect, test, vi } from "vitest";
import { slowly, testNetwork } from "../../fixtures/network.js";
import { Failure } from "../../src/contract/failure.js";
import { reply, type StreamListener, startHttp2Site } from "./proxies/http2-site.js";
import { trustedIdentity } from "./proxies/trust.js";

vi.setConfig({ testTimeout: 30_000 });

const { NGHTTP2_CANCEL, NGHTTP2_INTERNAL_ERROR, NGHTTP2_REFUSED_STREAM, NGHTTP2_HTTP_1_1_REQUIRED } =
  constants;
const POST = { method: "POST", body: "q=é" } as const;
const dns = { "site.example": ["93.184.216.34"], "other.example": ["93.184.216.34"] };
const eventually = (check: () => void) => vi.waitFor(check, { timeout: 10_000, interval: 5 });
const identity = await trustedIdentity(["DNS:site.example", "DNS:other.example"]);

async function site(answer?: StreamListener) {
  const server = await startHttp2Site(identity, answer);
  const client = testNetwork({}, { dns });
  const open = () => client.connections.filter((socket) => !socket.destroyed);
  return { ...server, ...client, open, url: `https://site.example:${server.port}` };
}

/** Holds every request but those for /now. */
const holding: StreamListener = (stream, headers) => headers[":path"] === "/now" && reply(stream);

/** Sends RST_STREAM at once. `close` would first end the body properly. */
function reset(stream: ServerHttp2Stream, code: number) {
  stream.end = () => stream;
  stream.close(code);
}

test("twenty requests share one connection at once, and the next waits", async () => {
  const { send, url, streams, open } = await site(holding);
  const started: number[] = [];
  const all = Array.from({ length: 21 }, (_, n) =>
    send(`${url}/${n}`, { onStage: (stage) => stage === "started" && started.push(n) }),
  );
  await eventually(() => expect([streams.length, open().length]).toEqual([20, 1]));
  expect(started).toHaveLength(20);
  for (const { stream, headers } of streams.toReversed()) reply(stream, headers[":path"]);
  await eventually(() => expect(streams).toHaveLength(21));
  reply(streams[20].stream, "/20");
  expect((await Promise.all(all)).map(({ text }) => text)).toEqual(all.map((_, n) => `/${n}`));
});

test("through a relay that speaks HTTP/2, a site still gets four requests at once", async () => {
  const { url, streams } = await site(() => {});
  const { send } = testNetwork({ SEARCH_SANDBOX_URL: `${url}/?url=` }, { dns });
  const hosts = [...Array(6).fill("a"), "b"];
  for (const host of hosts) send(`https://${host}.example/`).catch(() => {});
  await eventually(() => expect(streams).toHaveLength(5));
  await slowly();
  expect(streams.filter(({ headers }) => headers[":path"]?.includes("a.example"))).toHaveLength(4);
});

test("a POST does not wait for other streams, and carries its body", async () => {
  const { send, url, streams } = await site(async (stream, headers) => {
    if (headers[":method"] === "POST") reply(stream, await text(stream.iterator({ destroyOnReturn: false })));
  });
  send(url).catch(() => {});
  await eventually(() => expect(streams).toHaveLength(1));
  expect((await send(url, POST)).text).toBe("q=é");
  expect(streams[1].headers).toMatchObject({ ":authority": new URL(url).host, "content-length": "4" });
});

test("hosts that share an address and a certificate share no connection, and nor do lanes", async () => {
  const { send, url, streams, sessions } = await site();
  for (const _round of [1, 2]) {
    await send(url);
    await send(url.replace("site", "other"));
    await send(url, { ownServer: true });
  }
  expect(streams.map(({ stream }) => stream.id)).toEqual([1, 1, 1, 3, 3, 3]);
  expect(sessions).toHaveLength(3);
});

test("cancelling resets its own stream and no other", async () => {
  const { send, url, streams, sessions } = await site((stream, headers) => {
    if (headers[":path"] === "/dripping") {
      stream.respond();
      stream.write(randomBytes(1_000_000));
    } else holding(stream, headers);
  });
  const kept = send(`${url}/kept`);
  await eventually(() => expect(streams).toHaveLength(1));
  const controller = new AbortController();
  const { signal } = controller;
  const onBytes = vi.fn(() => new Promise<void>(() => {}));
  const cancelled = ["silent", "dripping"].map((path) =>
    send(`${url}/${path}`, { signal, onBytes }).catch(String),
  );
  await eventually(() => expect(onBytes).toHaveBeenCalled());
  controller.abort("cancelled");
  expect(await Promise.all(cancelled)).toEqual(["cancelled", "cancelled"]);
  await eventually(() =>
    expect(streams.map(({ stream }) => stream.rstCode)).toEqual([0, NGHTTP2_CANCEL, NGHTTP2_CANCEL]),
  );
  reply(streams[0].stream);
  expect([(await kept).text, (await send(`${url}/now`)).text, sessions.length]).toEqual(["ok", "ok", 1]);
});

test("a connection that was silent until its request gave up is not used again", async () => {
  const { send, url, streams, sessions, open } = await site(holding);
  await send(`${url}/now`);
  const controller = new AbortController();
  const silent = send(url, { signal: controller.signal }).catch(String);
  await eventually(() => expect(streams).toHaveLength(2));
  controller.abort("late");
  await silent;
  await send(`${url}/now`);
  await eventually(() => expect([sessions.length, open().length]).toEqual([2, 1]));
});

test("replies that a GOAWAY still promises arrive whole, and later requests get a new connection", async () => {
  const { send, url, streams, sessions, plainRequests, open } = await site(holding);
  const promised = [send(url), send(url, POST)];
  await eventually(() => expect(streams).toHaveLength(2));
  const [session] = sessions.filter(({ destroyed }) => !destroyed);
  session.goaway();
  await slowly();
  expect((await send(`${url}/now`)).text).toBe("ok");
  expect(streams[2].stream.id).toBe(1);
  for (const { stream } of streams.slice(0, 2)) reply(stream.resume(), "late");
  expect((await Promise.all(promised)).map(({ text }) => text)).toEqual(["late", "late"]);
  expect(plainRequests).toEqual([]);
  await eventually(() => expect(open().length).toBe(1));
});

test("a POST that a GOAWAY leaves out is sent again", async () => {
  const { send, url, plainRequests } = await site((stream) =>
    stream.id === 1 ? reply(stream) : stream.session?.goaway(0, 1),
  );
  await send(url);
  expect((await send(url, POST)).text).toBe("HTTP/1.1");
  expect(plainRequests).toEqual(["POST /"]);
});

const DROPS: [string, StreamListener, postIsRepeated: boolean][] = [
  ["is refused", (stream) => stream.close(NGHTTP2_REFUSED_STREAM), true],
  ["needs HTTP/1.1", (stream) => stream.close(NGHTTP2_HTTP_1_1_REQUIRED), true],
  ["is reset", (stream) => stream.close(NGHTTP2_INTERNAL_ERROR), false],
  ["is cancelled", (stream) => stream.close(NGHTTP2_CANCEL), false],
  ["is closed", (stream) => stream.close(), false],
  ["meets a GOAWAY with an error", (stream) => stream.session?.goaway(NGHTTP2_INTERNAL_ERROR), false],
  ["loses its connection", (stream) => stream.session?.destroy(), false],
];

test.each(DROPS)(
  "a GET that %s is sent again over HTTP/1.1, and a POST if it is safe",
  async (_name, drop, isRepeated) => {
    const first = await site(drop);
    expect((await first.send(first.url)).text).toBe("HTTP/1.1");
    const { send, failure, url, plainRequests } = await site(drop);
    if (isRepeated) expect((await send(url, POST)).text).toBe("HTTP/1.1");
    else expect((await failure(url, POST)).message).toMatch(/^site\.example:\d+ .* without answering/);
    expect(plainRequests).toHaveLength(isRepeated ? 1 : 0);
  },
);

type Site = Awaited<ReturnType<typeof site>>;
const CUTS: [string, (server: Site) => void][] = [
  ["a cancelled stream", ({ streams }) => reset(streams[0].stream, NGHTTP2_CANCEL)],
  ["a failed stream", ({ streams }) => streams[0].stream.destroy(new Error("Failed"))],
  ["a GOAWAY with an error", ({ sessions }) => sessions[0].goaway(NGHTTP2_INTERNAL_ERROR)],
  ["a closed connection", ({ sockets }) => sockets[0].destroy()],
  ["a reset connection", ({ sockets }) => sockets[0].resetAndDestroy()],
];

test.each(CUTS)("a body that ends in %s is never taken for whole", async (_name, cut) => {
  const starting = (headers) =>
    site((stream) => {
      stream.respond(headers);
      stream.write("hello");
    });
  const open = await starting({});
  const partial = await open.send(open.url, { onBytes: () => void cut(open) });
  expect(partial).toMatchObject({ text: "hello", isPartial: true });
  const declared = await starting({ "content-length": 9 });
  const { message } = await declared.failure(declared.url, { onBytes: () => void cut(declared) });
  expect(message).toContain("cut short");
});

const ENDINGS: [string, (stream: ServerHttp2Stream, body: Buffer) => void][] = [
  ["ends plainly", reply],
  [
    "adds trailers",
    (stream, body) => {
      stream.respond({}, { waitForTrailers: true });
      stream.on("wantTrailers", () => stream.sendTrailers({ "server-timing": "total" })).end(body);
    },
  ],
  [
    "hangs up",
    (stream, body) => {
      stream.session?.close();
      reply(stream, body);
    },
  ],
];

test.each(ENDINGS)("a slow reader gets the whole body from a server that %s", async (_name, finish) => {
  for (const size of [0, 5, 200_000, 2_000_000]) {
    const body = randomBytes(size);
    const { send, url } = await site((stream) => finish(stream, body));
    const response = await send(url, { onBytes: slowly });
    expect([response.body.length, body.equals(response.body), response.isPartial]).toEqual([
      size,
      true,
      undefined,
    ]);
  }
});

test("a redirect keeps its cookies and the UTF-8 of its address, after early hints", async () => {
  const { send, url, streams } = await site((stream, headers) => {
    if (headers[":path"] !== "/") return reply(stream);
    stream.additionalHeaders({ ":status": 103, link: "</a.css>; rel=preload" });
    const location = Buffer.from("/café").toString("latin1");
    stream.respond({ ":status": 302, location, "set-cookie": ["a=1", "b=2"] });
  });
  expect((await send(url)).url).toBe(`${url}/caf%C3%A9`);
  expect(streams[1].headers.cookie).toBe("a=1; b=2");
});

test("a 429 whose body stalls is given at once, and its connection is kept", async () => {
  const { send, url, sessions } = await site((stream) => {
    stream.respond({ ":status": 429 });
    stream.write("Slow down");
  });
  for (const _round of [1, 2]) expect(await send(url)).toMatchObject({ status: 429, text: "Slow down" });
  expect(sessions).toHaveLength(1);
});

test("whatever befalls the other streams, each request ends truthfully and no connection is left", async () => {
  const body = randomBytes(50_000).toString("hex");
  const acts: StreamListener[] = [
    ...DROPS.map(([, drop]) => drop),
    ...[...ENDINGS, ...ENDINGS].map(
      ([, finish]) =>
        (stream) =>
          finish(stream, Buffer.from(body)),
    ),
  ];
  const { network, send, url, open } = await site((stream, headers) =>
    acts[Number(headers[":path"]?.slice(1))](stream, headers),
  );
  const step = fc.tuple(fc.nat(acts.length - 1), fc.nat(12));
  for (const steps of fc.sample(fc.array(step, { maxLength: 8 }), { seed: 1, numRuns: 150 })) {
    const outcomes = steps.map(async ([act, turns]) => {
      const controller = new AbortController();
      const outcome = send(`${url}/${act}`, { signal: controller.signal }).then(
        ({ text, isPartial }) => text === body || text === "HTTP/1.1" || (isPartial && body.startsWith(text)),
        (error) => error === "cancelled" || error instanceof Failure,
      );
      for (let turn = 0; turn < turns; turn++) await nextTurn();
      if (turns < 5) controller.abort("cancelled");
      return outcome;
    });
    expect(await Promise.all(outcomes)).toEqual(steps.map(() => true));
  }
  await network.close();
  await eventually(() => expect(open().length).toBe(0));
});
