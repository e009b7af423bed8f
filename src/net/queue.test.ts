import { setImmediate as nextTurn } from "node:timers/promises";
import { setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";
import fc from "fast-check";
import { expect, test } from "vitest";
import { createQueue } from "./queue.js";

const forEver = () => new Promise(() => {});

test("jobs run by priority and then by arrival, and one that is cancelled leaves the line", async () => {
  const queue = createQueue(1);
  const ran = [];
  const cancel = new AbortController();
  const add = (name, options) => queue.add(async () => ran.push(name), options).catch(() => {});
  add("running");
  add("first");
  add("cancelled", { signal: cancel.signal });
  add("second");
  add("urgent", { priority: 1 });
  cancel.abort();
  expect(queue.size).toBe(3);
  await nextTurn();
  expect(ran).toEqual(["running", "urgent", "first", "second"]);
});

test("a queue that is never empty lets go of the jobs that have ended", async () => {
  const queue = createQueue(1);
  const addPage = () => {
    const page = { text: "Tides" };
    queue.add(async () => page);
    return new WeakRef(page);
  };
  const pages = Array.from({ length: 10 }, addPage);
  queue.add(forEver);
  queue.add(forEver);
  await nextTurn();
  setFlagsFromString("--expose-gc");
  runInNewContext("gc")();
  expect(pages.filter((page) => page.deref())).toEqual([]);
  expect(queue.size).toBe(1);
});

test("callers take turns, and one who comes later gets no run of turns for the time before", async () => {
  const queue = createQueue(1);
  const ran = [];
  const add = (caller, times, then = () => {}) =>
    Array.from({ length: times }, () => queue.add(async () => then(ran.push(caller)), { caller }));
  add("a", 7, (count) => count === 5 && add("c", 3));
  add("b", 2);
  await nextTurn();
  expect(ran.join("")).toBe("ababacacacaa");
});

test("whatever is added and cancelled, the places of each key and caller hold, and every job settles", async () => {
  const job = fc.record({
    key: fc.constantFrom("a", "b"),
    caller: fc.constantFrom(undefined, "one", "other"),
    priority: fc.nat(1),
    ticks: fc.nat(5),
    fails: fc.boolean(),
    cancelAfter: fc.option(fc.nat(20)),
  });
  const wait = async (ticks) => {
    for (let tick = 0; tick < ticks; tick++) await undefined;
  };
  await fc.assert(
    fc.asyncProperty(fc.array(job, { maxLength: 40, size: "max" }), async (jobs) => {
      const queue = createQueue(4, 2);
      const running = new Set();
      const count = (isAlike) => [...running].filter(isAlike).length;
      let isWithin = true;
      async function run(own) {
        running.add(own);
        isWithin &&= count(({ key }) => key === own.key) <= 4;
        isWithin &&= !own.caller || count(({ key, caller }) => key === own.key && caller === own.caller) <= 2;
        await wait(own.ticks);
        running.delete(own);
        if (own.fails) throw new Error("Failed");
      }
      await Promise.allSettled(
        jobs.map((own) => {
          const cancel = new AbortController();
          if (own.cancelAfter !== null) wait(own.cancelAfter).then(() => cancel.abort());
          return queue.add(() => run(own), { ...own, signal: cancel.signal });
        }),
      );
      expect([isWithin, queue.size, queue.running]).toEqual([true, 0, 0]);
    }),
    { seed: 1 },
  );
});
