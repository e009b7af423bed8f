import type { SiteReplies } from "../../backends/site.js";
import { WRITERS } from "../../backends/writers.js";
import type { Config } from "../../config/config.js";
import type { Extraction, RawDocument } from "../../extract/document.js";
import { extractDocument, tidied } from "../../extract/extract.js";
import { bodyText } from "../../net/body-text.js";

/** Plain data, so that it can be sent to a worker. */
export type Job = { document: RawDocument; extractor: Config["extractor"] } | SiteReplies;

/** Rejects with a Failure when there is nothing to read. */
export async function runJob(job: Job): Promise<Extraction> {
  if ("document" in job) return extractDocument(job.document, job.extractor);
  const write = await WRITERS[job.site]();
  return tidied(write(job.replies.map(bodyText), job.url));
}
