import { setImmediate as nextTurn } from "node:timers/promises";
import PQueue from "p-queue";
import { builtFile } from "../config/package.js";
import type { Extraction } from "../extract/document.js";
import { EXTRACTION_BUDGET_MS, EXTRACTION_LIMIT_MS, type Job, runJob } from "../extract/job.js";
import { isPdf } from "../extract/kind.js";
import { createWorkerPool, type WorkerPool } from "./worker-pool.js";

/** Up to this size, extraction takes less time than starting a worker, and too little to hold up other calls. */
const MAX_INLINE_BYTES = 512 * 1024;
const MAX_WORKERS = 3;
const WORKER_IDLE_MS = 30_000;
const WORKER_MEMORY_MB = 512;
const MAX_SUBPROCESSES = 3;

export interface Extractor {
  extract(job: Job, signal: AbortSignal): Promise<Extraction>;
  close(): Promise<void>;
}

/** Only our own code is known to take time in step with its input. pdf.js and Readability are not. */
function isLight(job: Job): boolean {
  const documents = "site" in job ? job.replies : [job.document];
  if (documents.reduce((bytes, { body }) => bytes + body.length, 0) > MAX_INLINE_BYTES) return false;
  return "site" in job || (job.extractor !== "readability" && !isPdf(job.document));
}

/** Decides where each job runs: on this thread, in a worker, or also in another program. */
export function createExtractor(): Extractor {
  const thisThread = new PQueue({ concurrency: 1 });
  const subprocesses = new PQueue({ concurrency: MAX_SUBPROCESSES });
  let pool: WorkerPool | undefined;

  function runInline(job: Job, signal: AbortSignal): Promise<Extraction> {
    return thisThread.add(
      async () => {
        // One job to a turn of the event loop, so that other requests are answered in between.
        await nextTurn();
        // The copy lets go of the HTML, which a title sliced from it would keep alive in the cache.
        return structuredClone(await runJob(job));
      },
      { signal },
    );
  }

  function runInWorker(job: Job, signal: AbortSignal): Promise<Extraction> {
    pool ??= createWorkerPool({
      file: builtFile("worker.js"),
      size: MAX_WORKERS,
      limitMs: EXTRACTION_LIMIT_MS,
      idleMs: WORKER_IDLE_MS,
      memoryMb: WORKER_MEMORY_MB,
    });
    return pool.run(job, signal);
  }

  return {
    async extract(job, signal): Promise<Extraction> {
      const { html, ...page } = await (isLight(job) ? runInline : runInWorker)(job, signal);
      if (html === undefined) return page;
      const { withTrafilatura } = await import("./trafilatura.js");
      return subprocesses.add(() => withTrafilatura(page, html, EXTRACTION_BUDGET_MS, signal), { signal });
    },
    close: async () => pool?.close(),
  };
}
