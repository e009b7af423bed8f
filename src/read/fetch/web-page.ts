import type { Config } from "../../config/config.js";
import { Bug, Failure } from "../../contract/failure.js";
import type { Extraction } from "../../extract/document.js";
import type { WholePage } from "../reader.js";
import { toWholePage } from "../whole-page.js";
import { noted } from "./noted.js";
import type { Visit } from "./visit.js";
import type { Website } from "./website.js";

export const PARTIAL_NOTE = "The download ended early, so this may be only a part of the page.";

export interface PageVisit extends Visit {
  website: Website;
}

/** What a shell points to, or why that could not be read. */
async function fromSource(url: URL, visit: PageVisit): Promise<WholePage | Failure | undefined> {
  const { readSource } = await import("./read-source.js");
  return readSource(url, visit).catch((error: unknown) => {
    visit.signal.throwIfAborted();
    if (error instanceof Failure && !(error instanceof Bug)) return error;
    throw error;
  });
}

/** The page as any page is read, or the address that its meta refresh leads to. */
export async function readWebPage(
  url: URL,
  visit: PageVisit,
  extractor: Config["extractor"],
): Promise<WholePage | string> {
  const { signal } = visit;
  const document = await visit.website({ url: url.href, signal });
  let extraction: Extraction;
  try {
    extraction = await visit.extract({ document, extractor }, signal);
  } catch (error) {
    if (!(error instanceof Failure) || error.code !== "needs_javascript") throw error;
    const source = await fromSource(url, visit);
    if (!source) throw error;
    if (!(source instanceof Failure)) return source;
    const message = `${error.message} What it points to could not be read: ${source.message}`;
    throw new Failure(error.code, message, { nextStep: error.nextStep });
  }
  if (extraction.refresh) return extraction.refresh;
  const source = extraction.isShell ? await fromSource(url, visit) : undefined;
  if (source && !(source instanceof Failure)) return source;
  return noted(toWholePage(document.url, extraction), document.isPartial ? [PARTIAL_NOTE] : []);
}
