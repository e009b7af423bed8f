import { mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { Context } from "@deepseek-ai/cordis";
import { createScope } from "@deepseek-ai/dsh-scope";
import systemPrompt from "@deepseek-ai/dsh-system-prompt";
import * as builtInTools from "@deepseek-ai/dsh-tool-web";
import tools from "@deepseek-ai/dsh-tools";
import web from "@deepseek-ai/dsh-web";
import { http } from "msw";
import { afterAll, describe, expect, onTestFinished, test, vi } from "vitest";
import * as delve from "../../dist/dsh.js";
import { backends } from "../../fixtures/handlers.js";
import { PAGES, typed } from "../../fixtures/pages/handlers.js";
import { SETTINGS_CONTRACT, TOOL_CONTRACTS } from "../../src/contract/generated/spec.js";
import { useFixtures } from "../support/fixtures.js";
import { expectValid } from "../support/schema.js";
import { blocksOf, ROOT } from "../support/server.js";

const fixtures = await useFixtures();
const temporary = mkdtempSync(join(tmpdir(), "delve-plugin-"));
afterAll(() => rmSync(temporary, { recursive: true }));

// The plugin runs in this process, and must see none of the developer's settings.
for (const name of Object.keys(SETTINGS_CONTRACT)) {
  for (const spelling of [name, name.toLowerCase()]) vi.stubEnv(spelling, undefined);
}
vi.stubEnv("SEARCH_SANDBOX_URL", fixtures.relayUrl);
vi.stubEnv("TMPDIR", temporary);

/** The harness's real services, with the built plugin loaded. */
async function startHarness(config) {
  const ctx = new Context();
  await ctx.plugin(systemPrompt);
  await ctx.plugin(tools);
  await ctx.plugin(web, { searchProvider: "ddgs", fetchProvider: "ddgs" });
  const plugin = await ctx.plugin(delve, config);
  onTestFinished(() => plugin.dispose());
  const call = (name, args, { agent, signal = new AbortController().signal } = {}) =>
    ctx.tools.execute({ callId: "call", name, arguments: args, agent, signal });
  return { ctx, plugin, call };
}

/** An agent under a preset that mounts the built-in web tools and nothing else, scoped as the harness does it. */
async function createAgent(ctx, setUp = () => {}) {
  const preset = {};
  const agent = { id: "agent" };
  await ctx.inject(["tools"], (owner) => {
    agent.ctx = createScope(owner, agent, { parent: preset }).ctx;
  });
  await createScope(ctx, preset).ctx.plugin(builtInTools);
  setUp(agent);
  ctx.emit("agent/created", { agent });
  return agent;
}

const descriptionsFor = (ctx, agent) =>
  Object.fromEntries(ctx.tools.schemas(agent).map(({ name, description }) => [name, description]));
const slowPageRequested = () => expect.poll(() => fixtures.requests, { timeout: 30_000 }).toHaveLength(1);

describe("the tools", () => {
  test("web_search gives the spec's value, text for the model and the native card", async () => {
    const { ctx, call } = await startHarness();
    const args = { queries: ["sqlite", "wal"] };
    const result = await call("web_search", args);
    expectValid("tools/web_search.output.json", result.value);
    expect(blocksOf(result)[0]).toContain(result.value.sources[0].url);
    expect(builtInTools.searchMetaFromResult(result.meta).sources).toHaveLength(result.value.sources.length);
    const ours = ctx.tools.get("web_search");
    expect(ours.presentCall(args)).toEqual(builtInTools.presentSearchCall(args));
    expect(ours.presentResult(args, result)).toEqual(builtInTools.presentSearchResult(args, result));
  });

  test("web_fetch gives the spec's value, the saved file and the native card", async () => {
    const { ctx, call } = await startHarness();
    const args = { url: `${PAGES}/long` };
    const result = await call("web_fetch", args);
    expectValid("tools/web_fetch.output.json", result.value);
    expect(blocksOf(result)[0]).toContain(result.value.path);
    expect(readFileSync(result.value.path, "utf8")).toContain(result.value.preview);
    expect(ctx.tools.get("web_fetch").presentResult(args, result)).toEqual({
      ...builtInTools.presentFetchResult(args, result),
      card: "web",
    });
  });

  test.each([
    ["web_search", {}, "invalid_input"],
    ["web_search", null, "invalid_input"],
    ["web_search", { queries: [..."abcde"] }, "invalid_input"],
    ["web_fetch", { url: ["a", 1] }, "invalid_input"],
    ["web_fetch", { url: "ftp://pages.example/" }, "invalid_input"],
    ["web_fetch", { url: `${PAGES}/missing` }, "http_error"],
  ])("%s with %j fails with its code and a next step, and still has a title", async (name, args, code) => {
    const { ctx, call } = await startHarness();
    const result = await call(name, args);
    expect(result.isError).toBe(true);
    expect(blocksOf(result)[0]).toMatch(new RegExp(`\\[${code}: .+\\]`));
    expect(ctx.tools.get(name).presentCall(args).title).not.toBe("");
    expect(ctx.tools.get(name).presentResult(args, result)).toBeUndefined();
  });

  test("a search that no engine answers is an error", async () => {
    fixtures.use(...backends.duckduckgo.refusal);
    const { call } = await startHarness({ SEARCH_FALLBACKS: ["none"], SEARCH_LOG_LEVEL: "silent" });
    const result = await call("web_search", { query: "sqlite" });
    expect([result.isError, blocksOf(result)[0]]).toEqual([true, expect.stringContaining('"sqlite" failed')]);
  });

  test("the abort signal ends a call", async () => {
    const { call } = await startHarness();
    const controller = new AbortController();
    const result = call("web_fetch", { url: `${PAGES}/slow` }, { signal: controller.signal });
    await slowPageRequested();
    controller.abort(new Error("Stopped by the user."));
    expect(blocksOf(await result)[0]).toContain("Stopped by the user.");
  });
});

describe("the providers", () => {
  test("the native search is answered, within its limit", async () => {
    const { ctx } = await startHarness();
    const { sources, truncated } = await ctx.web.search({ query: "sqlite", maxResults: 2 });
    expect([sources.length, truncated]).toEqual([2, true]);
    expect(Object.keys(sources[0])).toEqual(expect.arrayContaining(["title", "url", "snippet"]));
  });

  test("the native fetch gives the whole text, from the final address", async () => {
    const { ctx } = await startHarness();
    expect((await ctx.web.fetch({ url: `${PAGES}/long` })).body.content.length).toBeGreaterThan(5000);
    expect(await ctx.web.fetch({ url: `${PAGES}/redirect` })).toMatchObject({
      url: `${PAGES}/article`,
      statusCode: 200,
      body: { kind: "text" },
    });
  });

  test("to the native fetch an error status is a result, and any other failure is an error", async () => {
    const { ctx } = await startHarness();
    expect(await ctx.web.fetch({ url: `${PAGES}/missing` })).toMatchObject({ statusCode: 404 });
    expect(await ctx.web.fetch({ url: `${PAGES}/forbidden` })).toMatchObject({ statusCode: 403 });
    await expect(ctx.web.fetch({ url: "ftp://pages.example/" })).rejects.toThrow("[invalid_input: ");
  });
});

describe("an agent", () => {
  test("gets our tools in place of its preset's, with read and without write", async () => {
    const { ctx } = await startHarness();
    expect(descriptionsFor(ctx, await createAgent(ctx))).toEqual({
      web_search: TOOL_CONTRACTS.web_search.description,
      web_fetch: TOOL_CONTRACTS.web_fetch.description,
      read: expect.stringContaining("no other file"),
    });
  });

  test("does not get a tool that it was denied", async () => {
    const { ctx } = await startHarness();
    const agent = await createAgent(ctx, (child) => child.ctx.tools.restrict({ deny: ["web_fetch"] }));
    expect(Object.keys(descriptionsFor(ctx, agent))).toEqual(["web_search"]);
  });

  test("reads a saved page in parts, and no other file", async () => {
    fixtures.use(http.get(`${PAGES}/lines`, () => typed("text/plain", `${"x".repeat(999)}\n`.repeat(80))));
    const { ctx, call } = await startHarness();
    const agent = await createAgent(ctx);
    const { path } = (await call("web_fetch", { url: `${PAGES}/lines` }, { agent })).value;
    const read = async (args) => blocksOf(await call("read", { file_path: path, ...args }, { agent }))[0];
    expect(await read({})).toContain("[Lines 1 to 52 of 82. To go on, use offset 53.]");
    expect(await read({ offset: "82", limit: 5 })).toMatch(
      /^82: x+\n\n\[Lines 82 to 82 of 82\. This is the end/,
    );
    expect(await read({ offset: 83 })).toContain("offset must be from 1 to 82");
    expect(await read({ limit: "many" })).toContain("must be whole numbers");
    expect(await read({ file_path: join(ROOT, "package.json") })).toContain("No saved page");
  });
});

describe("the plugin", () => {
  test("unloading ends running calls, and leaves the harness as it was", async () => {
    const { ctx, plugin, call } = await startHarness();
    const agent = await createAgent(ctx);
    const running = call("web_fetch", { url: `${PAGES}/slow` }, { agent });
    await slowPageRequested();
    await plugin.dispose();
    expect(blocksOf(await running)[0]).toContain("unloaded");
    expect(descriptionsFor(ctx)).toEqual({});
    expect(descriptionsFor(ctx, agent)).toEqual({
      web_search: expect.stringContaining("required queries array"),
      web_fetch: expect.stringContaining("decoded to text"),
    });
    await expect(ctx.web.search({ query: "sqlite" })).rejects.toThrow("not registered");
  });

  test("config overrides the environment, whose other settings still apply", async () => {
    const { call } = await startHarness({ SEARCH_SANDBOX_URL: "" });
    const refused = await call("web_fetch", { url: `${fixtures.origin}/page` });
    expect([refused.isError, fixtures.requests]).toEqual([true, []]);
    expect(blocksOf(refused)[0]).toContain("SEARCH_ALLOW_PRIVATE");

    await (await startHarness({ SEARCH_LANGUAGE: "de" })).call("web_search", { query: "sqlite" });
    expect(fixtures.requests.map(({ url, body }) => url.search + body).join()).toContain("kl=de-de");
  });

  test.each([
    [{ SEARCH_TIMEOUT_MS: "soon" }, "SEARCH_TIMEOUT_MS must be a whole number"],
    [{ SEARCH_PROXY: "socks5h://proxy.example" }, "SEARCH_PROXY is not a setting"],
    ["SEARCH_LANGUAGE=de", "config must map"],
  ])("the config %j is refused at load, by name", async (config, message) => {
    await expect(startHarness(config)).rejects.toThrow(message);
  });

  test("the build neither imports nor bundles the harness", () => {
    const dist = join(ROOT, "dist");
    const scripts = readdirSync(dist).filter((file) => file.endsWith(".js"));
    const importers = scripts.filter((file) =>
      /(from|import|require)\(?\s*["']@deepseek-ai/.test(readFileSync(join(dist, file), "utf8")),
    );
    expect(importers).toEqual([]);
    expect(readFileSync(join(dist, "THIRD_PARTY_LICENSES.txt"), "utf8")).not.toContain("@deepseek-ai");
  });
});
