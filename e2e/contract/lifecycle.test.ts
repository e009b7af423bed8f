import { spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";
import { text } from "node:stream/consumers";
import { HttpResponse, http } from "msw";
import { expect, onTestFinished, test } from "vitest";
import { PAGES } from "../../fixtures/pages/handlers.js";
import { useFixtures } from "../support/fixtures.js";
import { CLI, runCli, serverEnv } from "../support/server.js";

const fixtures = await useFixtures();

/** The server with no client library, so that every byte of its output is seen. */
async function start(protocolVersion = "2025-11-25", settings = {}) {
  const child = spawn(process.execPath, [CLI], { env: serverEnv(fixtures, settings) });
  onTestFinished(() => void child.kill("SIGKILL"));
  const lines = createInterface({ input: child.stdout })[Symbol.asyncIterator]();
  const send = (message) => child.stdin.write(`${JSON.stringify({ jsonrpc: "2.0", ...message })}\n`);
  const receive = async () => JSON.parse((await lines.next()).value);
  send({
    id: 0,
    method: "initialize",
    params: { protocolVersion, capabilities: {}, clientInfo: { name: "raw", version: "1" } },
  });
  const { result: handshake } = await receive();
  send({ method: "notifications/initialized" });
  const call = (name, args) => send({ id: 1, method: "tools/call", params: { name, arguments: args } });
  return { child, send, receive, call, handshake, exit: once(child, "exit"), log: text(child.stderr) };
}

/** Resolves when the request for a page that never answers has arrived, with a promise of its end. */
function hangingRequest() {
  return new Promise((arrived) => {
    fixtures.use(
      http.get(`${PAGES}/hang`, async ({ request }) => {
        const ended = once(request.signal, "abort");
        arrived({ ended });
        await ended;
        return HttpResponse.error();
      }),
    );
  });
}

test.each(["2024-11-05", "2025-03-26", "2025-06-18", "2025-11-25"])(
  "revision %s is spoken",
  async (revision) => {
    const { handshake, call, receive } = await start(revision);
    expect(handshake).toMatchObject({ protocolVersion: revision, serverInfo: { name: "delve-search" } });
    call("delve_sources", { picks: `${PAGES}/article` });
    expect((await receive()).result.content[0].text).toContain("## How tides work");
  },
);

test.each([
  ["its input closes", (child) => child.stdin.end()],
  ["SIGTERM arrives", (child) => child.kill("SIGTERM")],
  ["SIGINT arrives", (child) => child.kill("SIGINT")],
])("in mid-request, the server exits cleanly when %s", async (_name, stop) => {
  const hanging = hangingRequest();
  const { child, call, exit, log } = await start();
  call("delve_sources", { picks: `${PAGES}/hang` });
  await hanging;
  stop(child);
  expect(await exit).toEqual([0, null]);
  expect(await log).toContain('"code":"cancelled"');
});

test("a cancelled call ends its request and gets no answer, and the server goes on", async () => {
  const hanging = hangingRequest();
  const { send, call, receive } = await start();
  call("delve_sources", { picks: `${PAGES}/hang` });
  const { ended } = await hanging;
  send({ method: "notifications/cancelled", params: { requestId: 1 } });
  await ended;
  send({ id: 2, method: "ping" });
  expect(await receive()).toEqual({ jsonrpc: "2.0", id: 2, result: {} });
});

test("a line that is not JSON-RPC does not end the server", async () => {
  const { child, send, receive } = await start();
  child.stdin.write('not json\n{"half":true}\r\n');
  send({ id: 2, method: "ping" });
  expect((await receive()).id).toBe(2);
});

test("even the debug log holds no query, path or secret", async () => {
  const { child, call, receive, log } = await start(undefined, {
    SEARCH_LOG_LEVEL: "debug",
    GITHUB_TOKEN: "hunter2",
  });
  call("search", { query: "hunter2", sources: ["wikipedia", "github"], read_top: 1 });
  await receive();
  call("delve_sources", { picks: `${PAGES}/hunter2?key=hunter2` });
  await receive();
  child.stdin.end();
  expect(
    (await log)
      .trim()
      .split("\n")
      .map((line) => JSON.parse(line).event),
  ).toContain("call");
  expect(await log).not.toContain("hunter2");
});

test("a bad setting stops the start with one line", async () => {
  expect(await runCli([], serverEnv(fixtures, { SEARXNG_MODE: "xml" }))).toEqual({
    code: 2,
    stdout: "",
    stderr: expect.stringMatching(/^delve-search: SEARXNG_MODE must be one of: json, html\.[^\n]*\n$/),
  });
});

test("an 11 MB message is refused with an error, and the server goes on", async () => {
  const { call, receive } = await start();
  call("search", { query: "x".repeat(11 * 1024 * 1024) });
  expect(await receive()).toMatchObject({
    id: 1,
    error: { message: expect.stringContaining("larger than 10 MB") },
  });
  call("delve_sources", { picks: `${PAGES}/article` });
  expect(await receive()).toMatchObject({ id: 1, result: { structuredContent: { count: 1 } } });
});
