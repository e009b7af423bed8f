import type { Delivery, ResultLimit } from "../contract/call.js";
import type { DelveSourcesOutput, Page } from "../contract/generated/types.js";
import { runRead } from "../run-read.js";
import { withAnchors } from "../text/anchored.js";
import { oneLine } from "../text/clean.js";
import { detailLines } from "../text/page-details.js";
import { ANY_CLIENT } from "./fit.js";
import type { Tool } from "./tool.js";

const BETWEEN_PAGES = "\n\n---\n\n";

/** For a model, what qualifies the text comes before it. A program expects the text straight after the address. */
function pageText(page: Page, isForModel: boolean): string {
  const head = `## ${oneLine(page.title)}\n[${oneLine(page.source)}] ${oneLine(page.url)}`;
  if (page.error) return `${head}\n\nERROR: ${page.error}\n[${page.error_code}: ${page.next_step}]`;
  const text = `${page.continues ?? ""}${withAnchors(page).trimEnd()}`;
  const parts = isForModel
    ? [[head, ...detailLines(page)].join("\n"), text]
    : [head, text, detailLines(page).join("\n")];
  return parts.join("\n\n").trimEnd();
}

/** Some hosts show their model the structured result as text, where base64 would only cost tokens. */
function withoutPictureData(page: Page): Page {
  return page.pictures
    ? { ...page, pictures: page.pictures.map(({ data: _data, ...facts }) => facts) }
    : page;
}

/** A larger result is seldom wanted, and some hosts hide one past 50,000 characters. `max_chars` may ask for more. */
const USUAL_ROOM = 47_000;
/** For the notice, and the notes on what did not fit. */
const REMARKS_CHARS = 400;

function limitOf(delivery: Delivery, givesMaxChars: boolean, notes: string[]): ResultLimit | undefined {
  const { isText, sizeOf } = delivery;
  const hostsRoom = delivery.room - REMARKS_CHARS - sizeOf(notes.join(BETWEEN_PAGES));
  const room = givesMaxChars ? hostsRoom : Math.min(hostsRoom, USUAL_ROOM);
  if (room === Infinity) return undefined;
  return {
    room,
    isStrict: room === hostsRoom,
    sizeOf: (page) =>
      Math.max(
        sizeOf(pageText(page, isText) + BETWEEN_PAGES),
        isText ? 0 : sizeOf(`${JSON.stringify(page)},`),
      ),
  };
}

export const delveSources: Tool<DelveSourcesOutput> = async (core, args, call) => {
  const { delivery = ANY_CLIENT } = call;
  const output = await runRead(core, args, call, (...asked) => limitOf(delivery, ...asked));
  const pages = output.pages.map((page) => pageText(page, delivery.isText)).join(BETWEEN_PAGES);
  const remarks = [...(output.notes ?? []), output.notice].flatMap((line) => (line ? `[${line}]` : []));
  return {
    text: [(delivery.isText ? [remarks.toReversed().join("\n"), pages] : [pages, ...remarks]).join("\n\n")],
    structured: { ...output, pages: output.pages.map(withoutPictureData) },
    images: output.pages.flatMap(({ pictures = [] }) =>
      pictures.map(({ data = "", mime_type }) => ({ data, mimeType: mime_type })),
    ),
    isError: output.pages.every((page) => page.error),
  };
};
