import { brotliCompressSync, constants } from "node:zlib";
import type { SiteReplies } from "../../backends/site.js";
import { WRITERS } from "../../backends/writers.js";
import type { Extraction, ExtractOptions, RawDocument } from "../../extract/document.js";
import { extractDocument, tidied } from "../../extract/extract.js";
import type { PdfReply, PdfRequest } from "../../extract/pdf/demand.js";
import { bodyText } from "../../text/body-text.js";
import type { ListingRequest } from "../site/indexes/listing.js";

/** Plain data, so that it can be sent to a worker. */
export type Job = ({ document: RawDocument; listing?: ListingRequest } & ExtractOptions) | SiteReplies;

/** Next to the fastest setting. It leaves about a fifth of a page, in a small part of the time that extraction takes. */
const PACKING = { params: { [constants.BROTLI_PARAM_QUALITY]: 1 } };

async function fromDocument(document: RawDocument, options: ExtractOptions): Promise<Extraction> {
  const extraction = await extractDocument(document, options);
  // Another scope is made from a document that has been packed already.
  if (!extraction.scopes || options.scope) return extraction;
  const { url, mediaType, charset } = document;
  const packed = brotliCompressSync(document.body, PACKING);
  return { ...extraction, source: { url, mediaType, charset, packed } };
}

/** Rejects with a Failure when there is nothing to read. */
export async function runJob(job: Job): Promise<Extraction> {
  if ("document" in job) {
    const { document, listing, ...options } = job;
    if (listing) return (await import("../site/indexes/job.js")).listingJob(document, listing);
    return fromDocument(document, options);
  }
  const write = await WRITERS[job.site]();
  return tidied(write(job.replies.map(bodyText), job.url));
}

/** All that a worker can be asked, and what it gives for each. */
export type Task = Job | PdfRequest;
export type Outcome<Asked extends Task> = Asked extends PdfRequest ? PdfReply : Extraction;

export async function runTask(task: Task): Promise<Outcome<Task>> {
  return "pdf" in task ? (await import("../../extract/pdf/demand.js")).answer(task) : runJob(task);
}
