import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { contextOf, gatewayOver } from "../../fixtures/gateway.js";
import { SAMPLE_QUERY } from "../../fixtures/queries.js";
import { createSources } from "../../src/backends/registry.js";
import type { SourceQuery } from "../../src/backends/source.js";
import { createLog } from "../../src/config/log.js";
import { parseConfig } from "../../src/config/parse.js";
import { createNetwork } from "../../src/net/create-network.js";
import { worded } from "../../src/notes/notes.js";
import { type Searx, startSearx } from "./searx.js";

let engineQuery = "";

function engine(query: string, page: number) {
  engineQuery = query;
  if (query === "break") throw new Error("The engine fails on purpose.");
  return query === "nothing"
    ? []
    : [{ url: `https://a.example/${page}?a=1&b=2`, title: "A & B", content: "Text" }];
}

async function search(url: string, settings: object, query: Partial<SourceQuery>) {
  const config = parseConfig({ SEARXNG_SERVER_URL: url, ...settings });
  const network = createNetwork(config, createLog("silent"));
  const gateway = gatewayOver(network, config);
  return createSources(gateway)
    .searxng.search(
      { text: SAMPLE_QUERY, limit: 10, page: 1, language: config.language, ...query },
      contextOf(gateway, new AbortController().signal),
    )
    .finally(() => network.close());
}

let searx: Searx;
beforeAll(async () => {
  searx = await startSearx({ hits: engine });
});
afterAll(() => searx?.stop());

describe.each([
  ["json", "get"],
  ["json", "post"],
  ["html", "get"],
  ["html", "post"],
])("a real searx, in %s by %s,", (mode, method) => {
  const ask = (query: Partial<SourceQuery>, settings = {}) =>
    search(searx.url, { SEARXNG_MODE: mode, SEARXNG_METHOD: method, ...settings }, query);

  test("takes a page, a time range and a language", async () => {
    const { hits } = await ask({ page: 2, timeRange: "week" }, { SEARCH_LANGUAGE: "de-DE" });
    expect(hits).toEqual([
      {
        url: "https://a.example/2?a=1&b=2",
        title: "A & B",
        snippet: "Text",
        extra: { engines: ["sample"] },
      },
    ]);
  });

  test.each(['C++ & "a b" 数据库 site:a.example', "word ".repeat(200).trim()])(
    "passes on a hard query (%#)",
    async (text) => {
      await ask({ text });
      expect(engineQuery).toBe(text);
    },
  );

  test("takes no word for a command, unless the query is verbatim", async () => {
    await ask({ text: "!!g !sa :fr wal" });
    expect(engineQuery).toBe('"!!g" "!sa" ":fr" wal');
    await ask({ text: "!sa wal", verbatim: true });
    expect(engineQuery).toBe("wal");
  });

  test("tells no results from a failed engine", async () => {
    expect((await ask({ text: "nothing" })).hits).toEqual([]);
    await expect(ask({ text: "break" })).rejects.toMatchObject({
      message: expect.stringContaining("sample ("),
    });
  });

  test("passes on a plugin's answer, but not the bare name that its JSON has instead", async () => {
    const digest = { text: expect.stringContaining("5d41402abc4b2a76b9719d911017c592") };
    expect((await ask({ text: "md5 hello" })).answers).toEqual(mode === "html" ? [digest] : []);
  });
});

test("HTML is read when JSON is refused", async () => {
  const closed = await startSearx({ json: false });
  const { hits, hint } = await search(closed.url, {}, {}).finally(() => closed.stop());
  expect(hits[0]?.url).toBe("https://www.sqlite.org/wal.html");
  expect(worded([hint]).join()).toContain("search.formats");
});
