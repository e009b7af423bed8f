import { afterEach, beforeEach, expect, test, vi } from "vitest";
import {
  botWall,
  errorsOf,
  type Fake,
  failing,
  fakeSearcher,
  from,
  LATENCY_MS,
  timed,
} from "../../fixtures/fake-sources.js";
import { Failure } from "../contract/failure.js";

beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

const MINUTE_MS = 60_000;

/** Searches once a minute, and gives the minutes in which a request was sent. */
async function minutesAsked(arxiv: Fake, minutes: number) {
  const { start, requests } = fakeSearcher(
    { arxiv: { ...arxiv, latencyMs: 0 } },
    { SEARCH_CACHE_SECONDS: 0 },
  );
  for (let minute = 0; minute < minutes; minute++) {
    await Promise.all([start({ sources: ["arxiv"] }), vi.advanceTimersByTimeAsync(MINUTE_MS)]);
  }
  return requests.map(({ at }) => at / MINUTE_MS);
}

test.each([
  ["3 minutes after a 403", new Failure("blocked", "No."), [0, 3, 6]],
  ["3 minutes after a 429", new Failure("rate_limited", "No."), [0, 3, 6]],
  [
    "as long as Retry-After says",
    new Failure("rate_limited", "No.", { retryAfterMs: 5 * MINUTE_MS }),
    [0, 5],
  ],
  ["not at all after a fault", new Failure("unreachable", "No."), [0, 1, 2, 3, 4, 5, 6]],
])("a backend rests %s", async (_, failure, expected) => {
  expect(await minutesAsked(failing(failure), 7)).toEqual(expected);
});

test("the rest after a bot wall starts at 10 minutes and doubles to an hour", async () => {
  expect(await minutesAsked(failing(botWall()), 191)).toEqual([0, 10, 30, 70, 130, 190]);
});

test("an answer brings the next wall's rest back to 10 minutes", async () => {
  let asked = 0;
  const reply = () => (++asked === 3 ? { hits: [] } : Promise.reject(botWall()));
  expect(await minutesAsked({ reply }, 42)).toEqual([0, 10, 30, 31, 41]);
});

test("a pause that a backend asks for is kept", async () => {
  const { gateway, search } = fakeSearcher();
  await gateway.throttle.pause({ id: "arxiv", label: "arXiv", quotas: [] }, 2 * MINUTE_MS);
  expect((await search({ sources: ["arxiv"] })).results[0]?.snippet).toBe(
    "arXiv asked for a pause. It rests for another 2 min.",
  );
  await vi.advanceTimersByTimeAsync(2 * MINUTE_MS);
  expect(errorsOf(await search({ sources: ["arxiv"] }))).toEqual({});
});

test("requests that meet one wall together earn one rest, and the entry says how long is left", async () => {
  const { start, search } = fakeSearcher({ arxiv: failing(botWall()) });
  await timed(Promise.all(["a", "b", "c"].map((query) => start({ query, sources: ["arxiv"] }))));
  expect((await search({ sources: ["arxiv"] }, { caller: "other" })).results).toMatchObject([
    { snippet: "A bot wall. It rests for another 10 min.", extra: { code: "blocked" } },
  ]);
});

test("a refusal turns away the requests that were waiting, at once", async () => {
  const arxiv = {
    ...failing(new Failure("rate_limited", "No.")),
    pacing: { quotas: [{ requests: 1, perMs: 1000 }] },
  };
  const { start, requests } = fakeSearcher({ arxiv });
  const { value, ms } = await timed(
    Promise.all(["a", "b", "c"].map((query) => start({ query, sources: ["arxiv"] }))),
  );
  expect(value.map((output) => errorsOf(output).arxiv)).toEqual(Array(3).fill("rate_limited"));
  expect([requests.length, ms]).toEqual([1, LATENCY_MS]);
});

test("a resting backend's earlier results still come from the cache", async () => {
  const arxiv: Fake = {};
  const { search } = fakeSearcher({ arxiv });
  await search({ sources: ["arxiv"] });
  arxiv.reply = failing(botWall()).reply;
  expect(errorsOf(await search({ query: "other", sources: ["arxiv"] }))).toEqual({ arxiv: "blocked" });
  expect(from(await search({ sources: ["arxiv"] }), "arxiv")).toHaveLength(4);
});
