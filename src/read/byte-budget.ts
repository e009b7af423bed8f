/** Counts more bytes against the budget. While the promise is pending, no more should be taken in. */
export type Spend = (bytes: number) => Promise<void>;

/** Runs `work`, and gives back all that it spent when it ends. */
export type ByteBudget = <Value>(work: (spend: Spend) => Promise<Value>) => Promise<Value>;

/**
 * Bounds the bytes that are downloaded and not yet extracted. Past `maxBytes`, downloads pause until others end.
 * A few, `overdrafts`, may always go on, or half-finished downloads would wait for one another for ever.
 */
export function createByteBudget(maxBytes: number, overdrafts: number): ByteBudget {
  let totalBytes = 0;
  const overdrawn = new Set<Spend>();
  const paused: (() => void)[] = [];

  return async (work) => {
    let ownBytes = 0;
    let ended = false;
    const spend: Spend = async (bytes) => {
      if (ended) return;
      ownBytes += bytes;
      totalBytes += bytes;
      while (totalBytes > maxBytes && !overdrawn.has(spend) && !ended) {
        if (overdrawn.size < overdrafts) overdrawn.add(spend);
        else await new Promise<void>((resume) => paused.push(resume));
      }
    };
    try {
      return await work(spend);
    } finally {
      ended = true;
      totalBytes -= ownBytes;
      overdrawn.delete(spend);
      for (const resume of paused.splice(0)) resume();
    }
  };
}
