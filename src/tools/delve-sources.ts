import type { Delivery, ResultLimit } from "../contract/call.js";
import type { Citation, DelveSourcesOutput, Page } from "../contract/generated/types.js";
import { runRead } from "../run-read.js";
import { anchorOf, withAnchors } from "../text/anchored.js";
import { oneLine } from "../text/clean.js";
import { ANY_CLIENT } from "./fit.js";
import type { Tool } from "./tool.js";

const BETWEEN_PAGES = "\n\n---\n\n";

const withoutAnchor = (url: string): string => url.replace(/#.*/s, "");

/** A site's passages are on several pages. Each page's address is given once, with the first of its passages. */
function passagesLine(passages: Citation[], { final_url = "", content_length }: Page): string {
  const isOfSite =
    content_length === undefined &&
    passages.some(({ url }) => withoutAnchor(url) !== withoutAnchor(final_url));
  const places = passages.map(({ url, offset }, at) => {
    const above = passages[at - 1]?.url ?? (isOfSite ? "" : final_url);
    return `${withoutAnchor(url) === withoutAnchor(above) ? anchorOf(url) : url} (${offset})`.trim();
  });
  const citing = places.some((place) => place.startsWith("#"))
    ? ` To cite one, add its #anchor to the URL${isOfSite ? " before it" : ""}.`
    : "";
  const onward = isOfSite ? " To read on, pick that page without scope." : "";
  return `Passages, best first, with offsets to read on from: ${places.join(", ")}.${citing}${onward}`;
}

/** What the structured result says about a page besides its text, as the text block must be enough alone. */
function details(page: Page): string[] {
  const facts = Object.entries({
    Author: page.author,
    Published: page.published,
    Modified: page.modified,
    Language: page.language,
    "Read from": [page.url, withoutAnchor(page.url)].includes(page.final_url ?? "")
      ? undefined
      : page.final_url,
  }).flatMap(([label, value]) => (value ? `${label}: ${value}` : []));
  const onward =
    page.next_offset === undefined
      ? ""
      : ` To read on, pass next_offset ${page.next_offset} as the pick's offset.`;
  const whole = page.content_length ? `a page of ${page.content_length} characters` : "a longer document";
  const outline = page.outline?.map(
    ({ level, title, offset }) => `${"#".repeat(level)} ${title} (${offset})`,
  );
  return [
    ...(facts.length > 0 ? [facts.join(". ")] : []),
    ...(page.notes ?? []),
    ...(page.truncated && (page.content_length || onward) ? [`This is part of ${whole}.${onward}`] : []),
    ...(page.passages?.length ? [passagesLine(page.passages, page)] : []),
    ...(page.next_url
      ? [`next_url${onward && ", for when this page has been read to its end"}: ${page.next_url}`]
      : []),
    ...(outline?.length ? [`Outline, with offsets: ${outline.join(" ")}`] : []),
  ].map((line) => `[${oneLine(line)}]`);
}

/** For a model, what qualifies the text comes before it. A program expects the text straight after the address. */
function pageText(page: Page, isForModel: boolean): string {
  const head = `## ${oneLine(page.title)}\n[${oneLine(page.source)}] ${oneLine(page.url)}`;
  if (page.error) return `${head}\n\nERROR: ${page.error}\n[${page.error_code}: ${page.next_step}]`;
  const text = `${page.continues ?? ""}${withAnchors(page).trimEnd()}`;
  const parts = isForModel
    ? [[head, ...details(page)].join("\n"), text]
    : [head, text, details(page).join("\n")];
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
