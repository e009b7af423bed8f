import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, expect, onTestFinished, test } from "vitest";
import { backends } from "../../fixtures/handlers.js";
import { PAGES } from "../../fixtures/pages/handlers.js";
import { useFixtures } from "../support/fixtures.js";
import { expectValid } from "../support/schema.js";
import { blocksOf, connect, serverEnv } from "../support/server.js";

const fixtures = await useFixtures();
const temporary = mkdtempSync(join(tmpdir(), "delve-web-tools-"));
afterAll(() => rmSync(temporary, { recursive: true }));

async function callOverMcp(name, args, settings = {}) {
  const client = await connect(
    serverEnv(fixtures, { SEARCH_TOOLS: "web_search,web_fetch", TMPDIR: temporary, ...settings }),
  );
  onTestFinished(() => client.close());
  return client.callTool({ name, arguments: args });
}

test("web_search answers four queries as the spec says", async () => {
  const { structuredContent, isError } = await callOverMcp("web_search", { queries: [..."abcd"] });
  expectValid("tools/web_search.output.json", structuredContent);
  expect([isError, structuredContent.errors]).toEqual([undefined, undefined]);
  expect(structuredContent.sources.length).toBeGreaterThan(1);
});

test("web_search is an error when the engine refuses every query", async () => {
  fixtures.use(...backends.duckduckgo.refusal);
  const result = await callOverMcp("web_search", { queries: ["a", "b"] }, { SEARCH_FALLBACKS: "none" });
  expectValid("tools/web_search.output.json", result.structuredContent);
  expect(result.isError).toBe(true);
  expect(result.structuredContent.errors.map(({ query }) => query)).toEqual(["a", "b"]);
});

test("web_fetch saves the page, and its text alone leads to the file and its headings", async () => {
  const result = await callOverMcp("web_fetch", { url: " <pages.example/long?key=secret> " });
  expectValid("tools/web_fetch.output.json", result.structuredContent);
  const { path, preview, notice, line_count, next_line, outline } = result.structuredContent;
  expect(path).toMatch(/dsh-web-fetch\/pages-example-long-delve-\w+\.md$/);
  expect(readFileSync(path, "utf8")).toContain(preview);
  const { line, level, title } = outline.at(-1);
  const heading = `${line}: ${"#".repeat(level)} ${title}`;
  for (const fact of [path, preview, notice, `${line_count} lines`, `offset ${next_line}`, heading]) {
    expect(blocksOf(result)[0]).toContain(fact);
  }
});

test("when saving fails, web_fetch still gives the preview, with the reason", async () => {
  const result = await callOverMcp(
    "web_fetch",
    { url: `${PAGES}/text` },
    { TMPDIR: join(temporary, "missing") },
  );
  expectValid("tools/web_fetch.output.json", result.structuredContent);
  expect(result.isError).toBeUndefined();
  expect(result.structuredContent).not.toHaveProperty("path");
  expect(result.structuredContent.save_error).toContain("ENOENT");
  expect(blocksOf(result)[0]).toMatch(/Not saved: ENOENT.*High water is at noon\./s);
});
