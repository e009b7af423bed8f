import type { Client } from "@modelcontextprotocol/client";
import { http } from "msw";
import { afterAll, beforeAll, beforeEach, expect, onTestFinished, test } from "vitest";
import { PAGES, pageHandlers, typed } from "../../fixtures/pages/handlers.js";
import { articleHtml } from "../../fixtures/pages/html.js";
import { buildPdf } from "../../fixtures/pages/pdf.js";
import { siteHandlers } from "../../fixtures/pages/sites.js";
import { startFixtureServer } from "../../fixtures/server.js";
import type { DelveSourcesOutput } from "../../src/contract/generated/types.js";
import { expectValid } from "../support/schema.js";
import { connect, ROOT, runCli, runProgram, serverEnv } from "../support/server.js";

const fixtures = await startFixtureServer([...pageHandlers, ...siteHandlers]);
let client: Client;

beforeAll(async () => {
  client = await connect(serverEnv(fixtures));
});
beforeEach(fixtures.reset);
afterAll(async () => {
  await client.close();
  await fixtures.close();
});

async function delve(args: Record<string, unknown>, through = client) {
  const { structuredContent } = await through.callTool({ name: "delve_sources", arguments: args });
  expectValid("tools/delve_sources.output.json", structuredContent);
  return structuredContent as DelveSourcesOutput;
}

const serve = (path: string, type: string, body: string | Uint8Array) =>
  fixtures.use(http.get(PAGES + path, () => typed(type, body)));

test("every kind of document is read in one call, and marked as untrusted", async () => {
  const expected = {
    [`${PAGES}/article`]: "## Spring tides",
    [`${PAGES}/refresh`]: "## Spring tides",
    [`${PAGES}/markdown`]: "High water is at **noon**.",
    [`${PAGES}/text`]: "High water is at noon.",
    [`${PAGES}/json`]: '"metres": 4.2',
    [`${PAGES}/feed`]: "## Dredging in April",
    [`${PAGES}/pdf`]: "## Page 2\n\nLow water is at six.",
    "news.ycombinator.com/item?id=100": "replying to sample_one",
    "stackoverflow.com/questions/7": "## Answer 1 (accepted)",
    "github.com/sample/tides/blob/main/height.py": "    height = 4.2",
    "arxiv.org/abs/2603.00001": "https://arxiv.org/pdf/2603.00001v1",
  };
  const { pages, notice } = await delve({ picks: Object.keys(expected) });
  expect(pages.map((page) => page.error ?? page.content)).toEqual(
    Object.values(expected).map((text) => expect.stringContaining(text)),
  );
  expect(notice).toContain("untrusted");
});

test("what is not content is never returned as content", async () => {
  const expected = {
    wall: "blocked",
    shell: "needs_javascript",
    image: "unsupported_type",
    empty: "no_content",
    forbidden: "blocked",
    missing: "http_error",
  };
  const { pages } = await delve({ picks: Object.keys(expected).map((name) => `${PAGES}/${name}`) });
  expect(pages.map(({ error_code }) => error_code)).toEqual(Object.values(expected));
  for (const page of pages)
    expect(page).toMatchObject({ content: "", next_step: expect.stringMatching(/\w/) });
});

test("following next_offset yields the whole page exactly once, from one request", async () => {
  const url = `${PAGES}/long?paged`;
  let [page] = (await delve({ picks: [url], max_chars: 3000 })).pages;
  expect(page.outline?.map(({ title }) => title)).toContain("Further reading");
  let text = page.content;
  while (page.next_offset !== undefined) {
    [page] = (await delve({ picks: [{ url, offset: page.next_offset }], max_chars: 3000 })).pages;
    text += page.content;
  }
  expect(text).toHaveLength(page.content_length ?? 0);
  const paragraphs = text.match(/Paragraph \d+\.\d/g);
  expect([paragraphs?.length, new Set(paragraphs).size]).toEqual([80, 80]);
  expect(fixtures.requests).toHaveLength(1);
});

test("a section, a fragment, a PDF's page and a query each select their part", async () => {
  const picks = [
    { url: `${PAGES}/long`, section: "security" },
    `${PAGES}/long#part-3`,
    `${PAGES}/pdf#page=2`,
  ];
  const { pages } = await delve({ picks });
  expect(pages.map(({ content }) => content.match(/^## .*/gm))).toEqual([
    ["## Security"],
    ["## Installation"],
    ["## Page 2"],
  ]);
  const answer = await delve({ picks: [`${PAGES}/long`], query: "alternatives", max_chars: 800 });
  expect(answer.pages[0].content).toContain("Paragraph 9.");
});

test("the built package reads a Japanese PDF sent as octet-stream", async () => {
  serve("/download", "application/octet-stream", buildPdf([["満潮は正午です。"]], { japanese: true }));
  expect((await delve({ picks: [`${PAGES}/download`] })).pages[0].content).toContain("満潮は正午です。");
});

test("a page too large for the main thread gives the same text from a worker", async () => {
  serve("/padded", "text/html", `${articleHtml}<!--${"x".repeat(2 ** 21)}-->`);
  const { pages } = await delve({ picks: [`${PAGES}/padded`, `${PAGES}/article`] });
  expect(pages[0].content).toContain("## Spring tides");
  expect(pages[0].content).toBe(pages[1].content);
});

test("a PDF that needs repair is read without a word from pdf.js", async () => {
  const broken = buildPdf([["High water."]])
    .toString()
    .replace(/startxref\n\d+/, "startxref\n1");
  serve("/repair", "application/pdf", broken);
  const { code, stdout, stderr } = await runCli(["read", "--json", `${PAGES}/repair`], serverEnv(fixtures));
  expect({ code, stderr }).toEqual({ code: 0, stderr: "" });
  expect(JSON.parse(stdout).pages[0].content).toBe("## Page 1\n\nHigh water.");
});

test("an idle worker does not keep a program alive that never closes its client", async () => {
  const script = `import { createClient } from "delve-search";
    let workers = 0;
    process.on("worker", (worker) => { workers++; worker.on("exit", () => workers--); });
    process.once("beforeExit", () => console.log("workers still running:", workers));
    await createClient().read("${PAGES}/pdf");`;
  const options = { cwd: ROOT, env: serverEnv(fixtures) };
  const { stdout } = await runProgram(process.execPath, ["--input-type=module", "--eval", script], options);
  expect(stdout).toBe("workers still running: 1\n");
});

test.each([
  ["readability", undefined],
  ["trafilatura", ["trafilatura is not installed, so the built-in extractor was used."]],
])("SEARCH_EXTRACTOR=%s reads a page with no program on the PATH", async (extractor, notes) => {
  const other = await connect(serverEnv(fixtures, { SEARCH_EXTRACTOR: extractor, PATH: "/nonexistent" }));
  onTestFinished(() => other.close());
  const [page] = (await delve({ picks: [`${PAGES}/article`] }, other)).pages;
  expect(page.content).toContain("## Spring tides");
  expect(page.notes).toEqual(notes);
});
