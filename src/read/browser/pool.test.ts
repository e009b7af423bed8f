import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { createBrowserPool } from "./pool.js";

beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

function fakePool() {
  const browsers = [];
  const pool = createBrowserPool(async () => {
    const ending = new AbortController();
    const browser = { ended: ending.signal, stop: async () => ending.abort() };
    browsers.push(browser);
    return browser;
  });
  const page = (ms, signal = new AbortController().signal, caller?) =>
    pool.use(
      { signal, caller },
      (browser) => new Promise((resolve) => setTimeout(resolve, ms, browsers.indexOf(browser))),
    );
  return { pool, page, running: () => browsers.map(({ ended }) => !ended.aborted) };
}

test("browsers start on demand, two at most, and stop when idle", async () => {
  const { page, running } = fakePool();
  expect(running()).toEqual([]);
  const pages = Promise.all([page(1000), page(5000), page(1000), page(1000)]);
  await vi.advanceTimersByTimeAsync(32_000);
  expect(await pages).toEqual([0, 1, 0, 0]);
  expect(running()).toEqual([true, true]);
  await vi.advanceTimersByTimeAsync(4000);
  expect(running()).toEqual([false, false]);
});

test("a browser that is never idle is replaced after ten minutes", async () => {
  const { page, running } = fakePool();
  for (let count = 0; count < 12; count++)
    await Promise.all([page(60_000), vi.advanceTimersByTimeAsync(60_000)]);
  expect(running()).toEqual([false, true]);
});

test("a cancelled page stops its own browser, and one that was still waiting starts none", async () => {
  const { page, running } = fakePool();
  const caller = new AbortController();
  const pages = Promise.allSettled([page(9000, caller.signal), page(1000), page(1000, caller.signal)]);
  await vi.advanceTimersByTimeAsync(500);
  caller.abort();
  await vi.advanceTimersByTimeAsync(500);
  expect((await pages).map(({ status }) => status)).toEqual(["rejected", "fulfilled", "rejected"]);
  expect(running()).toEqual([false, true]);
});

test("closing stops busy and idle browsers, and refuses later pages", async () => {
  const { pool, page, running } = fakePool();
  const pages = Promise.allSettled([page(1), page(9000)]);
  await vi.advanceTimersByTimeAsync(500);
  await pool.close();
  expect((await pages).map(({ status }) => status)).toEqual(["fulfilled", "rejected"]);
  await expect(page(1)).rejects.toThrow("closed");
  expect(running()).toEqual([false, false]);
});

test("one caller's pages leave a browser for another caller", async () => {
  const { page } = fakePool();
  const done = [];
  for (const caller of ["one", "one", "one", "other"])
    page(caller === "one" ? 9000 : 1000, undefined, caller).then(() => done.push(caller));
  await vi.advanceTimersByTimeAsync(1000);
  expect(done).toEqual(["other"]);
});
