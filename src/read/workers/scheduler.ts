import { availableParallelism } from "node:os";
import { EXTRACTION_BUDGET_MS, EXTRACTION_LIMIT_MS } from "../../config/limits.js";
import { builtFile } from "../../config/package.js";
import { needsWorker } from "../../extract/admission.js";
import type { Extraction, RawDocument } from "../../extract/document.js";
import type { PdfReply, PdfRequest } from "../../extract/pdf/demand.js";
import { type Asker, createQueue } from "../../net/queue.js";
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

type Extract = (job: Job, asker: Asker) => Promise<Extraction>;

export interface Scheduler {
  extract: Extract;
  /** More of a PDF that has been opened. */
  askPdf(request: PdfRequest, asker: Asker): Promise<PdfReply>;
  backlogMs(): number;
  close(): Promise<void>;
}

function hasTagsWithin({ body }: RawDocument, limit: number): boolean {
  const opening = "<".charCodeAt(0);
  let tags = 0;
  for (let at = body.indexOf(opening); at >= 0 && tags <= limit; at = body.indexOf(opening, at + 1)) tags++;
  return tags <= limit;
}

/** Readability is not known to take time in step with its input. */
function isWithin(job: Job, { bytes, tags }: Weight): boolean {
  if ("document" in job && job.extractor === "readability") return false;
  const documents = "site" in job ? job.replies : [job.document];
  return documents.every((document) => document.body.length <= bytes && hasTagsWithin(document, tags));
}

/** One user is served soonest if web pages stay on the main thread. With many, it must stay free to answer them. */
export function threadFor(job: Job, isShared: boolean): "main" | "worker" | "heavy" {
  if (isShared) return isWithin(job, TINY) ? "main" : isWithin(job, LIGHT) ? "worker" : "heavy";
  const isWebPage = "document" in job && job.document.mediaType === "text/html";
  return isWithin(job, isWebPage ? WEB_PAGE : LIGHT) ? "main" : "worker";
}

/** A PDF keeps its file while there are pages left to read or to draw. */
function withFile({ pdf, ...page }: Extraction, { body }: RawDocument): Extraction {
  const isNeeded = !pdf?.pages || pdf.pages.some(({ look }) => look);
  return { ...page, ...(pdf && { pdf: isNeeded ? { ...pdf, body } : pdf }) };
}

/** The copy lets go of the HTML, which a title sliced from it would keep alive in the cache. */
const inline: Extract = (job, { signal }) =>
  inOwnTurn(async () => structuredClone(await runJob(job)), signal);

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

  return {
    async extract(job, asker): Promise<Extraction> {
      if ("document" in job && needsWorker(job.document))
        return withFile(await documents.run(job, asker), job.document);
      const thread = threadFor(job, asker.caller !== undefined);
      const { html, ...page } = await (thread === "main"
        ? inline(job, asker)
        : pages.run(job, asker, thread === "heavy" ? thread : undefined));
      if (html === undefined) return page;
      const { withTrafilatura } = await import("./trafilatura.js");
      return subprocesses.add(() => withTrafilatura(page, html, EXTRACTION_BUDGET_MS, asker.signal), asker);
    },
    askPdf: (request, asker) => documents.run(request, asker),
    backlogMs: pages.backlogMs,
    close: async () => void (await Promise.all([pages.close(), documents.close()])),
  };
}
