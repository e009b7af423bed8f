import { once } from "node:events";
import { Worker } from "node:worker_threads";
import { Failure } from "../../contract/failure.js";
import { needsWorker } from "../../extract/admission.js";
import { createQueue } from "../../net/queue.js";
import type { Outcome, Task } from "./job.js";
import { outcomeOf, type WorkerReply } from "./reply.js";

export interface PoolOptions {
  /** The path of the workers' script. */
  file: string;
  size: number;
  /** For one job, from when a worker takes it. */
  limitMs: number;
  /** How long a worker waits for another job before it is stopped. */
  idleMs: number;
  memoryMb: number;
}

export interface WorkerPool {
  /**
   * A document's body may be moved to the worker, so the caller must not use it again.
   * Jobs in the `heavy` lane never take the last worker, which is left for the others.
   */
  run<Asked extends Task>(job: Asked, signal: AbortSignal, lane?: "heavy"): Promise<Outcome<Asked>>;
  /** How long the oldest job without a lane has waited, so that one caller's large pages turn no others away. 0 when none waits. */
  backlogMs(): number;
  close(): Promise<void>;
}

const YOUNG_HEAP_MB = 8;
const MEMORY_CHECK_MS = 100;

const outOfMemory = (): Failure => new Failure("too_large", "The document needs too much memory to read.");

const tooSlow = (limitMs: number): Failure =>
  new Failure("timeout", `Extracting the text took more than ${limitMs / 1000} s.`, {
    nextStep: "Look for a smaller version of the document.",
  });

/** Aborts when a job has had its time, or when the process has grown by too much since its first check. */
function watchLimits(
  { limitMs, memoryMb }: PoolOptions,
  stop: AbortController,
  running: () => number,
): () => void {
  const deadline = setTimeout(() => stop.abort(tooSlow(limitMs)), limitMs);
  // The heap limit does not count buffers, which is where a PDF's compressed streams unpack.
  let start: number | undefined;
  let jobs = 1;
  const memory = setInterval(() => {
    // Measuring is slow, so it starts at the first check, which most jobs never reach.
    const used = process.memoryUsage.rss();
    start ??= used;
    // The process is measured as a whole, so each job that ran beside this one is allowed for.
    jobs = Math.max(jobs, running());
    if (used > start + jobs * memoryMb * 2 ** 20) stop.abort(outOfMemory());
  }, MEMORY_CHECK_MS);
  return () => {
    clearTimeout(deadline);
    clearInterval(memory);
  };
}

function crashFailure(error: unknown): Failure {
  if (error instanceof Error && "code" in error && error.code === "ERR_WORKER_OUT_OF_MEMORY")
    return outOfMemory();
  return new Failure("unparseable", "The extractor stopped on this document.");
}

/**
 * Moving a document's body saves two copies of it. A small one shares its memory with other buffers, and a web page
 * may be read again in another way, so those are copied.
 */
function movableIn(job: Task): ArrayBuffer[] {
  if (!("document" in job && needsWorker(job.document))) return [];
  const { buffer, byteLength } = job.document.body;
  return buffer instanceof ArrayBuffer && buffer.byteLength === byteLength ? [buffer] : [];
}

/** Workers start on demand and take one job at a time. One that is cancelled or passes a limit is killed. */
export function createWorkerPool(options: PoolOptions): WorkerPool {
  const queue = createQueue(options.size);
  const heavyLane = createQueue(Math.max(1, options.size - 1));
  /** In the order in which they came. */
  const waiting = new Set<{ since: number }>();
  const workers = new Set<Worker>();
  const idle = new Map<Worker, NodeJS.Timeout>();
  let closed = false;

  function claim(worker: Worker): Worker {
    clearTimeout(idle.get(worker));
    idle.delete(worker);
    return worker;
  }

  async function retire(worker: Worker): Promise<void> {
    workers.delete(claim(worker));
    await worker.terminate();
  }

  function start(): Worker {
    const worker = new Worker(options.file, {
      resourceLimits: { maxOldGenerationSizeMb: options.memoryMb, maxYoungGenerationSizeMb: YOUNG_HEAP_MB },
      // A worker parses strangers' bytes: it gets no secrets, and nothing that it prints reaches the protocol.
      env: {},
      execArgv: [],
      stdout: true,
      stderr: true,
    });
    workers.add(worker.on("error", () => retire(worker)));
    return worker;
  }

  async function runOn(worker: Worker, job: Task, signal: AbortSignal): Promise<WorkerReply> {
    const stop = new AbortController();
    const cancel = (): void => stop.abort(signal.reason);
    const crash = (error: unknown): void => stop.abort(crashFailure(error));
    const unwatch = watchLimits(options, stop, () => queue.running);
    signal.addEventListener("abort", cancel);
    worker.on("error", crash).on("exit", crash).postMessage(job, movableIn(job));
    try {
      const [reply] = await once(worker, "message", { signal: stop.signal });
      worker.unref();
      if (reply.isSpent) void retire(worker);
      else idle.set(worker, setTimeout(() => retire(worker), options.idleMs).unref());
      return reply;
    } catch {
      void retire(worker);
      throw stop.signal.reason;
    } finally {
      unwatch();
      signal.removeEventListener("abort", cancel);
      worker.off("error", crash).off("exit", crash);
    }
  }

  async function runJob<Asked extends Task>(job: Asked, signal: AbortSignal): Promise<Outcome<Asked>> {
    signal.throwIfAborted();
    if (closed) throw new Failure("unreachable", "The reader was closed.");
    // The last one used is the warmest, and leaves the others to run out their idle time.
    const reply = await runOn(claim([...idle.keys()].at(-1) ?? start()), job, signal);
    return outcomeOf(reply) as Outcome<Asked>;
  }

  return {
    run<Asked extends Task>(job: Asked, signal: AbortSignal, lane?: "heavy"): Promise<Outcome<Asked>> {
      const wait = { since: performance.now() };
      if (!lane) waiting.add(wait);
      const begin = (): Promise<Outcome<Asked>> => {
        waiting.delete(wait);
        return runJob(job, signal);
      };
      // A heavy job has had its wait in its own lane, so it goes to the front.
      const outcome = lane
        ? heavyLane.add(() => queue.add(begin, { signal, priority: 1 }), { signal })
        : queue.add(begin, { signal });
      return outcome.finally(() => waiting.delete(wait));
    },
    backlogMs(): number {
      const [oldest] = waiting;
      return oldest ? performance.now() - oldest.since : 0;
    },
    async close(): Promise<void> {
      closed = true;
      await Promise.all([...workers].map(retire));
    },
  };
}
