import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { startDeadline, withDeadline, withSoftDeadline } from "./deadline.js";

beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

test("the time that has run is kept across pauses, and a pause does not count", () => {
  const deadline = startDeadline("site.example", 20_000);
  for (const _round of [1, 2]) {
    vi.advanceTimersByTime(9000);
    deadline.pause();
    vi.advanceTimersByTime(60_000);
    deadline.resume();
  }
  expect([deadline.remainingMs(), deadline.signal.aborted]).toEqual([2000, false]);
  vi.advanceTimersByTime(2000);
  expect(deadline.signal.reason.message).toBe("site.example did not answer within 20 s.");
});

test("an inner deadline ends with the outer one's reason, and its own end leaves the outer one running", () => {
  const outer = startDeadline("The call", 5000);
  const [short, long] = [1000, Infinity].map((limitMs) => startDeadline("The page", limitMs, outer.signal));
  vi.advanceTimersByTime(1000);
  expect([short, long, outer].map(({ signal }) => signal.aborted)).toEqual([true, false, false]);
  vi.advanceTimersByTime(4000);
  expect(long.signal.reason).toBe(outer.signal.reason);
  expect(startDeadline("Too late", 1000, outer.signal).signal.reason).toBe(outer.signal.reason);
  expect(vi.getTimerCount()).toBe(0);
});

test("a hard deadline rejects work that takes no notice, and a soft one lets it return what it has", async () => {
  const slow = () => new Promise((resolve) => setTimeout(resolve, 2000, "some"));
  const outcomes = Promise.allSettled(
    [withDeadline, withSoftDeadline].map((run) => run("It", 1000, undefined, slow)),
  );
  await vi.advanceTimersByTimeAsync(2000);
  expect(await outcomes).toMatchObject([{ reason: { code: "timeout" } }, { value: "some" }]);
});
