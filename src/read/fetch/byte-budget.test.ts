import { setImmediate as nextTurn } from "node:timers/promises";
import { expect, onTestFinished, test, vi } from "vitest";
import { type ByteBudget, createByteBudget } from "./byte-budget.js";

const LIMITS = {
  freeBytes: 5,
  totalBytes: 100,
  passes: 1,
  passMs: 60_000,
  largeBytes: 300,
  ceilingBytes: 1000,
};

/** Spends, then holds its bytes until `end` is called. */
function download(budget: ByteBudget, bytes: number) {
  const state = { admitted: false, end: () => {} };
  budget.run((spend) => {
    Promise.resolve(spend(bytes)).then(() => {
      state.admitted = true;
    });
    return new Promise<void>((resolve) => {
      state.end = resolve;
    });
  });
  return state;
}

test("past the budget, only those with a pass go on, until bytes are given back", async () => {
  const budget = createByteBudget(LIMITS);
  const downloads = [90, 20, 20].map((bytes) => download(budget, bytes));
  await nextTurn();
  expect(downloads.map(({ admitted }) => admitted)).toEqual([true, true, false]);
  downloads[0].end();
  await nextTurn();
  expect(downloads[2].admitted).toBe(true);
});

test("a download that ends while paused keeps no pass", async () => {
  const budget = createByteBudget(LIMITS);
  const [first, paused] = [200, 200].map((bytes) => download(budget, bytes));
  paused.end();
  first.end();
  await nextTurn();
  const later = download(budget, 200);
  await nextTurn();
  expect(later.admitted).toBe(true);
});

test("the backlog is the wait of the download that was paused first, however often it is woken", async () => {
  vi.useFakeTimers({ toFake: ["performance"] });
  onTestFinished(() => void vi.useRealTimers());
  const budget = createByteBudget(LIMITS);
  const [small, large] = [10, 200].map((bytes) => download(budget, bytes));
  expect(budget.backlogMs()).toBe(0);
  const waiting = [download(budget, 10)];
  vi.advanceTimersByTime(500);
  waiting.push(download(budget, 10));
  small.end();
  await nextTurn();
  vi.advanceTimersByTime(200);
  expect(budget.backlogMs()).toBe(700);
  large.end();
  await nextTurn();
  expect([budget.backlogMs(), ...waiting.map(({ admitted }) => admitted)]).toEqual([0, true, true]);
});

test("a tiny body is never paused", async () => {
  const budget = createByteBudget(LIMITS);
  const downloads = [900, 900, 5].map((bytes) => download(budget, bytes));
  await nextTurn();
  expect(downloads.map(({ admitted }) => admitted)).toEqual([true, false, true]);
});

test("a download that trickles gives up its pass: to ordinary pages first, and to large ones under the ceiling", async () => {
  vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout", "performance"] });
  onTestFinished(() => void vi.useRealTimers());
  const budget = createByteBudget(LIMITS);
  const downloads = [400, 400, 50].map((bytes) => download(budget, bytes));
  const admittedAfterAPass = async () => {
    await vi.advanceTimersByTimeAsync(LIMITS.passMs);
    return downloads.map(({ admitted }) => admitted);
  };
  expect(await admittedAfterAPass()).toEqual([true, false, true]);
  // A large download that waits is no sign that ordinary pages would.
  expect(budget.backlogMs()).toBe(0);
  expect(await admittedAfterAPass()).toEqual([true, true, true]);
  downloads.push(download(budget, 400), download(budget, 50));
  await admittedAfterAPass();
  expect((await admittedAfterAPass()).slice(3)).toEqual([false, true]);
});
