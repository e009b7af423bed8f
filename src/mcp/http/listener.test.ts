import { once } from "node:events";
import { connect } from "node:net";
import { expect, onTestFinished, test, vi } from "vitest";
import { listen } from "./listener.js";

const GET = "GET / HTTP/1.1\r\nHost: localhost\r\n\r\n";

/** A server that holds each response for the test to end. */
async function start(options = {}) {
  const responses = [];
  const listener = await listen(
    { host: "127.0.0.1", port: 0, receiveMs: 30_000, answerMs: 30_000, ...options },
    (_, response) => responses.push(response),
  );
  const port = Number(new URL(listener.origin).port);
  const sockets = [];
  onTestFinished(() => {
    for (const socket of sockets) socket.destroy();
    return listener.drain();
  });
  function open(text) {
    const socket = connect(port, "127.0.0.1");
    sockets.push(socket);
    const client = { socket, received: "", closed: new Promise((resolve) => socket.on("close", resolve)) };
    socket.on("error", () => {}).on("data", (data) => (client.received += data));
    socket.write(text);
    return client;
  }
  const arrived = (count) => vi.waitFor(() => expect(responses).toHaveLength(count), 20_000);
  return { listener, port, responses, open, arrived };
}

test("a port in use stops the start with a line that says so", async () => {
  const { port } = await start();
  await expect(start({ port })).rejects.toThrow(
    `Cannot listen on 127.0.0.1 port ${port}: the port is in use.`,
  );
});

test.each([
  ["headers", "POST / HTTP/1.1\r\nHost: loc"],
  ["a body", "POST / HTTP/1.1\r\nHost: localhost\r\nContent-Length: 9\r\n\r\n{"],
])("a client that is slow to send %s is cut off", async (_, text) => {
  const client = (await start({ receiveMs: 100 })).open(text);
  await client.closed;
  expect(client.received).toMatch(/^HTTP\/1.1 408/);
});

test("every pipelined response closes when its connection does", async () => {
  const { open, responses, arrived } = await start();
  const client = open(GET.repeat(3));
  await arrived(3);
  const closes = responses.map((response) => once(response, "close"));
  client.socket.destroy();
  await Promise.all(closes);
  expect(responses.map((response) => response.destroyed)).toEqual([true, true, true]);
});

test("a drain refuses new connections and waits for a running call", async () => {
  const { listener, open, responses, arrived } = await start();
  const running = open(GET);
  await arrived(1);
  const drained = listener.drain();
  const [error] = await once(open(GET).socket, "error");
  expect(error.code).toBe("ECONNREFUSED");
  responses[0].end("answer");
  await Promise.all([drained, running.closed]);
  expect(running.received).toMatch(/Connection: close.*answer$/s);
});

test("a drain answers a request that comes on a kept connection just after it began", async () => {
  const { listener, open, responses, arrived } = await start();
  const kept = open(GET);
  await arrived(1);
  responses[0].end("first");
  await once(kept.socket, "data");
  const drained = listener.drain();
  kept.socket.write(GET);
  await arrived(2);
  responses[1].end("second");
  await Promise.all([drained, kept.closed]);
  expect(kept.received).toMatch(/first.*Connection: close.*second$/s);
});

test("a drain closes a connection that stays idle, or falls idle after its stream", async () => {
  const { listener, open, responses, arrived } = await start({ answerMs: 600_000 });
  const clients = [open(GET), open(GET)];
  await arrived(2);
  responses[0].end("whole");
  responses[1].write("stream");
  await once(responses[0], "close");
  const drained = listener.drain();
  responses[1].end("ended");
  await Promise.all([drained, ...clients.map((client) => client.closed)]);
  expect(clients.map((client) => client.received).join()).toContain("ended");
});

test("a stream that never ends cannot hold a drain open", async () => {
  const { listener, open, responses, arrived } = await start({ answerMs: 1500 });
  open(GET);
  await arrived(1);
  const trickle = setInterval(() => responses[0].write("."), 50);
  onTestFinished(() => clearInterval(trickle));
  await listener.drain();
  expect(responses[0].writableEnded).toBe(false);
});
