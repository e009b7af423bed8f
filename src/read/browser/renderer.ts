// The browser's route: it takes a shell to a page, or to the address that its scripts lead on to.

import { BUSY, Failure, toFailure } from "../../contract/failure.js";
import type { Extraction } from "../../extract/document.js";
import { isThin } from "../../extract/html/walls.js";
import { withDeadline } from "../../net/deadline.js";
import { note, notesIf } from "../../notes/notes.js";
import { pageAddress, parseWebAddress } from "../address.js";
import { extract, type Load } from "../fetch/visit.js";
import { toWholePage, type WholePage, withDocument } from "../whole-page.js";
import { findProgram } from "./find-program.js";
import { launch } from "./launch.js";
import { createBrowserPool } from "./pool.js";
import { type Rendering, render } from "./render.js";

const RENDER_LIMIT_MS = 12_000;
/** With the wait for a place and for the browser to start. It outlasts a stuck page in each place. */
const TOTAL_LIMIT_MS = 25_000;

export interface Renderer {
  read(url: URL, load: Load): Promise<WholePage | URL>;
  close(): Promise<void>;
}

const busy = (): Failure =>
  new Failure("timeout", "The page needs Delve's browser, which was busy. The site is not at fault.", {
    nextStep: "Read it again, with fewer such pages at once.",
    cause: BUSY,
  });
const stuck = (): Failure =>
  new Failure("timeout", `The page did not finish in the browser within ${RENDER_LIMIT_MS / 1000} s.`);

function emptyFailure({ failures, isSettled }: Rendering): Failure {
  const why = failures[0] ? ` One of its requests failed: ${failures[0].message}` : "";
  const message = `The page ${isSettled ? "has no text even" : "was still loading"} in the browser.${why}`;
  return (
    failures.find(({ botWall }) => botWall) ??
    new Failure("needs_javascript", message, { nextStep: "Pick another result." })
  );
}

const withoutHash = (address: string): string => address.replace(/#.*/s, "");

/** A reload is not followed: that is how a challenge shows its pass. */
async function pageOf(rendering: Rendering, load: Load): Promise<WholePage | URL> {
  const { url, html, leadsTo, isSettled, failures } = rendering;
  const document = { url, mediaType: "text/html", charset: "utf-8", body: new TextEncoder().encode(html) };
  const { extractor } = load.services.config;
  const extraction = await extract({ document, extractor }, load).catch((error: unknown): Extraction => {
    if (!["needs_javascript", "no_content"].includes(toFailure(error).code)) throw error;
    return { title: "", markdown: "" };
  });
  const onward = leadsTo ?? extraction.refresh;
  if (onward && withoutHash(onward) !== withoutHash(url) && isThin(extraction))
    return pageAddress(parseWebAddress(onward));
  const failed = failures[0] && note("failedRequests", failures.length, failures[0].message);
  const notes = notesIf(note("rendered"), !isSettled && note("stillLoading"), failed);
  if (!extraction.markdown) throw withDocument(emptyFailure(rendering), document, notes);
  return toWholePage(url, extraction, notes);
}

export function createRenderer(setting: string): Renderer {
  const pool = createBrowserPool(async (signal) => launch(findProgram(setting), signal));
  return {
    async read(url, load): Promise<WholePage | URL> {
      const rendering = await withDeadline(busy, TOTAL_LIMIT_MS, load.signal, (signal) =>
        pool.use({ caller: load.policy.caller, signal }, (browser) =>
          withDeadline(stuck, RENDER_LIMIT_MS, signal, (signal) => render(url, browser, { ...load, signal })),
        ),
      );
      return pageOf(rendering, load);
    },
    close: pool.close,
  };
}
