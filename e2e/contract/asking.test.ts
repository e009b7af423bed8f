import type { Client } from "@modelcontextprotocol/client";
import { http } from "msw";
import { afterAll, beforeAll, expect, test } from "vitest";
import { PAGES, pageHandlers, typed } from "../../fixtures/pages/handlers.js";
import { startFixtureServer } from "../../fixtures/server.js";
import type { DelveSourcesOutput } from "../../src/contract/generated/types.js";
import { expectValid } from "../support/schema.js";
import { connect, serverEnv } from "../support/server.js";

const filler = (word: string) =>
  `<p>${`The ${word} is wide and grey, and it is kept in good order. `.repeat(8)}</p>`.repeat(4);
const manual = `<title>Harbour manual</title><link rel="next" href="?page=2"><main><h1>Harbour manual</h1>${filler("sea")}
  <section id="fees"><span id="index-3"></span><h2>Fees</h2>${filler("bay")}<p>A berth costs nine crowns a night.</p></section>
  <h2 id="tide table">Tides</h2>${filler("quay")}</main><nav class="pagination">Page 1 of 7 <a rel="next" href="?page=2">Next</a></nav>`;
const url = `${PAGES}/manual`;
const fixtures = await startFixtureServer([http.get(url, () => typed("text/html", manual)), ...pageHandlers]);
let client: Client;

beforeAll(async () => {
  client = await connect(serverEnv(fixtures));
});
afterAll(async () => {
  await client.close();
  await fixtures.close();
});

async function delve(pick: unknown, query?: string) {
  const args = { picks: [pick], query, max_chars: 1000 };
  const { structuredContent, content } = await client.callTool({ name: "delve_sources", arguments: args });
  expectValid("tools/delve_sources.output.json", structuredContent);
  return {
    page: (structuredContent as DelveSourcesOutput).pages[0],
    text: (content as { text: string }[])[0].text,
  };
}

test("the best passage is cited by its anchor, in the text too, and its offset reads on from it", async () => {
  const { page, text } = await delve(`${url}#top`, "what does a berth cost");
  const [best] = page.passages ?? [];
  expect(best.url).toBe(`${url}#fees`);
  expect(page.content.slice(best.index)).toMatch(/^A berth costs/);
  expect(text).toMatch(/\[#fees\]\n.*A berth costs/s);
  expect(text).toContain(`#fees (${best.offset})`);
  expect((await delve({ url, offset: best.offset })).page.content).toMatch(/^A berth costs/);
});

test("a cited address leads back to its section", async () => {
  const cited = (await delve(url, "quay")).page.passages?.[0].url;
  expect(cited).toBe(`${url}#tide%20table`);
  expect((await delve(cited)).page.content).toMatch(/^## Tides/);
});

test("a PDF's passage is cited by its page", async () => {
  expect((await delve(`${PAGES}/pdf`, "low six")).page.passages?.[0].url).toBe(`${PAGES}/pdf#page=2`);
});

test("the words that were not found and the next page are in both results", async () => {
  const { page, text } = await delve(url, 'Retry sea "with backoff"');
  expect([page.missing_terms, page.next_url]).toEqual([undefined, `${url}?page=2`]);
  expect(page.notes?.join()).toContain('"Retry", "with backoff". Not searched: the other pages');
  expect(text).toMatch(/"Retry", "with backoff".*own words/);
  expect(text).toContain(`${url}?page=2`);
});

test("in the middle of a page, the next page is said to come after its end", async () => {
  expect((await delve(url)).text).toMatch(
    /To read on, pass next_offset.*next_url, for when this page has been read/s,
  );
});

test("a fragment alone is not reported as another address", async () => {
  expect((await delve(`${url}#fees`)).text).not.toContain("Read from:");
});
