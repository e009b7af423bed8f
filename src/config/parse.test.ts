import { describe, expect, test } from "vitest";
import { parseConfig } from "./parse.js";

describe("with no settings", () => {
  test("the keyless sources and the two main tools are on", () => {
    expect(parseConfig({})).toMatchObject({
      tools: ["search", "delve_sources"],
      defaultSources: ["duckduckgo", "web", "wikipedia", "arxiv", "hackernews", "reddit", "x"],
      fallbacks: ["keenable", "exa", "parallel", "tavily", "mwmbl"],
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

  test("a paid source's key does not put it in a default search", () => {
    expect(parseConfig({ BRAVE_API_KEY: "k", PERPLEXITY_API_KEY: "k" }).defaultSources).toEqual(
      parseConfig({}).defaultSources,
    );
  });
});

describe("settings as people type them", () => {
  test.each([
    [
      { SEARCH_TOOLS: " ALL\r" },
      { tools: ["search", "delve_sources", "search_web", "web_search", "web_fetch"] },
    ],
    [{ SEARCH_SOURCES: '"Arxiv, x,,arxiv"' }, { defaultSources: ["arxiv", "x"] }],
    [
      { SEARCH_SOURCES: ["arxiv"], SEARCH_TIMEOUT_MS: 500 },
      { defaultSources: ["arxiv"], timeoutMs: 500 },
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
    expect(config.defaultSources[0]).toBe("searxng");
  });

  test("a login in SearXNG's URL becomes a header and leaves the address", () => {
    expect(parseConfig({ SEARXNG_SERVER_URL: "https://me:p%40ss@s.example" }).searxng).toMatchObject({
      base: "https://s.example",
      authorization: `Basic ${btoa("me:p@ss")}`,
    });
  });

  test("the proxy is SEARCH_PROXY_URL, then HTTPS_PROXY, then ALL_PROXY, in either case", () => {
    const all = { all_proxy: "socks5h://c.example:1" };
    const https = { ...all, HTTPS_PROXY: "", https_proxy: "b.example:2" };
    expect(parseConfig(all).proxy.url.href).toBe("socks5h://c.example:1");
    expect(parseConfig(https).proxy.url.href).toBe("http://b.example:2/");
    expect(parseConfig({ ...https, SEARCH_PROXY_URL: "https://a.example" }).proxy.variable).toBe(
      "SEARCH_PROXY_URL",
    );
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
