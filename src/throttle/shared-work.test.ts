import { afterEach, expect, test, vi } from "vitest";
import { createSharedWork } from "./shared-work.js";

const create = (options = {}) =>
  createSharedWork<{ text: string }>({
    ttlMs: 1000,
    maxBytes: 100,
    sizeOf: ({ text }) => text.length,
    ...options,
  });
const giving = (text: string) => vi.fn(async () => ({ text }));

function pending() {
  const runs: { signal: AbortSignal; finish: (value: { text: string }) => void }[] = [];
  const work = (signal: AbortSignal) =>
    new Promise<{ text: string }>((finish) => runs.push({ signal, finish }));
  return { runs, work };
}

afterEach(() => vi.useRealTimers());

test("a value is kept until its time is up", async () => {
  vi.useFakeTimers();
  const [shared, work] = [create(), giving("a")];
  await shared("key", undefined, work);
  vi.advanceTimersByTime(999);
  expect(await shared("key", undefined, work)).toEqual({ text: "a" });
  expect(work).toHaveBeenCalledTimes(1);
  vi.advanceTimersByTime(2);
  await shared("key", undefined, work);
  expect(work).toHaveBeenCalledTimes(2);
});

test.each([
  ["the time to live is 0", { ttlMs: 0 }],
  ["it is larger than the cache", { maxBytes: 3 }],
])("a value is shared in flight but not kept when %s", async (_, options) => {
  const [shared, work] = [create(options), giving("a")];
  await Promise.all([shared("key", undefined, work), shared("key", undefined, work)]);
  expect(work).toHaveBeenCalledTimes(1);
  await shared("key", undefined, work);
  expect(work).toHaveBeenCalledTimes(2);
});

test("the value used longest ago makes room for a new one", async () => {
  const [shared, work] = [create(), giving("x".repeat(40))];
  for (const key of ["a", "b", "a", "c", "a"]) await shared(key, undefined, work);
  expect(work).toHaveBeenCalledTimes(3);
  await shared("b", undefined, work);
  expect(work).toHaveBeenCalledTimes(4);
});

test("a failure reaches every waiter and is not kept", async () => {
  const shared = create();
  const failing = vi.fn(() => Promise.reject(new Error("down")));
  const outcomes = await Promise.allSettled([1, 2].map(() => shared("key", undefined, failing)));
  expect(outcomes.map(({ status }) => status)).toEqual(["rejected", "rejected"]);
  expect(failing).toHaveBeenCalledTimes(1);
  expect(await shared("key", undefined, giving("up"))).toEqual({ text: "up" });
});

test("one waiter's cancellation does not hurt another", async () => {
  const [shared, { runs, work }, leaver] = [create(), pending(), new AbortController()];
  const leaving = shared("key", leaver.signal, work);
  const staying = shared("key", undefined, work);
  leaver.abort("gone");
  await expect(leaving).rejects.toBe("gone");
  expect(runs.map(({ signal }) => signal.aborted)).toEqual([false]);
  runs[0]?.finish({ text: "a" });
  expect(await staying).toEqual({ text: "a" });
});

test("work is aborted when its last waiter leaves, and what it gives afterwards is dropped", async () => {
  const [shared, { runs, work }, leaver] = [create(), pending(), new AbortController()];
  const leaving = shared("key", leaver.signal, work);
  leaver.abort("gone");
  await expect(leaving).rejects.toBe("gone");
  expect(runs[0]?.signal.reason).toBe("gone");
  runs[0]?.finish({ text: "half" });
  await Promise.resolve();
  expect(await shared("key", undefined, giving("whole"))).toEqual({ text: "whole" });
});

test("a call that is already cancelled starts nothing", async () => {
  const work = giving("a");
  await expect(create()("key", AbortSignal.abort("gone"), work)).rejects.toBe("gone");
  expect(work).not.toHaveBeenCalled();
});
