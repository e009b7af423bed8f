import { describe, expect, test } from "vitest";
import { parseConfig } from "./parse.js";
import { layered } from "./settings.js";

describe("with no settings", () => {
  test("the two main tools are on, and no source or fallback is chosen", () => {
    expect(parseConfig({})).toMatchObject({
      tools: ["search", "delve_sources"],
      sources: undefined,
      fallbacks: undefined,
      timeoutMs: 10_000,
      cacheSeconds: 600,
      respectRobots: false,
    });
  });

  test("an empty value is the same as none", () => {
    expect(parseConfig({ SEARXNG_SERVER_URL: " ", SEARCH_TOOLS: ",", SEARCH_TIMEOUT_MS: '""' })).toEqual(
      parseConfig({}),
    );
  });
});

describe("settings as people type them", () => {
  test.each([
    [
      { SEARCH_TOOLS: " ALL\r" },
      { tools: ["search", "delve_sources", "search_web", "web_search", "web_fetch"] },
    ],
    [{ SEARCH_SOURCES: '"Arxiv, x,,arxiv"' }, { sources: ["arxiv", "x", "arxiv"] }],
    [
      { SEARCH_SOURCES: ["arxiv"], SEARCH_TIMEOUT_MS: 500 },
      { sources: ["arxiv"], timeoutMs: 500 },
    ],
    [{ SEARCH_FALLBACKS: "None" }, { fallbacks: [] }],
    [{ SEARCH_LANGUAGE: "de_de.UTF-8" }, { language: "de-DE" }],
    [
      { SEARCH_RESPECT_ROBOTS: "Yes", SEARCH_CACHE_SECONDS: "0" },
      { respectRobots: true, cacheSeconds: 0 },
    ],
    [
      { X_NITTER_INSTANCE: "a.example, http://b.example/" },
      { nitterInstances: [{ base: "https://a.example" }, { base: "http://b.example" }] },
    ],
  ])("%j", (settings, expected) => {
    expect(parseConfig(settings)).toMatchObject(expected);
  });

  test.each([
    ["https://s.example/", "https://s.example"],
    ["https://s.example/searx//", "https://s.example/searx"],
    ["https://s.example/searx/search?q=test", "https://s.example/searx"],
  ])("SearXNG at %s", (url, base) => {
    const config = parseConfig({ SEARXNG_SERVER_URL: url, SEARXNG_MODE: "HTML" });
    expect(config.searxng).toEqual({ base, mode: "html", method: "get" });
    expect(config.tools).toContain("search_web");
  });

  test("a login in SearXNG's URL becomes a header and leaves the address", () => {
    expect(parseConfig({ SEARXNG_SERVER_URL: "https://me:p%40ss@s.example" }).searxng).toMatchObject({
      base: "https://s.example",
      authorization: `Basic ${btoa("me:p@ss")}`,
    });
  });

  test.each([
    [{ all_proxy: "socks5h://all:1" }, "all", "all"],
    [{ all_proxy: "all:1", HTTPS_PROXY: "", https_proxy: "secure:1" }, "secure", "secure"],
    [{ HTTP_PROXY: "plain:1" }, "plain", undefined],
    [{ HTTP_PROXY: "upper:1", http_proxy: "lower:1", ALL_PROXY: "all:1" }, "lower", "all"],
    [{ http_proxy: "plain:1", HTTPS_PROXY: "secure:1" }, "plain", "secure"],
    [{ http_proxy: "plain:1", HTTPS_PROXY: "secure:1", SEARCH_PROXY_URL: "own:1" }, "own", "own"],
  ])("with %j, http goes through %s and https through %s", (settings, ...hosts) => {
    const { http, https } = parseConfig(settings).proxies;
    expect([http?.url.hostname, https?.url.hostname]).toEqual(hosts);
  });

  test("a setting that is laid over another wins, whichever way each is spelt", () => {
    const settings = layered(
      { http_proxy: "under:1", HTTPS_PROXY: "under:1" },
      { HTTP_PROXY: "over:1", https_proxy: "over:1" },
    );
    expect(Object.values(parseConfig(settings).proxies).map(({ url }) => url.hostname)).toEqual([
      "over",
      "over",
    ]);
  });
});

test.each([
  ["SEARXNG_SERVER_URL", "ftp://me:hunter2@s.example"],
  ["SEARXNG_MODE", "hunter2"],
  ["SEARCH_PROXY_URL", "socks4://me:hunter2@p.example"],
  ["SEARCH_SANDBOX_URL", "https://hunter2.example"],
  ["SEARCH_SOURCES", "arxiv,hunter2"],
  ["SEARCH_FALLBACKS", "none,mwmbl"],
  ["SEARCH_TIMEOUT_MS", "10s"],
  ["SEARCH_TIMEOUT_MS", "0"],
  ["SEARCH_LANGUAGE", "hunter2"],
  ["SEARCH_RESPECT_ROBOTS", "maybe"],
  ["BRAVE_API_KEY", "hunter2\r\nX-Injected: 1"],
  ["REDDIT_CLIENT_SECRET", "hunter2"],
])("a bad %s is refused in one line that names it and not its value", (name, value) => {
  const parse = () => parseConfig({ [name]: value });
  expect(parse).toThrow(name);
  expect(parse).toThrow(/^(?!.*hunter2).*$/);
});
