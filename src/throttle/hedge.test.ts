import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { timed } from "../../fixtures/fake-sources.js";
import { untilAborted } from "../net/deadline.js";
import { hedge } from "./hedge.js";

beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

/** Each try is the time that it takes and its value. Gives the winner, the time, and when each try began. */
async function race(tries: [number, string?][], headStartMs?: number) {
  const [startedAt, starts] = [Date.now(), []];
  const runs = tries.map(([ms, value]) => (signal) => {
    starts.push(Date.now() - startedAt);
    return untilAborted(new Promise((resolve) => setTimeout(resolve, ms, value)), signal).catch(
      () => undefined,
    );
  });
  const { value, ms } = await timed(
    hedge(runs, new AbortController().signal, headStartMs && (() => headStartMs)),
  );
  return [value, ms, starts];
}

test.each([
  [
    "the first answers in time",
    [
      [100, "a"],
      [100, "b"],
    ],
    500,
    ["a", 100, [0]],
  ],
  ["the first fails", [[100], [100, "b"]], 500, ["b", 200, [0, 100]]],
  [
    "the first is silent",
    [
      [9000, "a"],
      [100, "b"],
    ],
    500,
    ["b", 600, [0, 500]],
  ],
  [
    "the first is only slow",
    [
      [700, "a"],
      [900, "b"],
    ],
    500,
    ["a", 700, [0, 500]],
  ],
  [
    "the first fails while the second has its head start",
    [[600], [300, "b"], [1, "c"]],
    500,
    ["b", 800, [0, 500]],
  ],
  ["the last fails before the first answers", [[900, "a"], [100]], 500, ["a", 900, [0, 500]]],
  ["all fail", [[900], [100]], 500, [undefined, 900, [0, 500]]],
  ["there is no head start", [[9000], [100, "b"]], undefined, ["b", 9100, [0, 9000]]],
])("when %s", async (_, tries, headStartMs, expected) => {
  expect(await race(tries, headStartMs)).toEqual(expected);
});
