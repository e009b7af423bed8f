import { availableParallelism } from "node:os";
import { EXTRACTION_BUDGET_MS, EXTRACTION_LIMIT_MS } from "../../config/limits.js";
import { builtFile } from "../../config/package.js";
import { needsWorker } from "../../extract/admission.js";
import type { Extraction, RawDocument } from "../../extract/document.js";
import type { PdfReply, PdfRequest } from "../../extract/pdf/demand.js";
import { createQueue } from "../../net/queue.js";
import { type Job, runJob } from "./job.js";
import { createWorkerPool, type WorkerPool } from "./pool.js";
import { inOwnTurn } from "./turns.js";

/** Time goes by tags more than by bytes, most of which are scripts. */
interface Weight {
  bytes: number;
  tags: number;
}

/** Five real pages in six. Such a page is extracted in less time than a worker takes to start. */
const LIGHT: Weight = { bytes: 512 * 1024, tags: 5000 };
/** Nearly every real web page. It holds up one user for about a second at worst, where a worker would cost them 50 MB. */
const WEB_PAGE: Weight = { bytes: 6 * 1024 * 1024, tags: 30_000 };
/** Not worth the trip to a worker, even a warm one. */
const TINY: Weight = { bytes: 16 * 1024, tags: 300 };

/** More than the cores would only add heaps. One is always left for light pages, so there are at least two. */
const PAGE_WORKERS = Math.min(3, Math.max(2, availableParallelism()));
/** Documents have workers of their own, so that they hold up no web page, and their large libraries are loaded seldom. */
const DOCUMENT_WORKERS = 2;
const WORKER_IDLE_MS = 30_000;
const WORKER_MEMORY_MB = 512;
const MAX_SUBPROCESSES = 3;

export type Extract = (job: Job, signal: AbortSignal) => Promise<Extraction>;

export interface Scheduler {
  /** For one user, who is served soonest if light pages stay on the main thread. */
  forOne: Extract;
  /** For a server with many callers, whose main thread must stay free to answer them. */
  forMany: Extract;
  /** More of a PDF that has been opened. */
  forPdf(request: PdfRequest, signal: AbortSignal): Promise<PdfReply>;
  backlogMs(): number;
  close(): Promise<void>;
}

function hasTagsWithin({ body }: RawDocument, limit: number): boolean {
  const opening = "<".charCodeAt(0);
  let tags = 0;
  for (let at = body.indexOf(opening); at >= 0 && tags <= limit; at = body.indexOf(opening, at + 1)) tags++;
  return tags <= limit;
}

const isDocument = (job: Job): boolean => "document" in job && needsWorker(job.document);

/** Readability is not known to take time in step with its input. */
function isWithin(job: Job, { bytes, tags }: Weight): boolean {
  if ("document" in job && job.extractor === "readability") return false;
  const documents = "site" in job ? job.replies : [job.document];
  return documents.every((document) => document.body.length <= bytes && hasTagsWithin(document, tags));
}

/** The copy lets go of the HTML, which a title sliced from it would keep alive in the cache. */
const inline: Extract = (job, signal) => inOwnTurn(async () => structuredClone(await runJob(job)), signal);

const poolOf = (size: number): WorkerPool =>
  createWorkerPool({
    file: builtFile("worker.js"),
    size,
    limitMs: EXTRACTION_LIMIT_MS,
    idleMs: WORKER_IDLE_MS,
    memoryMb: WORKER_MEMORY_MB,
  });

/** Decides where each job runs: on the main thread, in a worker, or also in another program. */
export function createScheduler(): Scheduler {
  const subprocesses = createQueue(MAX_SUBPROCESSES);
  const pages = poolOf(PAGE_WORKERS);
  const documents = poolOf(DOCUMENT_WORKERS);
  const inWorker: Extract = (job, signal) => pages.run(job, signal);
  const inHeavyLane: Extract = (job, signal) => pages.run(job, signal, "heavy");

  async function extract(run: Extract, job: Job, signal: AbortSignal): Promise<Extraction> {
    const { html, ...page } = await run(job, signal);
    if (html === undefined) return page;
    const { withTrafilatura } = await import("./trafilatura.js");
    return subprocesses.add(() => withTrafilatura(page, html, EXTRACTION_BUDGET_MS, signal), { signal });
  }

  return {
    forOne(job, signal): Promise<Extraction> {
      if (isDocument(job)) return documents.run(job, signal);
      const isWebPage = "document" in job && job.document.mediaType === "text/html";
      return extract(isWithin(job, isWebPage ? WEB_PAGE : LIGHT) ? inline : inWorker, job, signal);
    },
    forMany(job, signal): Promise<Extraction> {
      if (isDocument(job)) return documents.run(job, signal);
      if (isWithin(job, TINY)) return extract(inline, job, signal);
      return extract(isWithin(job, LIGHT) ? inWorker : inHeavyLane, job, signal);
    },
    forPdf: (request, signal) => documents.run(request, signal),
    backlogMs: pages.backlogMs,
    close: async () => void (await Promise.all([pages.close(), documents.close()])),
  };
}
