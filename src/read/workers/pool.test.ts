import { fileURLToPath } from "node:url";
import { afterEach, expect, onTestFinished, test, vi } from "vitest";
import { createWorkerPool, type PoolOptions } from "./pool.js";

const file = fileURLToPath(new URL("testdata/misbehaving-worker.js", import.meta.url));

function startPool(options: Partial<PoolOptions> = {}) {
  const pool = createWorkerPool({
    file,
    size: 2,
    limitMs: 60_000,
    idleMs: 60_000,
    memoryMb: 512,
    ...options,
  });
  onTestFinished(() => pool.close());
  const run = (url: string, signal = new AbortController().signal, lane?: "heavy") =>
    pool.run({ site: "arxiv", url, replies: [] }, { signal }, lane);
  const threadId = async () => (await run("answer")).title;
  return { pool, run, threadId };
}

afterEach(() => vi.useRealTimers());

test("no more workers start than the pool's size, and they are used again", async () => {
  const { threadId } = startPool();
  expect(new Set(await Promise.all(Array.from({ length: 10 }, threadId))).size).toBe(2);
});

test("a worker sees no environment variables", async () => {
  expect((await startPool().run("answer")).markdown).toBe("");
});

test("a job's failure arrives whole, and its worker lives on", async () => {
  const { run, threadId } = startPool();
  const before = await threadId();
  await expect(run("fail")).rejects.toMatchObject({
    code: "blocked",
    message: "A wall.",
    nextStep: "Leave.",
  });
  expect(await threadId()).toBe(before);
});

test("a job that never ends stalls no other, and is killed at the limit", async () => {
  vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout"] });
  const { run, threadId } = startPool({ limitMs: 10_000 });
  const spinning = expect(run("spin")).rejects.toMatchObject({ code: "timeout" });
  expect(await threadId()).toMatch(/^\d+$/);
  vi.advanceTimersByTime(10_000);
  await spinning;
});

test("a job that got little of the processor is killed too, and the machine is blamed, not the document", async () => {
  vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout"] });
  const { run, threadId } = startPool({ limitMs: 600_000 });
  const starved = run("spin").catch((error) => error);
  await threadId();
  vi.advanceTimersByTime(600_000);
  expect(await starved).toMatchObject({
    code: "timeout",
    message: expect.stringContaining("machine was busy"),
    nextStep: expect.not.stringContaining("smaller"),
  });
});

test("a job that had the processor for all its time is blamed on the document", async () => {
  vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout"] });
  const { run, threadId } = startPool({ limitMs: 600_000 });
  const spinning = run("spin").catch((error) => error);
  await threadId();
  vi.spyOn(process, "cpuUsage").mockReturnValueOnce({ user: 1200e6, system: 0 });
  vi.advanceTimersByTime(600_000);
  expect(await spinning).toMatchObject({ code: "timeout", nextStep: expect.stringContaining("smaller") });
});

test("cancelling kills the worker, and the next job gets a new one", async () => {
  const { run, threadId } = startPool({ size: 1 });
  const before = await threadId();
  const cancel = new AbortController();
  const spinning = run("spin", cancel.signal);
  const next = threadId();
  cancel.abort("left");
  await expect(spinning).rejects.toBe("left");
  expect(await next).not.toBe(before);
});

test("heavy jobs leave a worker for the others, and their wait is no backlog", async () => {
  vi.useFakeTimers({ toFake: ["performance"] });
  const { pool, run, threadId } = startPool();
  const cancel = new AbortController();
  const heavy = Promise.allSettled([
    run("spin", cancel.signal, "heavy"),
    run("spin", cancel.signal, "heavy"),
  ]);
  expect(await threadId()).toMatch(/^\d+$/);
  vi.advanceTimersByTime(700);
  expect(pool.backlogMs()).toBe(0);
  cancel.abort();
  await heavy;
});

test("the backlog is the wait of the oldest light job", async () => {
  vi.useFakeTimers({ toFake: ["performance"] });
  const { pool, run } = startPool({ size: 1 });
  const cancel = new AbortController();
  const jobs = Promise.allSettled([run("spin", cancel.signal), run("answer", cancel.signal)]);
  vi.advanceTimersByTime(700);
  expect(pool.backlogMs()).toBe(700);
  cancel.abort();
  await jobs;
  expect(pool.backlogMs()).toBe(0);
});

test("a heavy job whose turn has come goes before the light ones that wait", async () => {
  const { run } = startPool({ size: 1 });
  const order: number[] = [];
  const lanes = [undefined, undefined, "heavy"] as const;
  await Promise.all(lanes.map((lane, index) => run("answer", undefined, lane).then(() => order.push(index))));
  expect(order).toEqual([0, 2, 1]);
});

test("an idle worker is stopped", async () => {
  vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout"] });
  const { threadId } = startPool({ idleMs: 1000 });
  const before = await threadId();
  vi.advanceTimersByTime(1000);
  expect(await threadId()).not.toBe(before);
});

test.each([
  ["fill the heap", "too_large"],
  ["fill buffers", "too_large"],
  ["throw", "unparseable"],
  ["exit", "unparseable"],
])("a worker told to %s fails with %s, and the pool recovers", async (behaviour, code) => {
  const { run, threadId } = startPool({ size: 1, memoryMb: 48 });
  await expect(run(behaviour)).rejects.toMatchObject({ code, message: expect.not.stringContaining("quote") });
  expect(await threadId()).toMatch(/^\d+$/);
});

test("closing ends the job that is running and refuses those that wait", async () => {
  const { pool, run } = startPool({ size: 1 });
  const outcomes = Promise.allSettled([run("spin"), run("answer")]);
  await pool.close();
  expect((await outcomes).map(({ status }) => status)).toEqual(["rejected", "rejected"]);
});
