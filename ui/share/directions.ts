import { shorten } from "../../src/text/clean.js";
import { type PageText, unreadOf } from "../read/page-text.js";
import { gapsIn, type Range, rangeAt } from "../read/ranges.js";
import { isLoading, type Reading } from "../read/reading.js";
import { nameOf, quote, spanOf, UNTRUSTED } from "./quote.js";

const MAX_SECTIONS = 12;
const MAX_SECTION_CHARS = 60;
const FENCED = /^(`{3,}|~{3,}).*$[\s\S]*?(?:^\1|(?![\s\S]))/gm;
const HEADING = /(?<=^#{1,6} ).+/gm;

const GO_ON = "Please go on, using the pages that I picked in Delve.";
const HOW_TO_READ =
  "If you do not have their text, read it first with the delve_sources tool. Give it a pick for each range, as in " +
  '{"picks": [{"url": URL, "offset": START}], "max_chars": 20000}, and follow next_offset to the end of the range.';

/** The sections that a range touches: by the outline, or by its own headings on a page that has none. */
function sectionsOf(range: Range, { outline, page, stretches }: PageText): string[] {
  const { start, end } = range;
  if (outline.length === 0) {
    const marked = stretches.filter((stretch) => !page.plain && rangeAt([range], stretch.start));
    return marked.flatMap(({ text }) => text.replace(FENCED, "").match(HEADING) ?? []);
  }
  const first = outline.findLast(({ offset }) => offset <= start)?.offset ?? start;
  return outline.filter(({ offset }) => first <= offset && offset < end).map(({ title }) => title);
}

function describeRange(range: Range, text: PageText): string {
  const titles = sectionsOf(range, text).map((title) => shorten(title, MAX_SECTION_CHARS));
  if (titles.length > MAX_SECTIONS) titles.splice(MAX_SECTIONS - 2, titles.length - MAX_SECTIONS + 1, "…");
  const sections = titles.length > 0 ? ` Sections: ${titles.join("; ")}` : "";
  return `Read: offset ${spanOf(range)}.${sections}`;
}

function describePage(reading: Reading): string {
  const { text } = reading;
  const unread = isLoading(reading) ? "Not read yet." : "It could not be read.";
  const ranges = text
    ? gapsIn(unreadOf(text), text.length).map((range) => describeRange(range, text))
    : [unread];
  return [nameOf(reading), ...ranges].join("\n");
}

/**
 * What every message says. It is enough alone, because a host may accept a context and then erase it, or never show
 * it to the model.
 */
export function writeDirections(readings: Reading[]): string {
  return [`${GO_ON} ${HOW_TO_READ}`, UNTRUSTED, quote(readings.map(describePage).join("\n\n"))].join("\n\n");
}
