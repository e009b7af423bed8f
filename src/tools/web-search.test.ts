import { expect, test, vi } from "vitest";
import { Failure } from "../contract/failure.js";
import { callTool } from "./registry.js";

const hit = (path) => ({
  title: `Title ${path}`,
  url: `https://pages.example/${path}`,
  snippet: `About ${path}`,
});

/** A query's words are the paths of its hits. */
const searchGeneral = vi.fn(async (query) => {
  if (query.startsWith("refused")) throw new Failure("blocked", "The engine refused.");
  return { hits: query === "nothing" ? [] : query.split(" ").map(hit), notes: ["A fallback answered."] };
});
const search = (args, call) =>
  callTool({ searcher: async () => ({ searchGeneral }) }, "web_search", args, call);
const pathsOf = ({ structured }) => structured.sources.map(({ url }) => new URL(url).pathname.slice(1));

test("hits are interleaved, and a page appears once, at its best place", async () => {
  const result = await search({ queries: ["a b c", "d a?utm_source=x e f", "c"] });
  expect(pathsOf(result)).toEqual(["a", "d", "c", "b", "e", "f"]);
  expect(result.structured).toMatchObject({ truncated: false, notes: ["A fallback answered."] });
});

test.each([
  [{ query: "a" }, ["a"]],
  [{ queries: " a " }, ["a"]],
  [{ queries: '["a", "b"]' }, ["a", "b"]],
  [{ query: "a", queries: ["a", "b", "", "c", "d"] }, ["a", "b", "c", "d"]],
])("%j is understood, and each query is sent once", async (args, queries) => {
  searchGeneral.mockClear();
  await search(args);
  expect(searchGeneral.mock.calls.map(([query]) => query)).toEqual(queries);
});

test.each([
  [{}, "at least one query"],
  [{ queries: [" ", "\u200B"] }, "at least one query"],
  [{ queries: [..."abcde"] }, "at most 4"],
  [{ query: "a", queries: [..."bcde"] }, "at most 4"],
  [{ queries: [{}] }, "queries[0] must be text"],
])("%j is refused, with the reason", async (args, reason) => {
  expect(await search(args)).toEqual({
    isError: true,
    code: "invalid_input",
    text: [expect.stringContaining(reason)],
  });
});

test("a failed query is named beside the hits of the others, in the text and the structure alike", async () => {
  const { isError, structured, text } = await search({ queries: ["refused", "a"] });
  expect(isError).toBe(false);
  expect(structured).toMatchObject({ sources: [hit("a")], errors: [{ query: "refused", code: "blocked" }] });
  const facts = [...Object.values(hit("a")), ...Object.values(structured.errors[0]), ...structured.notes];
  for (const fact of facts) expect(text[0]).toContain(fact);
});

test("it is an error only when every query failed", async () => {
  expect((await search({ queries: ["refused 1", "refused 2"] })).isError).toBe(true);
  expect((await search({ queries: ["refused", "nothing"] })).isError).toBe(false);
});

test("past 20 hits the list is cut, and says so", async () => {
  const queries = [..."abc"].map((letter) => [..."01234567"].map((digit) => letter + digit).join(" "));
  const { structured, text } = await search({ queries });
  expect([structured.sources.length, structured.truncated]).toEqual([20, true]);
  expect(text[0]).toContain("more left out");
});

test("a cancelled call rejects, and is not reported as failed queries", async () => {
  const signal = AbortSignal.abort(new Error("Cancelled."));
  await expect(search({ query: "refused" }, { signal })).rejects.toThrow("Cancelled.");
});
