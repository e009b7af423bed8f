import PQueue from "p-queue";
import { builtFile } from "../config/package.js";
import type { Extraction, RawDocument } from "../extract/document.js";
import { EXTRACTION_BUDGET_MS, EXTRACTION_LIMIT_MS, type Job, runJob } from "../extract/job.js";
import { isPdf } from "../extract/kind.js";
import { inOwnTurn } from "./turns.js";
import { createWorkerPool, type WorkerPool } from "./worker-pool.js";

/** Up to this size, extraction takes less time than starting a worker, and too little to hold up other calls. */
const MAX_INLINE_BYTES = 512 * 1024;
/** Time goes by tags more than by bytes, most of which are scripts. Five real pages in six are within both limits. */
const MAX_INLINE_TAGS = 5000;
const MAX_WORKERS = 3;
const WORKER_IDLE_MS = 30_000;
const WORKER_MEMORY_MB = 512;
const MAX_SUBPROCESSES = 3;

export interface Extractor {
  extract(job: Job, signal: AbortSignal): Promise<Extraction>;
  close(): Promise<void>;
}

function hasFewTags({ body }: RawDocument): boolean {
  const opening = "<".charCodeAt(0);
  let tags = 0;
  for (let at = body.indexOf(opening); at >= 0 && tags <= MAX_INLINE_TAGS; at = body.indexOf(opening, at + 1))
    tags++;
  return tags <= MAX_INLINE_TAGS;
}

/** Only our own code is known to take time in step with its input. pdf.js and Readability are not. */
function isLight(job: Job): boolean {
  const documents = "site" in job ? job.replies : [job.document];
  if (documents.reduce((bytes, { body }) => bytes + body.length, 0) > MAX_INLINE_BYTES) return false;
  if (!documents.every(hasFewTags)) return false;
  return "site" in job || (job.extractor !== "readability" && !isPdf(job.document));
}

/** The copy lets go of the HTML, which a title sliced from it would keep alive in the cache. */
const runInline = (job: Job, signal: AbortSignal): Promise<Extraction> =>
  inOwnTurn(async () => structuredClone(await runJob(job)), signal);

/** Decides where each job runs: on this thread, in a worker, or also in another program. */
export function createExtractor(): Extractor {
  const subprocesses = new PQueue({ concurrency: MAX_SUBPROCESSES });
  let pool: WorkerPool | undefined;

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
