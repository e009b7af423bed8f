// What a rendering amounts to: a page with its notes, a way on to another page, or a failure.
import type { Config } from "../../config/config.js";
import { Failure, toFailure } from "../../contract/failure.js";
import type { Extraction } from "../../extract/document.js";
import { isThin } from "../../extract/html/walls.js";
import { counted } from "../../text/clean.js";
import { parseWebAddress } from "../address.js";
import { noted } from "../fetch/noted.js";
import { pageAddress } from "../fetch/route.js";
import type { WholePage } from "../reader.js";
import { toWholePage } from "../whole-page.js";
import type { Extract } from "../workers/scheduler.js";
import type { Rendering } from "./render.js";

const RENDERED_NOTE = "The page needs scripts, so it was rendered in a browser.";
const UNSETTLED_NOTE = "It was still loading when its time ran out, so some of it may be missing.";

const withoutHash = (address: string): string => address.replace(/#.*/s, "");

function failuresNote({ failures }: Rendering): string[] {
  const [first] = failures;
  if (!first) return [];
  return [
    `${counted(failures.length, "request")} of the page failed, so some of it may be missing. ${first.message}`,
  ];
}

function emptyFailure({ failures, isSettled }: Rendering): Failure {
  const wall = failures.find(({ botWall }) => botWall);
  if (wall) return wall;
  const why = failures[0] ? ` One of its requests failed: ${failures[0].message}` : "";
  return new Failure(
    "needs_javascript",
    `The page ${isSettled ? "has no text even" : "was still loading"} in the browser.${why}`,
    {
      nextStep: "Pick another result.",
    },
  );
}

/** A URL when the page only leads on to another. A reload is not followed: that is how a challenge shows its pass. */
export async function renderedPage(
  rendering: Rendering,
  { extractor }: Config,
  extract: Extract,
  signal: AbortSignal,
): Promise<WholePage | URL> {
  const { url, html, leadsTo, isSettled } = rendering;
  const document = { url, mediaType: "text/html", charset: "utf-8", body: new TextEncoder().encode(html) };
  const extraction = await extract({ document, extractor }, signal).catch((error: unknown): Extraction => {
    if (!["needs_javascript", "no_content"].includes(toFailure(error).code)) throw error;
    return { title: "", markdown: "" };
  });
  const isEmpty = !extraction.markdown || extraction.isShell;
  const onward = leadsTo ?? extraction.refresh;
  if (onward && withoutHash(onward) !== withoutHash(url) && isThin(extraction))
    return pageAddress(parseWebAddress(onward));
  if (isEmpty) throw emptyFailure(rendering);

  const notes = [RENDERED_NOTE, ...(isSettled ? [] : [UNSETTLED_NOTE]), ...failuresNote(rendering)];
  return noted(toWholePage(url, extraction), notes);
}
