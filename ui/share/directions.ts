import { shorten } from "../../src/text/clean.js";
import { type PageText, unreadOf } from "../read/page-text.js";
import { gapsIn, type Range } from "../read/ranges.js";
import { isLoading, type Reading } from "../read/reading.js";
import { nameOf, quote, spanOf, UNTRUSTED } from "./quote.js";

const MAX_SECTIONS = 12;
const MAX_SECTION_CHARS = 60;
const FENCED = /^(`{3,}|~{3,}).*$[\s\S]*?(?:^\1|(?![\s\S]))/gm;
const HEADING = /^#{1,6} (.+)/gm;

const GO_ON = "Please go on, using the pages that I picked in Delve.";
const HOW_TO_READ =
  "If you do not have their text, read it first with the delve_sources tool. Give it a pick for each range, as in " +
  '{"picks": [{"url": URL, "offset": START}], "max_chars": 20000}, and follow next_offset to the end of the range.';

/** An outline may hold only some of the headings, and a PDF's bookmarks are in no text. */
function headingsOf({ outline, page, stretches }: PageText): Array<[offset: number, title: string]> {
  const marked = (page.plain ? [] : stretches).flatMap(({ start, text }) => {
    const prose = text.replace(FENCED, ({ length }) => " ".repeat(length));
    return [...prose.matchAll(HEADING)].map(({ index, 1: title = "" }) => ({ offset: start + index, title }));
  });
  const titles = new Map([...marked, ...outline].map(({ offset, title }) => [offset, title]));
  return [...titles].sort(([one], [other]) => one - other);
}

/** The sections that a range touches. */
function sectionsOf({ start, end }: Range, text: PageText): string[] {
  const headings = headingsOf(text);
  const first = headings.findLast(([offset]) => offset <= start)?.[0] ?? start;
  return headings.flatMap(([offset, title]) => (first <= offset && offset < end ? title : []));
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
