import PQueue from "p-queue";

export interface Slots {
  run<Value>(signal: AbortSignal, work: () => Promise<Value>): Promise<Value>;
  /** Waits for a free slot, and resolves with the function that frees it. An abort frees it too. */
  take(signal: AbortSignal): Promise<() => void>;
}

/** Lets at most `count` holders in at once, in the order in which they came. */
export function createSlots(count: number): Slots {
  const queue = new PQueue({ concurrency: count });
  return {
    run: (signal, work) => queue.add(work, { signal }),
    take: (signal) =>
      new Promise((granted, refused) => {
        queue.add(() => new Promise<void>((release) => granted(release)), { signal }).catch(refused);
      }),
  };
}
