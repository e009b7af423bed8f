// Reads the text block of `delve_sources` (src/tools/delve-sources.ts), for a host that drops
// `structuredContent`.
import type { Heading, Page } from "../../src/contract/generated/types.js";
import type { FullPick } from "./read-pages.js";

const BETWEEN_PAGES = /\n\n---\n\n(?=## .*\n\[\w+\] )/;
const PAGE = /^## (.*)\n\[\w+\] .*\n\n([\s\S]*)$/;
const NOTICE = /\n\n\[(?=.*untrusted).*\]$/i;
const FAILURE = /^ERROR: (.*)\n\[\w+: (.*)\]$/;
const FACTS = /^(?:Author|Published|Language|Read from): /;
const BETWEEN_FACTS = /\. (?=(?:Published|Language|Read from): )/;
const PART = /^This is part of a page of (\d+) characters\.(?: To read on, pass next_offset (\d+))?/;
const OUTLINE = "Outline, with offsets: ";

/**
 * Gives nothing when the text does not hold exactly one page for each pick. That is also the case when a page
 * imitates the line between pages, to put its own words under another page's name.
 */
export function pagesFromText(text: string, picks: FullPick[]): Page[] | undefined {
  const body = text.replace(NOTICE, "");
  const sections = picks.length === 1 ? [body] : body.split(BETWEEN_PAGES);
  if (sections.length !== picks.length) return undefined;
  const pages = picks.flatMap((pick, index) => pageOf(sections[index] ?? "", pick) ?? []);
  return pages.length === picks.length ? pages : undefined;
}

function pageOf(section: string, pick: FullPick): Page | undefined {
  const [, title, body] = PAGE.exec(section) ?? [];
  if (title === undefined || body === undefined) return undefined;
  const [, error, next_step] = FAILURE.exec(body) ?? [];
  if (error) return { ...pick, title, content: "", error, next_step };

  const end = body.lastIndexOf("\n\n");
  const details = end < 0 ? undefined : detailsOf(body.slice(end + 2));
  return { ...pick, title, content: details ? body.slice(0, end) : body, ...details };
}

/** The bracketed lines that follow a page. A last paragraph that has none of the known ones is page text. */
function detailsOf(paragraph: string): Partial<Page> | undefined {
  const lines = paragraph.split("\n");
  if (!lines.every((line) => line.startsWith("[") && line.endsWith("]"))) return undefined;
  const details: Partial<Page> = {};
  const notes: string[] = [];
  for (const line of lines.map((bracketed) => bracketed.slice(1, -1))) {
    const known = detailOf(line);
    if (known) Object.assign(details, known);
    else notes.push(line);
  }
  return notes.length < lines.length ? { ...details, notes } : undefined;
}

function detailOf(line: string): Partial<Page> | undefined {
  if (line.startsWith(OUTLINE)) return { outline: outlineOf(line.slice(OUTLINE.length)) };
  const [, length, next] = PART.exec(line) ?? [];
  if (length) {
    return { truncated: true, content_length: Number(length), next_offset: next ? Number(next) : undefined };
  }
  if (!FACTS.test(line)) return undefined;
  const facts = line.split(BETWEEN_FACTS);
  const fact = (label: string): string | undefined =>
    facts.find((entry) => entry.startsWith(label))?.slice(label.length);
  return {
    author: fact("Author: "),
    published: fact("Published: "),
    language: fact("Language: "),
    final_url: fact("Read from: "),
  };
}

function outlineOf(list: string): Heading[] {
  return list.split(/(?<=\(\d{1,9}\)) (?=#)/).flatMap((entry) => {
    const [, marks, title, offset] = /^(#+) (.*) \((\d+)\)$/.exec(entry) ?? [];
    return marks && title ? { level: marks.length, title, offset: Number(offset) } : [];
  });
}
