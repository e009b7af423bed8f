import { randomBytes } from "node:crypto";
import type { Socket } from "node:net";
import { gzipSync } from "node:zlib";
import { expect, test, vi } from "vitest";
import { serveBytes, testNetwork, testSite } from "../../../fixtures/network.js";

const PAGE = "https://site.example/page";
const LONG = randomBytes(30_000).toString("hex");

async function rawSite(answer: (socket: Socket) => void) {
  const server = await serveBytes(answer);
  return { ...server, ...testNetwork({}, { fixturePort: () => server.port }) };
}

test.each([
  ["bytes 0-4/5", undefined],
  ["Bytes 0-4/5", undefined],
  ["bytes 0-4/6", true],
  ["bytes 1-5/6", true],
  ["bytes 0-4/*", true],
  [[], true],
])("with a 206 and the range %j, isPartial is %s", async (range, isPartial) => {
  const { send } = await testSite((_request, response) =>
    response.setHeader("content-range", range).writeHead(206).end("hello"),
  );
  const response = await send(PAGE);
  expect([response.text, response.isPartial]).toEqual(["hello", isPartial]);
});

test("a part of a compressed body is read as far as it goes", async () => {
  const { send } = await testSite((_request, response) =>
    response.writeHead(206, { "content-encoding": "gzip" }).end(gzipSync(LONG).subarray(0, 20_000)),
  );
  const { text, isPartial } = await send(PAGE);
  expect(isPartial).toBe(true);
  expect(text.length).toBeGreaterThan(16_000);
  expect(LONG.startsWith(text)).toBe(true);
});

// A folded line sends the request to the lenient parser.
const HEADS = ["HTTP/1.1 200 OK\r\n", "HTTP/1.0 200 OK\r\n", "HTTP/1.1 200 OK\r\nx-folded: a\r\n b\r\n"];

test.each(HEADS)(
  "a body with no length is whole after a close, and partial after a reset: %j",
  async (head) => {
    const reply = `${head}\r\nhello`;
    const closed = await (await rawSite((socket) => socket.end(reply))).send(PAGE);
    expect([closed.text, closed.isPartial]).toEqual(["hello", undefined]);

    const atOnce = await rawSite((socket) => socket.write(reply, () => socket.resetAndDestroy()));
    expect(await atOnce.send(PAGE)).toMatchObject({ text: "hello", isPartial: true });

    const later = await rawSite((socket) => socket.write(reply));
    const onBytes = () => void later.sockets.at(-1)?.resetAndDestroy();
    expect(await later.send(PAGE, { onBytes })).toMatchObject({ text: "hello", isPartial: true });
  },
);

test.each([
  ["transfer-encoding: chunked\r\n\r\n5\r\nhello\r\n", true],
  ["transfer-encoding: chunked\r\n\r\n5\r\nhello\r\n0\r\n\r\n", undefined],
  ["connection: close\r\ncontent-length: 5\r\n\r\nhello", undefined],
])("after %j and a reset, isPartial is %s", async (rest, isPartial) => {
  for (const head of HEADS) {
    const { send } = await rawSite((socket) => socket.write(head + rest, () => socket.resetAndDestroy()));
    const response = await send(PAGE);
    expect([response.text, response.isPartial]).toEqual(["hello", isPartial]);
  }
});

test.each(["\r\n", "content-length: 9\r\n\r\nhello"])(
  "a reset after %j leaves nothing to use",
  async (rest) => {
    const { failure } = await rawSite((socket) =>
      socket.write(`HTTP/1.1 200 OK\r\n${rest}`, () => socket.resetAndDestroy()),
    );
    expect((await failure(PAGE)).message).toContain("cut short");
  },
);

test.each([404, 429, 503])(
  "a %i whose body stalls is given with what came, and hung up on",
  async (status) => {
    const { send, sockets } = await testSite((_request, response) =>
      response.writeHead(status, { "retry-after": "7" }).write("Slow down"),
    );
    const response = await send(PAGE);
    expect(response).toMatchObject({ status, text: "Slow down", headers: { "retry-after": "7" } });
    expect(response.isPartial).toBeUndefined();
    await vi.waitFor(() => expect(sockets[0]?.destroyed).toBe(true), 20_000);
  },
);

test("an error page that drips for ever, or stalls under the lenient parser, is given too", async () => {
  const dripping = await testSite((_request, response) => {
    const timer = setInterval(() => response.write("a"), 20);
    response.writeHead(404).on("close", () => clearInterval(timer));
  });
  expect((await dripping.send(PAGE)).status).toBe(404);
  const lenient = await rawSite((socket) => socket.write("HTTP/1.1 429 No\ncontent-length: 99\n\nSlow"));
  expect(await lenient.send(PAGE)).toMatchObject({ status: 429, text: "Slow" });
});
