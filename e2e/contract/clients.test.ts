import { Client as V1Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { SEARXNG_FIXTURE_URL } from "../../fixtures/handlers.js";
import { PAGES } from "../../fixtures/pages/handlers.js";
import { useFixtures } from "../support/fixtures.js";
import { expectValid } from "../support/schema.js";
import { blocksOf, CLI, connect, serverEnv } from "../support/server.js";

const fixtures = await useFixtures();
const env = serverEnv(fixtures, { SEARXNG_SERVER_URL: SEARXNG_FIXTURE_URL, SEARCH_LOG_LEVEL: "silent" });
const PICKER = "ui://search-engine/picker.html";

async function connectV1() {
  const client = new V1Client({ name: "contract-test", version: "1.0.0" });
  await client.connect(
    new StdioClientTransport({ command: process.execPath, args: [CLI], env, stderr: "ignore" }),
  );
  return client;
}

async function connectModern() {
  const client = await connect(env, { versionNegotiation: { mode: "auto" } });
  expect(client.getNegotiatedProtocolVersion()).toBe("2026-07-28");
  return client;
}

describe.each([
  ["the @modelcontextprotocol/sdk client", connectV1],
  ["the v2 client on a 2025 revision", () => connect(env)],
  ["the v2 client on 2026-07-28", connectModern],
])("with %s", (_name, open) => {
  let client: Awaited<ReturnType<typeof open>>;
  beforeAll(async () => {
    client = await open();
    // Having listed the tools, a client checks each result against the served output schema.
    await client.listTools();
  });
  afterAll(() => client.close());

  test("the tools are listed as read-only, and only search links the picker", async () => {
    const { tools } = await client.listTools();
    expect(tools.map(({ name, _meta }) => [name, _meta?.ui])).toEqual([
      ["search", { resourceUri: PICKER }],
      ["delve_sources", undefined],
      ["search_web", undefined],
    ]);
    for (const tool of tools)
      expect(tool.annotations).toMatchObject({ readOnlyHint: true, openWorldHint: true });
  });

  test("a search's results can be passed to delve_sources as they are", async () => {
    const found = await client.callTool({
      name: "search",
      arguments: { query: "sqlite wal", sources: ["searxng", "wikipedia"] },
    });
    expectValid("tools/search.output.json", found.structuredContent);
    expect(blocksOf(found)[0]).toBe(JSON.stringify(found.structuredContent));
    const picks = found.structuredContent.results.slice(0, 2);

    const read = await client.callTool({ name: "delve_sources", arguments: { picks } });
    expectValid("tools/delve_sources.output.json", read.structuredContent);
    expect(read.structuredContent.pages).toMatchObject(
      picks.map(({ id, url, source }) => ({
        id,
        url,
        source,
        content: expect.stringContaining("sample data"),
      })),
    );
  });

  test("search_web gives its two blocks and no structured content", async () => {
    const result = await client.callTool({ name: "search_web", arguments: { query: "sqlite wal" } });
    const [heading, json, ...rest] = blocksOf(result);
    expect([heading, rest, result.structuredContent]).toEqual([
      "Search results for 'sqlite wal':",
      [],
      undefined,
    ]);
    expectValid("tools/search_web.output.json", JSON.parse(json));
    expect(json).toMatch(/^\[\n {2}\{\n {4}"url": "http/);
  });

  test("a failed call is an error result, with its entries when it has some", async () => {
    const refused = await client.callTool({
      name: "search",
      arguments: { query: "wal", time_range: "decade" },
    });
    expect(refused.isError).toBe(true);
    expect(blocksOf(refused)[0]).toContain("time_range must be one of: day, week, month, year.");

    const failed = await client.callTool({ name: "delve_sources", arguments: { picks: `${PAGES}/missing` } });
    expect(failed.isError).toBe(true);
    expectValid("tools/delve_sources.output.json", failed.structuredContent);
  });

  test("a tool that is not listed is a protocol error", async () => {
    await expect(client.callTool({ name: "web_fetch", arguments: { url: PAGES } })).rejects.toThrow(
      "SEARCH_TOOLS",
    );
  });

  test("the picker is the one resource", async () => {
    const mimeType = "text/html;profile=mcp-app";
    expect((await client.listResources()).resources).toMatchObject([
      { uri: PICKER, name: "picker_view", mimeType },
    ]);
    expect((await client.readResource({ uri: PICKER })).contents).toMatchObject([
      { mimeType, text: expect.stringMatching(/^<!doctype html>/i), _meta: { ui: { prefersBorder: true } } },
    ]);
    await expect(client.readResource({ uri: "ui://search-engine/other.html" })).rejects.toThrow("other.html");
  });
});
