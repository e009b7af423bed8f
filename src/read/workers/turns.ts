import { setImmediate as nextTurn } from "node:timers/promises";
import { createQueue } from "../../net/queue.js";

/** One for the process, as the thread is. */
const mainThread = createQueue(1);

/** Gives CPU-bound work a turn of the event loop to itself, so that other requests are answered in between. */
export function inOwnTurn<Value>(work: () => Value | Promise<Value>, signal: AbortSignal): Promise<Value> {
  async function run(): Promise<Value> {
    await nextTurn();
    signal.throwIfAborted();
    return work();
  }
  return mainThread.add(run, { signal });
}
