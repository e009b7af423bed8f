import { setImmediate as nextTurn } from "node:timers/promises";
import { setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";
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
  await queue.onIdle();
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
