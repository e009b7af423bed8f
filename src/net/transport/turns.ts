import { createQueue, type Queue } from "../queue.js";

/** Waits for a place at the host, and gives the function that frees it. An abort frees it too. */
export type Turns = (host: string, signal: AbortSignal) => Promise<() => void>;

export function createTurns(perHost: number): Turns {
  const queues = new Map<string, Queue>();
  return (host, signal) => {
    const queue = queues.get(host) ?? createQueue(perHost).on("idle", () => queues.delete(host));
    queues.set(host, queue);
    return new Promise((grant, reject) => {
      queue.add(() => new Promise<void>(grant), { signal }).catch(reject);
    });
  };
}
