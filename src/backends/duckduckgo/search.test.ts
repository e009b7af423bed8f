import { HttpResponse, http } from "msw";
import { afterEach, expect, test, vi } from "vitest";
import { bodyResponse } from "../../../fixtures/backend.js";
import { backends } from "../../../fixtures/handlers.js";
import { NOW, useSourceBench } from "../../../fixtures/source-bench.js";
import { parseDuckDuckGoHtml, parseDuckDuckGoLite } from "./parse.js";

const { server, open, lastParams } = await useSourceBench();
const [HTML = "", LITE = ""] = backends.duckduckgo.urls;
const wall = () => bodyResponse("duckduckgo/refusal.html", 202);
const broken = () => HttpResponse.text("", { status: 500 });
const asked = () => server.requests.map(({ url }) => url.host.split(".")[0]);
afterEach(() => vi.useRealTimers());

test.each([
  ["a wall", wall],
  ["an error", broken],
  ["a reset", () => HttpResponse.error()],
  ["new markup", () => HttpResponse.html("<main></main>")],
])("after %s on HTML, Lite gives the same hits", async (_, respond) => {
  const expected = (await open("duckduckgo")()).hits;
  server.reset();
  const { hits } = await open("duckduckgo", {}, http.post(HTML, respond))();
  expect(asked()).toEqual(["html", "lite"]);
  // One Lite hit has no snippet row, and must not take its neighbour's.
  expect(hits).toEqual(expected.map((hit) => (hit.url.includes("pragma") ? { ...hit, snippet: "" } : hit)));
});

test("Lite is not asked while HTML is only slow", async () => {
  vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout"] });
  const slow = http.post(HTML, () => {
    vi.advanceTimersByTime(9000);
    return bodyResponse("duckduckgo/results.html");
  });
  expect((await open("duckduckgo", { SEARCH_TIMEOUT_MS: "10000" }, slow)()).hits).toHaveLength(10);
  expect(asked()).toEqual(["html"]);
});

test("a cancelled search does not go on to Lite", async () => {
  const cancel = new AbortController();
  const search = open(
    "duckduckgo",
    {},
    http.post(HTML, () => cancel.abort("cancelled")),
  );
  await expect(search({ signal: cancel.signal })).rejects.toBe("cancelled");
  expect(asked()).toEqual(["html"]);
});

test.each([
  [wall, broken],
  [broken, wall],
])("a wall on either endpoint is what gets reported (%#)", async (html, lite) => {
  await expect(open("duckduckgo", {}, http.post(HTML, html), http.post(LITE, lite))()).rejects.toMatchObject({
    botWall: true,
  });
});

test("a walled HTML endpoint is left alone for ten minutes", async () => {
  const search = open("duckduckgo", {}, http.post(HTML, wall));
  for (const minutes of [0, 9, 11]) {
    vi.setSystemTime(NOW + minutes * 60_000);
    await search();
  }
  expect(asked()).toEqual(["html", "lite", "lite", "html", "lite"]);
});

test.each([
  ["html", []],
  ["lite", [http.post(HTML, wall)]],
])("a later page posts the Next form back to the host that gave it: %s", async (host, handlers) => {
  const search = open("duckduckgo", {}, ...handlers);
  const { cursor } = await search();
  server.requests.length = 0;
  await search({ page: 2, cursor });
  expect(asked()).toEqual([host]);
  expect(lastParams()).toMatchObject({ s: expect.stringMatching(/^\d+$/), vqd: expect.any(String) });
  expect(lastParams()).not.toHaveProperty("endpoint");
});

test("a page past the last is empty, and is not asked for", async () => {
  const search = open(
    "duckduckgo",
    {},
    http.post(HTML, () => bodyResponse("duckduckgo/site.html")),
  );
  const { cursor } = await search();
  expect((await search({ page: 2, cursor })).hits).toEqual([]);
  expect(server.requests).toHaveLength(1);
});

test.each([
  ["", "us-en"],
  ["en", "us-en"],
  ["vi", "vn-en"],
  ["th", "th-en"],
  ["id", "id-en"],
  ["he", "il-en"],
  ["hi", "in-en"],
  ["ms", "my-en"],
  ["fa", "us-en"],
  ["en-DE", "us-en"],
  ["de-US", "de-de"],
  ["zh-TW", "tw-tzh"],
  ["zh-HK", "hk-tzh"],
  ["zh", "cn-zh"],
  ["nb", "no-no"],
  ["sl", "sl-sl"],
  ["ko", "kr-kr"],
  ["ar", "xa-ar"],
  ["es-419", "es-es"],
  ["de", "de-de"],
  ["fr-CA", "ca-fr"],
  ["en-GB", "uk-en"],
  ["ja", "jp-jp"],
])("the language '%s' is the region %s", async (tag, kl) => {
  await open("duckduckgo", { SEARCH_LANGUAGE: tag })();
  expect(lastParams().kl).toBe(kl);
});

test("a trailing bang and a backslash, which also redirect, are quoted", async () => {
  await open("duckduckgo")({ text: "\\frac println!" });
  expect(lastParams().q).toBe('"\\frac" "println!"');
});

test("a wrapped address is decoded once, and a wrapped ad is dropped", () => {
  const result = (target: string) =>
    `<div class="result web-result"><a class="result__a" href="//duckduckgo.com/l/?uddg=${target}&amp;rut=1">Bots and anomaly-modal</a></div>`;
  const html =
    result(encodeURIComponent("https://duckduckgo.com/y.js?ad=1")) +
    result("https%3A%2F%2Fa.example%2FC++%2520x");
  expect(parseDuckDuckGoHtml(html)?.hits.map(({ url }) => url)).toEqual(["https://a.example/C++%20x"]);
});

test("Lite is empty only when it says so", () => {
  expect(parseDuckDuckGoLite("<table><tr><td>No more results.</td></tr></table>")?.hits).toEqual([]);
  expect(parseDuckDuckGoLite('<title>No results.</title><input value="No results.">')).toBeUndefined();
});
