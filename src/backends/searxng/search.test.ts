import { HttpResponse, http } from "msw";
import { describe, expect, test } from "vitest";
import { bodyResponse } from "../../../fixtures/backend.js";
import { SEARXNG_FIXTURE_URL, searxngAt } from "../../../fixtures/searxng/handlers.js";
import { useSourceBench } from "../../../fixtures/source-bench.js";
import { worded } from "../../notes/notes.js";

const { server, open, lastParams } = await useSourceBench();
const SEARCH = `${SEARXNG_FIXTURE_URL}/search`;
const hit = { url: "https://a.example/", title: "A" };
const withJson = (body: object) =>
  open(
    "searxng",
    {},
    http.get(SEARCH, () => HttpResponse.json(body)),
  )();
const withHtml = (html: string) =>
  open(
    "searxng",
    { SEARXNG_MODE: "html" },
    http.get(SEARCH, () => HttpResponse.html(html)),
  )();
const formats = () => server.requests.map(({ url }) => url.searchParams.get("format"));

test.each([
  ["json", "get"],
  ["json", "post"],
  ["html", "get"],
  ["html", "post"],
])("%s by %s gives the same hits", async (mode, method) => {
  const { hits } = await open("searxng", { SEARXNG_MODE: mode, SEARXNG_METHOD: method })();
  expect(server.requests[0]?.method).toBe(method.toUpperCase());
  expect(lastParams().format).toBe(mode === "json" ? "json" : undefined);
  const { hits: expected } = await open("searxng")();
  expect(hits.map(({ url }) => url)).toEqual(expected.map(({ url }) => url));
  expect(hits[0]).toEqual(expected[0]);
});

test("text in JSON is plain, so what looks like a tag or an entity stays", async () => {
  const { hits } = await withJson({
    results: [{ ...hit, title: "vector<int>", content: "Write &amp; for &" }],
  });
  expect(hits).toMatchObject([{ title: "vector<int>", snippet: "Write &amp; for &" }]);
});

test("a private instance may have a sub-path, a trailing slash and a password", async () => {
  const url = `${server.origin.replace("//", "//me:p%40ss@")}/tools/searx/`;
  const { hits } = await open(
    "searxng",
    { SEARXNG_SERVER_URL: url },
    ...searxngAt(`${server.origin}/tools/searx`).results,
  )();
  expect(hits).not.toEqual([]);
  expect(server.requests[0]?.headers.get("authorization")).toBe(`Basic ${btoa("me:p@ss")}`);
});

test("an instance given as http may move to https on the same host", async () => {
  const moved = http.post("http://searxng.example/search", () => HttpResponse.redirect(SEARCH, 301));
  const { hits } = await open(
    "searxng",
    { SEARXNG_SERVER_URL: "http://searxng.example", SEARXNG_METHOD: "post" },
    moved,
  )();
  expect(hits).not.toEqual([]);
});

describe("a 403", () => {
  const jsonOff = http.get(SEARCH, ({ request }) =>
    request.url.includes("format=json") ? bodyResponse("searxng/json-off.html", 403) : undefined,
  );

  test("for JSON switches to HTML for good, and names search.formats", async () => {
    const search = open("searxng", {}, jsonOff);
    expect(worded([(await search()).hint]).join()).toContain("search.formats");
    await search();
    expect(formats()).toEqual(["json", null, null]);
  });

  test("for HTML too is a refusal, and JSON is tried again later", async () => {
    const search = open(
      "searxng",
      {},
      http.get(SEARCH, () => bodyResponse("searxng/json-off.html", 403)),
    );
    await expect(search()).rejects.toMatchObject({ code: "blocked" });
    server.reset();
    expect((await search()).notes).toEqual([]);
    expect(formats()).toEqual(["json"]);
  });
});

test.each([
  ["!!g wal", '"!!g" wal'],
  ["wal :fr <3 ?images", 'wal ":fr" "<3" "?images"'],
  ['"css !important rule" a < b ::before', '"css important rule" a < b ::before'],
])("the commands in %s are sent as words, unless verbatim", async (text, sent) => {
  await open("searxng")({ text });
  expect(lastParams().q).toBe(sent);
  await open("searxng")({ text, verbatim: true });
  expect(lastParams().q).toBe(text);
});

test.each([
  ["zh-Hant-TW", "zh-TW"],
  ["es-419", "es"],
])("the language %s is sent as %s", async (tag, language) => {
  await open("searxng", { SEARCH_LANGUAGE: tag })();
  expect(lastParams().language).toBe(language);
});

test("a malformed hit is skipped, and odd details are left out", async () => {
  const odd = { ...hit, content: null, engines: 3, engine: "one", publishedDate: "2 hours ago" };
  const { hits } = await withJson({
    results: [null, { title: "No address" }, { ...hit, url: "javascript:1" }, odd],
  });
  expect(hits).toStrictEqual([{ ...hit, snippet: "", extra: { engines: ["one"] } }]);
});

test.each([
  ["Suspended: too many requests", "blocked"],
  ["timeout", "timeout"],
  ["unerwarteter Absturz", "http_error"],
])("no hits and an engine that failed with %s is %s, and earns no rest", async (reason, code) => {
  const unresponsive_engines = [["alpha", reason]];
  await expect(withJson({ results: [], unresponsive_engines })).rejects.toMatchObject({
    code,
    message: expect.stringContaining(`alpha (${reason})`),
    retryAfterMs: 0,
  });
  expect((await withJson({ results: [hit], unresponsive_engines })).notes).toEqual([
    expect.stringContaining("alpha"),
  ]);
});

const PANELS = {
  answers: [{ text: "42" }, { text: "Linked", url: hit.url }],
  infoboxes: [
    {
      title: "SQLite",
      content: "A database.",
      attributes: [{ label: "Since", value: "2000" }],
      links: [{ title: "A", url: hit.url }],
    },
  ],
  corrections: ["sqlite"],
};

test("answers, infoboxes and corrections come from JSON, old and new", async () => {
  const reply = await withJson({
    results: [],
    answers: ["42", { answer: "Linked", url: hit.url }, { template: "weather" }],
    infoboxes: [
      {
        infobox: "SQLite",
        content: "A <b>database</b>.",
        attributes: [{ label: "Since", value: "2000" }, { label: "Logo" }],
        urls: [hit],
      },
    ],
    corrections: ["sqlite"],
  });
  expect(reply).toMatchObject(PANELS);
});

test("today's theme gives its panels, dates and failed engines, and no placeholder snippet", async () => {
  const reply = await withHtml(`
    <div id="answers"><div class="answer"><span>42</span></div>
      <div class="answer"><span>Linked</span><a href="${hit.url}">a.example</a></div></div>
    <aside class="infobox"><h2>SQLite</h2><p><bdi>A database.</bdi></p>
      <div class="attributes"><dl><dt>Since :</dt><dd>2000</dd></dl></div>
      <div class="urls"><a href="${hit.url}">A</a></div></aside>
    <div id="engines_msg"><table><tr><td>beta</td><td class="response-error">timeout</td></tr>
      <tr><td>alpha</td><td class="response-time">0.1</td></tr></table></div>
    <div id="corrections"><form><input type="submit" value="sqlite"></form></div>
    <div id="urls"><article class="result">Broken</article>
      <article class="result"><h3><a href="${hit.url}">A</a></h3><time datetime="2026-02-03 04:05:06+0100"></time>
        <p class="content empty_element">No description.</p><div class="engines"><span>alpha</span></div></article></div>`);
  expect(reply).toEqual({
    ...PANELS,
    hits: [{ ...hit, snippet: "", published: "2026-02-03T03:05:06Z", extra: { engines: ["alpha"] } }],
    notes: ["Some of SearXNG's engines failed: beta (timeout)."],
  });
});

test("today's theme has its own marker for no results", async () => {
  expect((await withHtml('<div id="urls"><div class="dialog-error-block"></div></div>')).hits).toEqual([]);
});

test("the front page, where the limiter sends a suspect, is a refusal", async () => {
  await expect(withHtml('<body class="index_endpoint"></body>')).rejects.toMatchObject({ code: "blocked" });
});
