/** Counts more bytes against the budget. While the promise is pending, no more should be taken in. */
export type Spend = (bytes: number) => Promise<void>;

export interface ByteBudget {
  /** Runs `work`, and gives back all that it spent when it ends. */
  run<Value>(work: (spend: Spend) => Promise<Value>): Promise<Value>;
  /** Among the downloads that are paused now, the longest time since one was first paused. 0 when none is. */
  backlogMs(): number;
}

/**
 * Bounds the bytes that are downloaded and not yet extracted. Past `maxBytes`, downloads pause until others end.
 * A few, `overdrafts`, may always go on, or half-finished downloads would wait for one another for ever.
 */
export function createByteBudget(maxBytes: number, overdrafts: number): ByteBudget {
  let totalBytes = 0;
  const overdrawn = new Set<Spend>();
  const paused: { since: number; resume: () => void }[] = [];

  return {
    async run<Value>(work: (spend: Spend) => Promise<Value>): Promise<Value> {
      let ownBytes = 0;
      let ended = false;
      let firstPausedAt: number | undefined;
      const pause = (resume: () => void): void => {
        firstPausedAt ??= performance.now();
        paused.push({ since: firstPausedAt, resume });
      };
      const spend: Spend = async (bytes) => {
        if (ended) return;
        ownBytes += bytes;
        totalBytes += bytes;
        while (totalBytes > maxBytes && !overdrawn.has(spend) && !ended) {
          if (overdrawn.size < overdrafts) overdrawn.add(spend);
          else await new Promise<void>(pause);
        }
      };
      try {
        return await work(spend);
      } finally {
        ended = true;
        totalBytes -= ownBytes;
        overdrawn.delete(spend);
        for (const { resume } of paused.splice(0)) resume();
      }
    },
    backlogMs(): number {
      const now = performance.now();
      return paused.reduce((longest, { since }) => Math.max(longest, now - since), 0);
    },
  };
}
