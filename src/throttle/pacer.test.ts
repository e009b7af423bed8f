import { afterEach, beforeEach, expect, test, vi } from "vitest";
import {
  ALL_FALLBACKS,
  botWall,
  errorsOf,
  failing,
  fakeSearcher,
  fallbacks,
  from,
  LATENCY_MS,
  timed,
} from "../../fixtures/fake-sources.js";
import { Failure } from "../contract/failure.js";

beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

import fc from "fast-check";
import { HeldBack } from "./held-back.js";
import { MARGIN_MS, MAX_WAITING } from "./pacer.js";
import { createThrottle } from "./throttle.js";

const ARXIV_PACING = "real";

/** `perMs` has the margin in it. */
function createPacer(label, { requests, perMs, concurrency = Infinity }) {
  const throttle = createThrottle(() => {});
  const limits = { id: label, label, concurrency, quotas: [{ requests, perMs: perMs - MARGIN_MS }] };
  return {
    run: (send, maxWaitMs, signal, isMinor = false) =>
      throttle.pace(limits, { maxWaitMs, signal, isMinor }, send),
  };
}
const queries = (count: number) => Array.from({ length: count }, (_, n) => `query ${n}`);
const signal = () => new AbortController().signal;

test("however requests arrive, none breaks the limit, and each is sent in time or refused at once", async () => {
  const gaps = fc.array(fc.nat(700), { maxLength: 30 });
  const property = fc.asyncProperty(fc.integer({ min: 1, max: 4 }), gaps, async (requests, gapsMs) => {
    const pacer = createPacer("It", { requests, perMs: 1000 });
    const starts: number[] = [];
    const waits: Promise<boolean>[] = [];
    for (const gapMs of gapsMs) {
      const askedAt = Date.now();
      const sent = pacer.run(async () => starts.push(Date.now()), 2500.5, signal());
      waits.push(
        sent.then(
          () => Date.now() - askedAt <= 2500,
          () => Date.now() === askedAt,
        ),
      );
      await vi.advanceTimersByTimeAsync(gapMs * 2);
    }
    await vi.runAllTimersAsync();
    expect(await Promise.all(waits)).not.toContain(false);
    expect(starts.filter((at, n) => at - (starts[n - requests] ?? 0) < 1000)).toEqual([]);
  });
  await fc.assert(property, { seed: 1, numRuns: 50 });
});

test("twenty searches at once are paced, and those that cannot start in time fail at once", async () => {
  const { start, requests, search } = fakeSearcher({ arxiv: { pacing: ARXIV_PACING } });
  const searches = queries(20).map((query) => start({ query, sources: ["arxiv"] }));
  const refused = await timed(Promise.all(searches.slice(3)));
  expect(refused.ms).toBe(0);
  expect(refused.value.map(errorsOf)).toEqual(Array(17).fill({ arxiv: "rate_limited" }));
  expect((await timed(Promise.all(searches.slice(0, 3)))).value.map(errorsOf)).toEqual([{}, {}, {}]);
  expect(requests.map(({ at }) => at)).toEqual([0, 3250, 6500]);
  // Holding a request back is no refusal by the backend, so no rest follows.
  expect(errorsOf(await search({ sources: ["arxiv"] }))).toEqual({});
});

test("a default search does not wait for a turn that would come after its end", async () => {
  const { search, start } = fakeSearcher({ arxiv: { pacing: ARXIV_PACING } });
  await search();
  const { value, ms } = await timed(start({ query: "next" }));
  expect([errorsOf(value), ms]).toEqual([{ arxiv: "rate_limited" }, LATENCY_MS]);
});

test("of twenty default searches at once, those that DuckDuckGo has no turn for go to the fallback at once", async () => {
  const { start, sentTo } = fakeSearcher({ duckduckgo: { pacing: "real" } }, ALL_FALLBACKS);
  const { value, ms } = await timed(Promise.all(queries(20).map((query) => start({ query }))));
  expect(
    value.map((output) => from(output, "duckduckgo")[0]?.extra.via ?? errorsOf(output).duckduckgo),
  ).toEqual([...Array(2).fill(undefined), ...Array(18).fill("keenable")]);
  expect([sentTo("duckduckgo").length, ms]).toEqual([2, LATENCY_MS]);
  expect(value[19].notes).toEqual([expect.stringMatching(/^duckduckgo: results from Keenable\./)]);
});

test("DuckDuckGo gets ten searches in ten minutes, and the eleventh does not wait", async () => {
  const { start, sentTo } = fakeSearcher({ duckduckgo: { pacing: "real" } }, ALL_FALLBACKS);
  const vias = [];
  for (const query of queries(22)) {
    const { value, ms } = await timed(start({ query, sources: ["duckduckgo"] }));
    expect([errorsOf(value), ms]).toEqual([{}, LATENCY_MS]);
    vias.push(value.results[0]?.extra.via ?? "own");
    await vi.advanceTimersByTimeAsync(30_000);
  }
  expect(vias).toEqual([...Array(10).fill("own"), ...Array(10).fill("keenable"), "own", "own"]);
  expect(sentTo("duckduckgo")).toHaveLength(12);
});

test("Wikipedia gets ten searches a minute without a contact, and the eleventh names the setting", async () => {
  const sentWith = async (settings) => {
    const { search, sentTo } = fakeSearcher({ wikipedia: { pacing: "real" } }, settings);
    const outputs = [];
    for (const query of queries(11)) outputs.push(await search({ query, sources: ["wikipedia"] }));
    return [sentTo("wikipedia").length, outputs[10].results[0].next_step];
  };
  expect(await sentWith({})).toEqual([10, expect.stringMatching(/in \d+ s.*SEARCH_CONTACT/)]);
  expect(await sentWith({ SEARCH_CONTACT: "ops@operator.example" })).toEqual([11, undefined]);
});

test("at the real pace, stand-ins leave the fallbacks room to give twenty searches their web results", async () => {
  const real = { pacing: "real" };
  const { start } = fakeSearcher(
    { duckduckgo: real, ...fallbacks(real), reddit: failing(botWall()) },
    ALL_FALLBACKS,
  );
  const searches = queries(20).map(async (query, place) => {
    await new Promise((resolve) => setTimeout(resolve, place * LATENCY_MS));
    return from(await start({ query }), "duckduckgo").length;
  });
  expect((await timed(Promise.all(searches))).value).toEqual(Array(20).fill(8));
});

test("a minor request goes to the back of the queue, and leaves half of a long allowance", async () => {
  const order = [];
  const quick = createPacer("It", { requests: 1, perMs: 1000 });
  const runs = ["first", "minor", "major"].map((name) =>
    quick.run(async () => order.push(name), 9000, signal(), name === "minor"),
  );
  await timed(Promise.all(runs));
  expect(order).toEqual(["first", "major", "minor"]);

  const daily = createPacer("It", { requests: 4, perMs: 86_400_000 });
  const tries = [true, true, true, false, false, false].map((isMinor) =>
    daily.run(async () => {}, 9000, signal(), isMinor),
  );
  const outcomes = (await Promise.allSettled(tries)).map(({ status }) => status === "fulfilled");
  expect(outcomes).toEqual([true, true, false, true, true, false]);
});

test("a request stuck behind a slow one gives up when its patience ends", async () => {
  const pacer = createPacer("It", { requests: 10, perMs: 1000, concurrency: 1 });
  const send = vi.fn(() => new Promise(() => {}));
  pacer.run(send, 500, signal());
  const { value, ms } = await timed(pacer.run(send, 500, signal()).catch((error) => error));
  expect(value).toBeInstanceOf(HeldBack);
  expect([ms, send.mock.calls.length]).toEqual([501, 1]);
});

test("a cancelled request gives its turn to the next", async () => {
  const pacer = createPacer("It", { requests: 1, perMs: 3000, concurrency: 1 });
  const [leaver, send] = [new AbortController(), async () => {}];
  await pacer.run(send, 0, signal());
  const leaving = pacer.run(send, 9000, leaver.signal);
  const staying = pacer.run(send, 9000, signal());
  leaver.abort("stop");
  await expect(leaving).rejects.toBe("stop");
  expect((await timed(staying)).ms).toBe(3000);
});

test("the queue is bounded however generous the pacing", async () => {
  const pacer = createPacer("It", { requests: 1e6, perMs: 1000, concurrency: 1 });
  const hang = () => new Promise(() => {});
  for (let count = 0; count <= MAX_WAITING; count++) pacer.run(hang, 9000, signal());
  await expect(pacer.run(hang, 9000, signal())).rejects.toBeInstanceOf(HeldBack);
});

test("a request that never arrived spends none of the allowance", async () => {
  const pacer = createPacer("It", { requests: 1, perMs: 86_400_000 });
  const offline = new Failure("unreachable", "No network.");
  await expect(pacer.run(() => Promise.reject(offline), 0, signal())).rejects.toBe(offline);
  expect(await pacer.run(async () => "sent", 0, signal())).toBe("sent");
  await expect(pacer.run(async () => "sent", 0, signal())).rejects.toBeInstanceOf(HeldBack);
});
