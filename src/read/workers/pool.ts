import { once } from "node:events";
import { performance as thread } from "node:perf_hooks";
import { Worker } from "node:worker_threads";
import { BUSY, Failure } from "../../contract/failure.js";
import { type Deadline, startDeadline } from "../../net/deadline.js";
import { type Asker, createQueue } from "../../net/queue.js";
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
  /** Jobs in the `heavy` lane never take the last worker, which is left for the others. */
  run<Asked extends Task>(job: Asked, asker: Asker, lane?: "heavy"): Promise<Outcome<Asked>>;
  /** How long the oldest job without a lane has waited, so that one caller's large pages turn no others away. 0 when none waits. */
  backlogMs(): number;
  close(): Promise<void>;
}

const YOUNG_HEAP_MB = 8;
const MEMORY_CHECK_MS = 100;
/** A job that ran out of time with less of a processor than this was slowed by other work. */
const FAIR_PROCESSOR_SHARE = 0.75;

const outOfMemory = (): Failure => new Failure("too_large", "The document needs too much memory to read.");

function tooSlow(limitMs: number, processorMs: number): Failure {
  const late = `Extracting the text took more than ${limitMs / 1000} s`;
  if (processorMs >= limitMs * FAIR_PROCESSOR_SHARE) {
    return new Failure("timeout", `${late}.`, { nextStep: "Look for a smaller version of the document." });
  }
  return new Failure("timeout", `${late}, as this machine was busy. The document may not be at fault.`, {
    nextStep: "Read it again, alone or in a moment.",
    cause: BUSY,
  });
}

/** Ends when a job has had its time, or when the process has grown by too much since its first check. */
function watchLimits(
  { limitMs, memoryMb }: PoolOptions,
  signal: AbortSignal,
  running: () => number,
): Deadline {
  // The process is measured as a whole, so the main thread and each job that ran beside this one are allowed for.
  let jobs = 1;
  const before = { processor: process.cpuUsage(), mainThread: thread.eventLoopUtilization() };
  function late(): Failure {
    const { user, system } = process.cpuUsage(before.processor);
    const { active } = thread.eventLoopUtilization(before.mainThread);
    return tooSlow(limitMs, ((user + system) / 1000 - active) / jobs);
  }
  const deadline = startDeadline(late, limitMs, signal);

  // The heap limit does not count buffers, which is where a PDF's compressed streams unpack.
  let start: number | undefined;
  const memory = setInterval(() => {
    // Measuring is slow, so it starts at the first check, which most jobs never reach.
    const used = process.memoryUsage.rss();
    start ??= used;
    jobs = Math.max(jobs, running());
    if (used > start + jobs * memoryMb * 2 ** 20) deadline.end(outOfMemory());
  }, MEMORY_CHECK_MS);
  deadline.signal.addEventListener("abort", () => clearInterval(memory));
  return deadline;
}

function crashFailure(error: unknown): Failure {
  if (error instanceof Error && "code" in error && error.code === "ERR_WORKER_OUT_OF_MEMORY")
    return outOfMemory();
  return new Failure("unparseable", "The extractor stopped on this document.");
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
    const limits = watchLimits(options, signal, () => queue.running);
    const crash = (error: unknown): void => limits.end(crashFailure(error));
    worker.on("error", crash).on("exit", crash).postMessage(job);
    try {
      const [reply] = await once(worker, "message", { signal: limits.signal });
      worker.unref();
      if (reply.isSpent) void retire(worker);
      else idle.set(worker, setTimeout(() => retire(worker), options.idleMs).unref());
      return reply;
    } catch {
      void retire(worker);
      throw limits.signal.reason;
    } finally {
      limits.end();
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
    run<Asked extends Task>(job: Asked, asker: Asker, lane?: "heavy"): Promise<Outcome<Asked>> {
      const wait = { since: performance.now() };
      if (!lane) waiting.add(wait);
      const begin = (): Promise<Outcome<Asked>> => {
        waiting.delete(wait);
        return runJob(job, asker.signal);
      };
      // A heavy job has had its wait in its own lane, so it goes to the front.
      const outcome = lane
        ? heavyLane.add(() => queue.add(begin, { ...asker, priority: 1 }), asker)
        : queue.add(begin, asker);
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
