import { Client as LegacyClient } from "@modelcontextprotocol/sdk/client/index.js";
import { StreamableHTTPClientTransport as LegacyTransport } from "@modelcontextprotocol/sdk/client/streamableHttp.js";
import { afterAll, beforeAll, describe, expect, test, vi } from "vitest";
import { backendHandlers } from "../../fixtures/handlers.js";
import { PAGES, pageHandlers } from "../../fixtures/pages/handlers.js";
import { type FixtureServer, startFixtureServer } from "../../fixtures/server.js";
import { expectValid } from "../support/schema.js";
import { blocksOf, runCli, serverEnv } from "../support/server.js";
import {
  connectHttp,
  holdPages,
  PING,
  post,
  readCall,
  type Served,
  startServe,
  toolCall,
} from "./http-support.js";

const TOKEN = "a-token-for-tests";
const headers = { authorization: `Bearer ${TOKEN}` };
const eventually = (check) => vi.waitFor(check, 30_000);

let fixtures: FixtureServer;
let served: Served;
beforeAll(async () => {
  fixtures = await startFixtureServer([...pageHandlers, ...backendHandlers]);
  served = await startServe(serverEnv(fixtures, { SEARCH_AUTH_TOKEN: TOKEN, SEARCH_TOOLS: "all" }));
});
afterAll(() => Promise.all([served.stop("SIGKILL"), fixtures.close()]));

async function connectLegacy() {
  const client = new LegacyClient({ name: "http-test", version: "1.0.0" });
  await client.connect(new LegacyTransport(new URL(served.url), { requestInit: { headers } }));
  return client;
}
const connectModern = () =>
  connectHttp(
    served.url,
    { requestInit: { headers } },
    { versionNegotiation: { mode: { pin: "2026-07-28" } } },
  );

describe.each([
  ["2025-11-25", connectLegacy],
  ["2026-07-28", connectModern],
])("a client of the %s protocol", (version, connect) => {
  let client: Awaited<ReturnType<typeof connect>>;
  beforeAll(async () => {
    client = await connect();
    return () => client.close();
  });

  test("searches, and reads a page", async () => {
    const found = await client.callTool({
      name: "search",
      arguments: { query: "sqlite", sources: ["hackernews"] },
    });
    expectValid("tools/search.output.json", found.structuredContent);
    expect(found.structuredContent.results[0].url).toMatch(/^https:/);
    const read = await client.callTool({ name: "delve_sources", arguments: { picks: [`${PAGES}/text`] } });
    expect(read.structuredContent.pages[0].content).toContain("High water is at noon.");
  });

  test("gets the picker", async () => {
    const { tools } = await client.listTools();
    const { contents } = await client.readResource({ uri: tools[0]._meta.ui.resourceUri });
    expect(contents[0].text).toMatch(/^<!doctype html>/i);
  });

  test("is not offered web_fetch, and is told why", async () => {
    expect((await client.listTools()).tools.map((tool) => tool.name)).not.toContain("web_fetch");
    const result = await client.callTool({ name: "web_fetch", arguments: { url: `${PAGES}/text` } });
    expect(result.isError).toBe(true);
    expect(blocksOf(result)[0]).toContain("out of the caller's reach");
  });

  test("cancels its call by disconnecting", async () => {
    const held = holdPages();
    fixtures.use(held.handler);
    const leaver = await connect();
    const call = leaver.callTool({ name: "delve_sources", arguments: { picks: [held.url(version)] } });
    await eventually(() => expect(held.signals).toHaveLength(1));
    const before = served.logged("call").filter(({ code }) => code === "cancelled").length;
    await Promise.all([expect(call).rejects.toThrow(), leaver.close()]);
    await eventually(() => {
      expect(held.signals[0].aborted).toBe(true);
      expect(served.logged("call").filter(({ code }) => code === "cancelled")).toHaveLength(before + 1);
    });
  });
});

test("the server binds loopback, and /healthz needs no token and takes any Host", async () => {
  expect(served.url).toMatch(/^http:\/\/127\.0\.0\.1:\d+\/mcp$/);
  const probe = { method: "GET", headers: { host: "probe.example" } };
  expect(await post(new URL("/healthz", served.url).href, "", probe)).toMatchObject({
    status: 200,
    body: '{"status":"ok"}',
  });
});

test("no session is made", async () => {
  const clientInfo = { name: "http-test", version: "1" };
  const params = { protocolVersion: "2025-06-18", capabilities: {}, clientInfo };
  const reply = await post(served.url, { ...PING, method: "initialize", params }, { headers });
  expect(reply.body).toContain('"serverInfo"');
  expect(reply.headers).not.toHaveProperty("mcp-session-id");
});

test.each([
  ["no token", { headers: { authorization: "" } }, PING, 401],
  ["a wrong token", { headers: { authorization: `Bearer ${TOKEN}x` } }, PING, 401],
  ["a foreign Host", { headers: { host: "rebound.example" } }, PING, 403],
  ["a foreign Origin", { headers: { origin: "https://other.example" } }, PING, 403],
  ["another path", { path: "/sse" }, PING, 404],
  ["GET", { method: "GET" }, "", 405],
  ["DELETE", { method: "DELETE" }, "", 405],
  ["no body", {}, "", 400],
  ["broken JSON", {}, '{"jsonrpc":', 400],
  ["JSON that is no message", {}, "null", 400],
  ["JSON nested without end", {}, `${"[".repeat(200_000)}${"]".repeat(200_000)}`, 400],
  ["a form's content type", { headers: { "content-type": "text/plain" } }, PING, 415],
  ["a large body", {}, " ".repeat(2_000_000), 413],
  ["a large chunked body", { headers: { "transfer-encoding": "chunked" } }, " ".repeat(2_000_000), 413],
  ["a long batch", {}, Array.from({ length: 21 }, (_, id) => ({ ...PING, id })), 413],
])("a request with %s is refused in words", async (_, options, message, status) => {
  const reply = await post(served.url, message, { ...options, headers: { ...headers, ...options.headers } });
  expect(reply.status).toBe(status);
  expect(JSON.parse(reply.body).error.message).toMatch(/\w+ \w+/);
});

test("a byte order mark and a last slash do no harm", async () => {
  const reply = await post(`${served.url}/`, `\uFEFF${JSON.stringify(PING)}`, { headers });
  expect(reply.body).toContain('"result":{}');
});

test("each call is one line of the log, with no query, page, token or address", async () => {
  const before = served.logged("call").length;
  await post(served.url, toolCall("search", { query: "confidential", sources: ["hackernews"] }), { headers });
  await post(served.url, toolCall("confidential", {}), { headers });
  await post(served.url, readCall(`${PAGES}/missing?confidential`), { headers });
  const line = { time: expect.any(String), level: "info", event: "call", ms: expect.any(Number) };
  const caller = expect.stringMatching(/^[0-9a-f]+$/);
  await eventually(() =>
    expect(served.logged("call").slice(before)).toEqual([
      { ...line, caller, tool: "search", isError: false },
      expect.objectContaining({ ...line, caller, tool: "delve_sources", isError: true }),
    ]),
  );
  expect(served.output().replace(served.url, "")).not.toMatch(new RegExp(`confidential|${TOKEN}|127\\.0`));
});

test.each([
  [["--host", "0.0.0.0"], {}, "needs authentication"],
  [[], { SEARCH_OAUTH_ISSUER: "https://id.example" }, "SEARCH_PUBLIC_URL"],
  [[], { SEARCH_TOOLS: "search,web_fetch" }, "out of the caller's reach"],
  [[], {}, "the port is in use"],
])("serve %j with %j stops with one line: %s", async (flags, settings, problem) => {
  const port = new URL(served.url).port;
  const { code, stderr } = await runCli(["serve", "--port", port, ...flags], serverEnv(fixtures, settings));
  expect(code).toBe(2);
  expect(stderr.trimEnd().split("\n")).toEqual([expect.stringContaining(problem)]);
});
