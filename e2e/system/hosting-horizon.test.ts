import { readFileSync, rmSync } from "node:fs";
import { delimiter, dirname, join } from "node:path";
import type { Client } from "@modelcontextprotocol/client";
import { beforeAll, describe, expect, test, vi } from "vitest";
import { PAGES, pageHandlers } from "../../fixtures/pages/handlers.js";
import { type FixtureServer, startFixtureServer } from "../../fixtures/server.js";
import { connectHttp, HELD_TEXT, holdPages, post, readCall, toolCall } from "../contract/http-support.js";
import { CACHE, condaProgram, freePort, mustRun, startProgram } from "../support/programs.js";
import { ROOT, runProgram, serverEnv } from "../support/server.js";

const ENTRY = `${join(ROOT, "deploy/horizon/main.py")}:mcp`;
const PICKER_URI = "ui://search-engine/picker.html";

let fastmcp: string;
let fixtures: FixtureServer;
let env: NodeJS.ProcessEnv;
beforeAll(async () => {
  fastmcp = await condaProgram("fastmcp=3.1.0", "fastmcp");
  fixtures = await startFixtureServer(pageHandlers);
  env = serverEnv(fixtures, {
    PATH: [dirname(fastmcp), dirname(process.execPath), process.env.PATH].join(delimiter),
    FASTMCP_CHECK_FOR_UPDATES: "off",
    FASTMCP_HOME: join(CACHE, "fastmcp-home"),
    SEARCH_TOOLS: "search,delve_sources,web_fetch",
  });
  return () => fixtures.close();
});

test("fastmcp inspect finds the tools and the picker, and not web_fetch", async () => {
  // On standard output the report is wrapped to the terminal's width, and is no longer JSON.
  const file = join(CACHE, "fastmcp-inspect.json");
  rmSync(file, { force: true });
  await mustRun(fastmcp, ["inspect", ENTRY, "--format", "mcp", "--output", file], { env });
  const report = JSON.parse(readFileSync(file, "utf8"));
  expect(report.tools.map((tool) => tool.name)).toEqual(["search", "delve_sources"]);
  expect(report.resources.map((resource) => resource.uri)).toEqual([PICKER_URI]);
});

test("a bad setting stops the start, and is named", async () => {
  const { code, stderr } = await runProgram(fastmcp, ["run", ENTRY], {
    env: { ...env, SEARXNG_MODE: "xml" },
  });
  expect(code).not.toBe(0);
  expect(stderr).toContain("SEARXNG_MODE must be");
});

describe("served over stateless HTTP", () => {
  let client: Client;
  let url: string;
  beforeAll(async () => {
    const port = await freePort();
    const flags = ["--transport", "http", "--stateless", "--host", "127.0.0.1", "--port", String(port)];
    const proxy = await startProgram(fastmcp, ["run", ENTRY, ...flags], { env, ready: port });
    url = `http://127.0.0.1:${port}/mcp`;
    client = await connectHttp(url);
    return () => client.close().then(() => proxy.stop());
  });
  const read = (page) => client.callTool({ name: "delve_sources", arguments: { picks: [page] } });

  // This goes first, as FastMCP ties its session with Node to the first request.
  test("a caller is not sent the progress of another", async () => {
    const held = holdPages();
    fixtures.use(held.handler);
    const withProgress = (call) => ({ ...call, params: { ...call.params, _meta: { progressToken: 1 } } });
    const first = post(url, withProgress(readCall(held.url("first"))));
    await vi.waitUntil(() => held.signals.length > 0, 60_000);
    await post(url, withProgress(readCall(`${PAGES}/markdown`)));
    held.release();
    const { body } = await first;
    expect(body).toContain(HELD_TEXT);
    expect(body).not.toContain("Tide notes");
  });

  test("calls at the same time each get their own answer", async () => {
    const pages = Array.from({ length: 8 }, (_, index) => `${PAGES}/text?${index}`);
    const replies = await Promise.all(pages.map((page) => post(url, readCall(page))));
    expect(replies.map(({ body }) => /"url":"(.+?)"/.exec(body)?.[1] ?? body)).toEqual(pages);
  });

  test("a page is read by the route that the environment names, and is not kept for the next caller", async () => {
    fixtures.reset();
    await read(`${PAGES}/article`);
    const { structuredContent } = await read(`${PAGES}/article`);
    expect(structuredContent.pages[0].title).toBe("How tides work");
    expect(fixtures.requests.map((request) => request.relayed)).toEqual([true, true]);
  });

  test("the search tool still leads to the picker", async () => {
    const { tools } = await client.listTools();
    const { contents } = await client.readResource({ uri: tools[0]._meta.ui.resourceUri });
    expect(contents[0]).toMatchObject({ uri: PICKER_URI, mimeType: "text/html;profile=mcp-app" });
  });

  test("web_fetch cannot be called", async () => {
    const { body } = await post(url, toolCall("web_fetch", { url: `${PAGES}/json` }));
    expect(body).toContain("Unknown tool");
  });
});
