/** Counts more bytes against the budget. It gives a promise when no more should be taken in until that settles. */
export type Spend = (bytes: number) => Promise<void> | undefined;

export interface ByteBudget {
  /** Runs `work`, and gives back all that it spent when it ends. */
  run<Value>(work: (spend: Spend) => Promise<Value>): Promise<Value>;
  /** The longest that a download of ordinary size has been paused. 0 when none is. */
  backlogMs(): number;
}

export interface BudgetLimits {
  /** A download that is no larger is never paused. */
  freeBytes: number;
  /** Past this total, downloads wait for a pass. */
  totalBytes: number;
  /** Some may always go on, or half-finished downloads would wait for one another for ever. */
  passes: number;
  /** After this long a pass is free again, though its holder goes on: a trickle must not hold up the rest. */
  passMs: number;
  /** A download that is larger is no ordinary page. It gets a freed pass only while the total is under `ceilingBytes`. */
  largeBytes: number;
  ceilingBytes: number;
}

const MB = 1024 * 1024;
const USUAL_LIMITS: BudgetLimits = {
  freeBytes: MB / 4,
  totalBytes: 16 * MB,
  passes: 2,
  passMs: 1500,
  largeBytes: 2 * MB,
  ceilingBytes: 64 * MB,
};

interface Download {
  bytes: number;
  pausedAt?: number;
  resume?: () => void;
  /** It has had a pass, and so goes on while it is of ordinary size. */
  isLetOn?: boolean;
}

/** Bounds the bytes that are downloaded and not yet extracted. */
export function createByteBudget(limits: BudgetLimits = USUAL_LIMITS): ByteBudget {
  let total = 0;
  const paused = new Set<Download>();
  const passes = new Map<Download, NodeJS.Timeout>();
  /** The large downloads that have been let on. */
  const large = new Set<Download>();
  const isLarge = ({ bytes }: Download): boolean => bytes > limits.largeBytes;

  function freePass(download: Download): void {
    clearTimeout(passes.get(download));
    passes.delete(download);
    // Ordinary pages come first.
    for (const waiter of [...paused].sort((one, other) => Number(isLarge(one)) - Number(isLarge(other)))) {
      if (mayGoOn(waiter) && paused.delete(waiter)) waiter.resume?.();
    }
  }

  function mayGoOn(download: Download): boolean {
    if (download.bytes <= limits.freeBytes || total <= limits.totalBytes) return true;
    if (isLarge(download) ? large.has(download) : download.isLetOn) return true;
    if (!passes.has(download) && passes.size >= limits.passes) return false;
    if (isLarge(download) && total > limits.ceilingBytes && large.size >= limits.passes) return false;
    if (!passes.has(download)) passes.set(download, setTimeout(freePass, limits.passMs, download));
    if (isLarge(download)) large.add(download);
    download.isLetOn = true;
    return true;
  }

  return {
    async run<Value>(work: (spend: Spend) => Promise<Value>): Promise<Value> {
      const download: Download = { bytes: 0 };
      let resumed: Promise<void> | undefined;
      let hasEnded = false;
      const spend: Spend = (bytes) => {
        if (hasEnded) return undefined;
        download.bytes += bytes;
        total += bytes;
        // A page may have several requests, which are paused together.
        if (paused.has(download)) return resumed;
        if (mayGoOn(download)) return undefined;
        download.pausedAt ??= performance.now();
        paused.add(download);
        resumed = new Promise((resume) => {
          download.resume = resume;
        });
        return resumed;
      };
      try {
        return await work(spend);
      } finally {
        hasEnded = true;
        total -= download.bytes;
        large.delete(download);
        if (paused.delete(download)) download.resume?.();
        freePass(download);
      }
    },
    backlogMs(): number {
      const now = performance.now();
      return Math.max(
        0,
        ...[...paused].map((download) => (isLarge(download) ? 0 : now - (download.pausedAt ?? now))),
      );
    },
  };
}
