import type { Client } from "@modelcontextprotocol/client";
import { http } from "msw";
import { afterAll, beforeAll, beforeEach, describe, expect, test } from "vitest";
import { PAGES, typed } from "../../fixtures/pages/handlers.js";
import { startFixtureServer } from "../../fixtures/server.js";
import type { DelveSourcesOutput } from "../../src/contract/generated/types.js";
import { expectValid } from "../support/schema.js";
import { connect, runCli, serverEnv } from "../support/server.js";

const fixtures = await startFixtureServer([]);
let client: Client;

beforeAll(async () => {
  client = await connect(serverEnv(fixtures));
});
beforeEach(fixtures.reset);
afterAll(async () => {
  await client.close();
  await fixtures.close();
});

async function delve(args: Record<string, unknown>) {
  const { structuredContent, content } = await client.callTool({ name: "delve_sources", arguments: args });
  expectValid("tools/delve_sources.output.json", structuredContent);
  const { pages } = structuredContent as DelveSourcesOutput;
  const text = (content as { text: string }[])[0].text;
  return { pages, page: pages[0], text, json: JSON.stringify(structuredContent) };
}

async function readAll(url: string, args: Record<string, unknown>) {
  let text = "";
  for (let offset: number | undefined = 0; offset !== undefined; ) {
    const { page } = await delve({ picks: [{ url, offset }], max_chars: 500, ...args });
    expect(page.error).toBeUndefined();
    text += page.content;
    offset = page.next_offset;
  }
  return text;
}

function serve(path: string, body: string, type = "text/html") {
  fixtures.use(http.get(PAGES + path, () => typed(type, body)));
  return PAGES + path;
}

const many = (count: number, item: (at: number) => string) =>
  Array.from({ length: count }, (_, at) => item(at)).join("");
const harbour = `<title>Tides</title><nav>${many(30, (at) => `<a href="/port/${at}">Port ${at}</a> `)}
  <a href="/port/0">Port 0</a> <a href="/fees">Mooring charges</a></nav>
  <main><h1>Tides</h1>${many(12, (at) => `<p>High water ${at} comes later each day, as the <a href="/moon/${at}">moon</a> moves on in its orbit.</p>`)}</main>
  <footer>Harbour office, Quay Street</footer>`;

describe("scope", () => {
  test.each([
    ["main", "page", "links"],
    ["links", "main", "page"],
  ])("%s, %s and %s are each read in parts, from one request", async (...scopes) => {
    const url = serve(`/harbour-${scopes[0]}`, harbour);
    const texts: Record<string, string> = {};
    for (const scope of scopes) texts[scope] = await readAll(url, { scope });
    expect(texts.main).toContain("High water 11");
    expect(texts.main).not.toContain("Quay Street");
    expect(texts.page).toMatch(/Port 29.*High water 11.*Quay Street/s);
    expect(texts.links.split("\n")).toHaveLength(43);
    expect(fixtures.requests).toHaveLength(1);
  });

  test("a query ranks the links by their text and address, and loses none", async () => {
    const url = serve("/ranked", harbour);
    for (const query of ["mooring charge", "fees"]) {
      const lines = (await readAll(url, { scope: "links", query })).split("\n");
      expect([lines[0], new Set(lines).size]).toEqual([`- [Mooring charges](${PAGES}/fees)`, 43]);
    }
  });

  test("a document that is not HTML has the links of its text", async () => {
    const url = serve(
      "/notes.md",
      "See [tides](/t), [again](/t), ![map](/m.png) and https://b.example/x.",
      "text/markdown",
    );
    expect(await readAll(url, { scope: "links" })).toBe(`- [tides](${PAGES}/t)\n- <https://b.example/x>`);
  });

  test("a page without links says so", async () => {
    const { page } = await delve({ picks: [serve("/bare", "<p>Calm sea today.</p>")], scope: "links" });
    expect(page).toMatchObject({ error_code: "no_content", error: expect.stringContaining("no links") });
  });
});

test("link_urls leaves addresses out, and an offset holds with either setting", async () => {
  const url = serve("/unlinked", harbour);
  const linked = await readAll(url, {});
  expect(await readAll(url, { link_urls: "false" })).toBe(linked.replace(/\[moon\]\(.*?\)/g, "moon"));
  const { page } = await delve({ picks: [url], link_urls: false, max_chars: 500 });
  expect(linked.slice(page.next_offset)).toMatch(
    new RegExp(`^High water ${page.content.match(/High/g)?.length} `),
  );
});

test("the command line has both as flags", async () => {
  const args = ["read", serve("/flags", harbour), "--scope", "page", "--no-link-urls"];
  expect((await runCli(args, serverEnv(fixtures))).stdout).toMatch(/Port 0 Port 1 .*Quay Street/s);
});

describe("the size of a result", () => {
  const long = many(80, (at) => `## Part ${at}\n\n${'A "quoted" tide.\n'.repeat(20)}\n`);
  const picksOf = (count: number, tail = "") =>
    Array.from({ length: count }, (_, at) => `${serve("/long.md", long, "text/markdown")}?${at}${tail}`);

  test.each([
    [7, {}, ""],
    [20, {}, ""],
    [20, { query: "quoted tide" }, ""],
    [20, { query: "quoted tide" }, "x".repeat(600)],
  ])("%i pages with %j share 48,000 characters", async (count, args, tail) => {
    const { pages, text, json } = await delve({ picks: picksOf(count, tail), ...args });
    expect(Math.max(text.length, json.length)).toBeLessThan(48_000);
    expect(json.length).toBeGreaterThan(38_000);
    const lengths = pages.map(({ content }) => content.length);
    if (!tail) expect(Math.min(...lengths)).toBeGreaterThan(Math.max(...lengths) / 2);
    if (!("query" in args)) expect(pages.map((page) => page.next_offset)).toEqual(lengths);
  });

  test("short and failed pages leave their share to the long ones", async () => {
    const short = serve("/short.md", "Calm.", "text/markdown");
    const { pages } = await delve({
      picks: [...picksOf(4), ...Array(8).fill(short), ...Array(8).fill("ftp://a")],
    });
    expect(pages[0].content.length).toBeGreaterThan(5500);
  });

  test("an explicit max_chars is honoured, even the default's value", async () => {
    const { pages } = await delve({ picks: picksOf(12), maxChars: 6000 });
    expect(Math.min(...pages.map(({ content }) => content.length))).toBeGreaterThan(5500);
  });
});

test("a pick with only an id is told what to pass", async () => {
  expect((await delve({ picks: [{ id: "wiki-1" }] })).text).toContain("Pass the result's url");
});
