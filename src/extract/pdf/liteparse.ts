// LiteParse's time grows with the square of a page's shapes, so one map or scatter plot can take it minutes.
// It has a thread of its own, which can be stopped without losing the text that pdf.js has read.
import { once } from "node:events";
import { Worker } from "node:worker_threads";
import type { LiteParseConfig, ParsedPage } from "@llamaindex/liteparse-wasm";
import { builtFile } from "../../config/package.js";
import type { ParseReply, ParseRequest } from "./liteparse-thread.js";

const LIMITS = { maxOldGenerationSizeMb: 256, maxYoungGenerationSizeMb: 8 };

let idle: Worker | undefined;

function start(): Worker {
  const thread = new Worker(builtFile("liteparse-thread.js"), {
    resourceLimits: LIMITS,
    env: {},
    execArgv: [],
    stdout: true,
    stderr: true,
  });
  // A crash is seen by whoever waits for the thread.
  thread.on("error", () => undefined).unref();
  return thread;
}

/** Lets the thread get ready while pdf.js works. */
export function warmUp(): void {
  idle ??= start();
}

/** Gives nothing if LiteParse crashes, or is not done when `performance.now()` reaches `stopAt`. */
async function parse(
  body: Uint8Array,
  config: LiteParseConfig,
  stopAt: number,
): Promise<ParseReply | undefined> {
  const thread = idle ?? start();
  idle = undefined;
  thread.postMessage({ body, config } satisfies ParseRequest);
  const signal = AbortSignal.timeout(Math.max(0, Math.ceil(stopAt - performance.now())));
  const [reply]: ParseReply[] = await once(thread, "message", { signal }).catch(() => []);
  thread.unref();
  if (reply && !reply.isSpent && !idle) idle = thread;
  else void thread.terminate();
  return reply;
}

/** What LiteParse finds on these pages. Those that it could not read in time are missing. */
export async function parsePages(body: Uint8Array, pages: number[], stopAt: number): Promise<ParsedPage[]> {
  if (pages.length === 0 || performance.now() >= stopAt) return [];
  const config: LiteParseConfig = {
    targetPages: pages.join(","),
    outputFormat: "text",
    // What it takes for a running header depends on the other pages, and a page must always read the same.
    keepHeadersFooters: true,
    extractBlocks: true,
    extractVectorGraphics: true,
    extractAnnotations: true,
    extractFormFields: true,
    includeComplexity: true,
  };
  return (await parse(body, config, stopAt))?.pages ?? [];
}

/** A page as a PNG file. */
export async function renderPage(
  body: Uint8Array,
  page: number,
  dpi: number,
  stopAt: number,
): Promise<Uint8Array | undefined> {
  const config: LiteParseConfig = {
    targetPages: String(page),
    outputFormat: "text",
    extractScreenshots: true,
    renderFormFields: true,
    dpi,
  };
  return (await parse(body, config, stopAt))?.screenshots[0];
}
