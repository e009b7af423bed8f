import { setImmediate as nextTurn } from "node:timers/promises";
import { expect, onTestFinished, test, vi } from "vitest";
import { type ByteBudget, createByteBudget } from "./byte-budget.js";

/** Spends, then holds its bytes until `end` is called. */
function download(budget: ByteBudget, bytes: number) {
  const state = { admitted: false, end: () => {} };
  budget.run((spend) => {
    spend(bytes).then(() => {
      state.admitted = true;
    });
    return new Promise<void>((resolve) => {
      state.end = resolve;
    });
  });
  return state;
}

test("past the budget, only the overdrafts go on, until bytes are given back", async () => {
  const budget = createByteBudget(100, 1);
  const downloads = [90, 20, 20].map((bytes) => download(budget, bytes));
  await nextTurn();
  expect(downloads.map(({ admitted }) => admitted)).toEqual([true, true, false]);
  downloads[0].end();
  await nextTurn();
  expect(downloads[2].admitted).toBe(true);
});

test("a download that ends while paused keeps no overdraft", async () => {
  const budget = createByteBudget(100, 1);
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
  const budget = createByteBudget(100, 1);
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
