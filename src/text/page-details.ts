// What a model is told about a page besides its text, by `delve_sources` and by the picker alike.
import type { Citation, Page } from "../contract/generated/types.js";
import { anchorOf } from "./anchored.js";
import { oneLine } from "./clean.js";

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
export function detailLines(page: Page): string[] {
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
