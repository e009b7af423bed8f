import { HttpResponse, http } from "msw";
import { expect, test } from "vitest";
import { backends } from "../../fixtures/handlers.js";
import { useSourceBench } from "../../fixtures/source-bench.js";
import type { SourceId } from "../contract/generated/types.js";

const { open } = await useSourceBench();
const url = "https://a.example/";

/** With no content type, as from a plain relay. */
function answeredWith(id: SourceId, body: object | string, status = 200) {
  const bytes = Buffer.from(typeof body === "string" ? body : JSON.stringify(body));
  return open(
    id,
    {},
    ...backends[id].urls.map((at) => http.all(at, () => new HttpResponse(bytes, { status }))),
  )();
}

test.each<[SourceId, object]>([
  ["searxng", { results: [{ url, title: null, content: null, engines: null }] }],
  ["web", { AbstractText: "About it.", AbstractURL: url }],
  ["hackernews", { hits: [{ url, title: "A story", points: null }] }],
  ["brave", { web: { results: [{ url }] } }],
  ["keenable", { results: [{ url, title: null }] }],
  ["mwmbl", [{ url, title: null, extract: null }]],
  ["perplexity", { output: [{ type: "search_results", results: [{ url }] }] }],
])("%s keeps a hit that has little more than its address", async (id, body) => {
  expect((await answeredWith(id, body)).hits).toMatchObject([{ url, title: expect.stringMatching(/./) }]);
});

test.each<[SourceId, object | string]>([
  ["web", { AbstractText: "", RelatedTopics: null }],
  ["arxiv", '<feed xmlns="http://www.w3.org/2005/Atom"></feed>'],
  ["brave", { query: { original: "wal" } }],
])("%s is empty when a bare reply of its own form has no hits", async (id, body) => {
  expect((await answeredWith(id, body)).hits).toEqual([]);
});

test.each<SourceId>(["web", "brave"])("%s does not take just any JSON for an empty reply", async (id) => {
  await expect(answeredWith(id, { message: "Hello" })).rejects.toMatchObject({ code: "unparseable" });
});

test("Perplexity's marks count by place when its pages have no ids", async () => {
  const output = [
    { type: "search_results", results: [{ url }] },
    { type: "message", content: [{ text: "Yes.[1]" }] },
  ];
  expect((await answeredWith("perplexity", { output })).hits[0]?.extra?.answer).toBe("Yes.[1]");
});

test("a charset that a hit quotes does not change how the reply is decoded", async () => {
  const results = [{ url, title: "Café", content: "<meta charset=latin1>" }];
  expect((await answeredWith("searxng", { results })).hits[0]?.title).toBe("Café");
});

test.each<SourceId>(["web", "duckduckgo"])("%s has been turned away by a 202 with no body", async (id) => {
  await expect(answeredWith(id, "", 202)).rejects.toMatchObject({ code: "rate_limited" });
});

test.each([200, 500])("another server's page under %i points to SearXNG's setting", async (status) => {
  await expect(answeredWith("searxng", "It works!", status)).rejects.toMatchObject({
    nextStep: expect.stringContaining("SEARXNG_SERVER_URL"),
  });
});
