import type { ResultLimit } from "../contract/call.js";
import type { Citation, DelveSourcesOutput, Page } from "../contract/generated/types.js";
import { runRead } from "../run-read.js";
import { anchorOf, withAnchors } from "../text/anchored.js";
import { oneLine } from "../text/clean.js";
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

function pageText(page: Page): string {
  const head = `## ${oneLine(page.title)}\n[${oneLine(page.source)}] ${oneLine(page.url)}`;
  const body = page.error
    ? `ERROR: ${page.error}\n[${page.error_code}: ${page.next_step}]`
    : `${page.continues ?? ""}${withAnchors(page).trimEnd()}\n\n${details(page).join("\n")}`.trimEnd();
  return `${head}\n\n${body}`;
}

/** Some hosts show their model the structured result as text, where base64 would only cost tokens. */
function withoutPictureData(page: Page): Page {
  return page.pictures
    ? { ...page, pictures: page.pictures.map(({ data: _data, ...facts }) => facts) }
    : page;
}

/** Claude Code shows its model only a preview of a result past 50,000 characters. The rest of 48,000 is for notes. */
const RESULT_LIMIT: ResultLimit = {
  chars: 47_000,
  sizeOf: (page) => Math.max(pageText(page).length, JSON.stringify(page).length) + BETWEEN_PAGES.length,
};

export const delveSources: Tool<DelveSourcesOutput> = async (core, args, call) => {
  const output = await runRead(core, args, { ...call, resultLimit: RESULT_LIMIT });
  const pages = output.pages.map(pageText).join(BETWEEN_PAGES);
  const remarks = [...(output.notes ?? []), output.notice].flatMap((line) => (line ? `[${line}]` : []));
  return {
    text: [[pages, ...remarks].join("\n\n")],
    structured: { ...output, pages: output.pages.map(withoutPictureData) },
    images: output.pages.flatMap(({ pictures = [] }) =>
      pictures.map(({ data = "", mime_type }) => ({ data, mimeType: mime_type })),
    ),
    isError: output.pages.every((page) => page.error),
  };
};
