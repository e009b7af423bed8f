import { Failure } from "../../contract/failure.js";
import type { PdfReply, PdfRequest } from "../../extract/pdf/demand.js";
import { busyFailure, CALL_LIMIT_MS } from "../fetch/page-clock.js";
import type { Scheduler } from "../workers/scheduler.js";

export type AskPdf = (request: PdfRequest) => Promise<PdfReply>;

/** Makes the function that asks a worker for more of a PDF, until `limitMs` from now. */
export function pdfAsker(scheduler: Scheduler, signal: AbortSignal, limitMs = CALL_LIMIT_MS): AskPdf {
  const stopAt = performance.now() + limitMs;
  return async (request) => {
    const leftMs = Math.min(CALL_LIMIT_MS, Math.max(0, stopAt - performance.now()));
    const late = AbortSignal.timeout(Math.ceil(leftMs));
    try {
      return await scheduler.forPdf(request, AbortSignal.any([signal, late]));
    } catch (error) {
      throw late.aborted ? busyFailure() : error;
    }
  };
}

/** Whether the pages that were asked for took too much time or memory. A wait for a worker is not their fault. */
export const isOverLimit = (error: unknown): error is Failure =>
  error instanceof Failure &&
  ["timeout", "too_large"].includes(error.code) &&
  error.message !== busyFailure().message;
