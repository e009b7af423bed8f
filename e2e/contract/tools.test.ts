import { HttpResponse, http } from "msw";
import { describe, expect, onTestFinished, test } from "vitest";
import { backends, SEARXNG_FIXTURE_URL } from "../../fixtures/handlers.js";
import { PAGES } from "../../fixtures/pages/handlers.js";
import { useFixtures } from "../support/fixtures.js";
import { expectValid } from "../support/schema.js";
import { blocksOf, connect, serverEnv } from "../support/server.js";

const fixtures = await useFixtures();
const WITH_SEARXNG = { SEARXNG_SERVER_URL: SEARXNG_FIXTURE_URL };

/** A server for one test, so that no test inherits a cache or a rest. */
async function start(settings = {}, options = {}) {
  const client = await connect(serverEnv(fixtures, { SEARCH_LOG_LEVEL: "silent", ...settings }), options);
  onTestFinished(() => client.close());
  async function call(name, args, requestOptions = {}) {
    const result = await client.callTool({ name, arguments: args }, requestOptions);
    if (result.structuredContent) expectValid(`tools/${name}.output.json`, result.structuredContent);
    return { isError: result.isError ?? false, output: result.structuredContent, blocks: blocksOf(result) };
  }
  return { client, call };
}

function searxngFinds(...names) {
  const results = names.map((name) => ({
    url: `${PAGES}/${name}`,
    title: "Tides",
    content: "",
    engines: ["sample"],
  }));
  fixtures.use(http.get(`${SEARXNG_FIXTURE_URL}/search`, () => HttpResponse.json({ results })));
}

describe("tools/list", () => {
  test("the default tools take at most 3,200 characters", async () => {
    const { tools } = await (await start()).client.listTools();
    expect(tools.map((tool) => tool.name)).toEqual(["search", "delve_sources"]);
    const definitions = tools.map(({ name, description, inputSchema }) => ({
      name,
      description,
      inputSchema,
    }));
    expect(JSON.stringify(definitions).length).toBeLessThanOrEqual(3200);
  });

  test("no input schema uses a keyword that breaks some client", async () => {
    const { tools } = await (await start({ SEARCH_TOOLS: "all" })).client.listTools();
    expect(tools).toHaveLength(5);
    for (const { inputSchema } of tools) {
      expect(inputSchema).not.toHaveProperty("anyOf");
      expect(JSON.stringify(inputSchema)).not.toMatch(
        /"(\$\w+|additionalProperties|format|exclusive\w+)":|"type":\[/,
      );
    }
  });
});

test.each([
  ["search", { query: "wal", sources: ["wikipedia"] }],
  ["delve_sources", { picks: [`${PAGES}/text`] }],
  ["search_web", { query: "wal" }],
  ["web_search", { query: "wal" }],
])("%s names an argument that it ignored, in its text and its structured content", async (name, args) => {
  const { call } = await start({ ...WITH_SEARXNG, SEARCH_TOOLS: "all" });
  const { isError, output, blocks } = await call(name, { ...args, limit: 1 });
  const note = expect.stringMatching(/Ignored, as \w+ takes only [\w, ]+: limit\./);
  expect([isError, blocks.join("\n")]).toEqual([false, note]);
  expect(output?.notes ?? blocks.slice(2)).toEqual([note]);
});

describe("search", () => {
  test("without delve_sources, neither its advice nor a picker leads there", async () => {
    const { client, call } = await start({ SEARCH_TOOLS: "search" });
    const { blocks } = await call("search", { query: "wal", sources: ["wikipedia"] });
    expect(blocks[1]).toMatch(/\nTo read the top results, call search with read_top\.$/);
    expect((await client.listTools()).tools[0]._meta).toBeUndefined();
  });

  test("read_top says when a page's passages are only its start", async () => {
    searxngFinds("long");
    const args = { query: "zebra", sources: ["searxng"], read_top: 1 };
    const { output } = await (await start(WITH_SEARXNG)).call("search", args);
    expect(output.results[0].missing_terms).toEqual(["zebra"]);
    expect(output.notes).toEqual(
      ["No passage matches", "Not on the page"].map((note) =>
        expect.stringContaining(`${PAGES}/long: ${note}`),
      ),
    );
  });

  test("works with no settings, and its summary says what to call next", async () => {
    const { isError, output, blocks } = await (await start()).call("search", {
      query: "sqlite write-ahead logging",
    });
    expect(isError).toBe(false);
    expect(output.results.flatMap((result) => result.sources ?? [])).toContain("duckduckgo");
    expect(output.count).toBe(output.results.length);
    expect(blocks[1]).toMatch(/^\d+ results from .+\.\n(Failed: .+\n)?To read results, call delve_sources/);
  });

  test("a failed source is an entry, and the call is an error only when all failed", async () => {
    fixtures.use(
      ...backends.hackernews.urls.map((url) => http.get(url, () => new HttpResponse(null, { status: 500 }))),
    );
    const { call } = await start();
    const some = await call("search", { query: "wal", sources: ["hackernews", "wikipedia"] });
    expect(some.isError).toBe(false);
    expect(some.output.results.at(-1)).toMatchObject({
      id: "hackernews-error",
      title: "hackernews search failed",
      url: "",
    });
    expect(some.blocks[1]).toContain("\nFailed: hackernews (http_error).\n");

    const all = await call("search", { query: "wal", sources: ["hackernews"] });
    expect([all.isError, all.output.count]).toEqual([true, 1]);

    fixtures.use(...backends.wikipedia.empty);
    const empty = await call("search", { query: "nothing", sources: ["hackernews", "wikipedia"] });
    expect([empty.isError, empty.blocks[1].split("\n")[0]]).toEqual([false, "No results."]);
  });

  test("unknown sources are dropped with a note, and nothing is sent when none is left", async () => {
    const { call } = await start({ SEARCH_SOURCES: "hackernews" });
    const some = await call("search", { query: "wal", sources: "Google, Wikipedia", max_per_source: "1" });
    expect(some.output.results.map((result) => result.id)).toEqual(["wiki-0"]);
    expect(some.output.notes[0]).toMatch(/left out: Google\. Accepted: searxng, duckduckgo/);
    const none = await call("search", { query: "wal", sources: ["google"] });
    expect([none.isError, none.blocks[0]]).toEqual([
      true,
      expect.stringMatching(/google.*searxng, duckduckgo/),
    ]);
    expect(fixtures.requests.map(({ url }) => url.host)).toEqual(["en.wikipedia.org"]);
  });

  test("read_top adds passages, and a page that fails or hangs costs only its own", async () => {
    searxngFinds("long", "missing", "slow", "article");
    const progress = [];
    const { output, isError } = await (await start(WITH_SEARXNG)).call(
      "search",
      { query: "troubleshooting", sources: ["searxng"], read_top: 3 },
      { onprogress: (step) => progress.push(step.progress) },
    );
    const [long, missing, slow, unread] = output.results;
    expect(isError).toBe(false);
    expect(long.passages).toContain("## Troubleshooting");
    expect(long.passages.length).toBeLessThanOrEqual(2000);
    expect([missing.passages_error.code, slow.passages_error.code]).toEqual(["http_error", "timeout"]);
    expect(unread).not.toHaveProperty("passages");
    expect(output.notice).toContain("untrusted");
    // The client drops a notification that arrives together with the result.
    expect(progress.slice(0, 3)).toEqual([1, 2, 3]);
  });

  test.each(["legacy", "auto"])(
    "a host that shows apps is told of the picker (%s negotiation)",
    async (mode) => {
      const capabilities = {
        extensions: { "io.modelcontextprotocol/ui": { mimeTypes: ["text/html;profile=mcp-app"] } },
      };
      const { call } = await start({}, { capabilities, versionNegotiation: { mode } });
      const { blocks } = await call("search", { query: "wal", sources: ["wikipedia"] });
      expect(blocks[1]).toContain("in the picker");
    },
  );
});

describe("delve_sources", () => {
  test("its text block is enough alone", async () => {
    const picks = [{ url: `${PAGES}/long`, source: "wikipedia" }, `${PAGES}/missing`, { title: "Lost" }];
    const { output, blocks, isError } = await (await start()).call("delve_sources", {
      picks,
      max_chars: 600,
    });
    const [long, missing, lost] = blocks[0].split("\n\n---\n\n");
    const [page] = output.pages;
    expect([isError, blocks.length]).toEqual([false, 1]);
    expect(long).toContain(`## A long sample page\n[wikipedia] ${PAGES}/long\n\n${page.content.trimEnd()}`);
    expect(long).toContain(
      `${page.content_length} characters. To read on, pass next_offset ${page.next_offset} `,
    );
    expect(long).toContain(`## Security (${page.outline.find(({ title }) => title === "Security").offset})`);
    expect(missing).toMatch(/\n\nERROR: .*404.*\n\[http_error: /);
    expect(lost).toMatch(/^## Lost\n.*\n\nERROR: no url\n/);
    expect(blocks[0]).toContain("untrusted web content");
  });

  test("an empty list of picks is refused by name", async () => {
    const { isError, blocks } = await (await start()).call("delve_sources", { picks: [] });
    expect([isError, blocks[0]]).toEqual([true, expect.stringContaining("picks must hold at least one")]);
  });

  test("a private address is refused before any request", async () => {
    const { output } = await (await start()).call("delve_sources", { picks: `${fixtures.origin}/page` });
    expect(output.pages[0].error_code).toBe("private_address");
    expect(fixtures.requests).toEqual([]);
  });
});

describe("search_web", () => {
  test("asks SearXNG alone, for the page given", async () => {
    await (await start(WITH_SEARXNG)).call("search_web", { query: "!wp tides", page: "2" });
    expect(
      fixtures.requests.map(({ url }) => [
        url.origin,
        url.searchParams.get("q"),
        url.searchParams.get("pageno"),
      ]),
    ).toEqual([[SEARXNG_FIXTURE_URL, "!wp tides", "2"]]);
  });

  test("a failure is one block with the prefix of searxng-mcp", async () => {
    fixtures.use(http.get(`${SEARXNG_FIXTURE_URL}/search`, () => new HttpResponse(null, { status: 502 })));
    const { isError, blocks } = await (await start(WITH_SEARXNG)).call("search_web", { query: "wal" });
    expect([isError, blocks]).toEqual([
      true,
      [expect.stringMatching(/^Error fetching search results: .*502/)],
    ]);
  });

  test("without SearXNG it names the setting", async () => {
    const { isError, blocks } = await (await start({ SEARCH_TOOLS: "search_web" })).call("search_web", {
      query: "wal",
    });
    expect([isError, blocks[0]]).toEqual([true, expect.stringContaining("SEARXNG_SERVER_URL")]);
  });
});
