import { Failure } from "../contract/failure.js";
import type { Heading } from "../contract/generated/types.js";
import { type Block, blocksOf, type Span } from "./blocks.js";
import { compose } from "./compose.js";
import { cutPoint, splitsPair } from "./cut.js";
import { headingsOf, outlineOf } from "./headings.js";
import { passagesOf } from "./passages.js";
import { rankPassages } from "./score.js";
import { findSection, headingNamed, sectionEnd } from "./section.js";
import { linkedView, unlinkedView } from "./unlinked.js";

export interface ExcerptRequest {
  maxChars: number;
  /** Read on from here. It overrides `query`, and a `section` that it is not in. 0 is the same as none. */
  offset?: number;
  section?: string;
  query?: string;
  /** The offset to which a link leads: the section that starts there is read, or else the text from there on. */
  target?: number;
  /** Headings that the Markdown does not mark. They make the outline, and work as `section` too. */
  contents?: Heading[];
  /** The page's title. Words that a query shares with it say little about where the answer is. */
  title?: string;
  /** False leaves the addresses of links out. Offsets count them all the same, so each holds with either setting. */
  linkUrls?: boolean;
}

export interface Excerpt {
  content: string;
  /** Whether what was asked for (the page, its rest or a section) did not all fit. */
  truncated: boolean;
  /** The length of the whole page as it is shown. */
  pageChars: number;
  /** Where the content starts. Absent for passages. */
  offset?: number;
  /** Absent at the end of the page or section, and when passages were chosen by a query. */
  nextOffset?: number;
  outline?: Heading[];
  notes: string[];
}

function linkedRange(markdown: string, headings: Heading[], target: number, notes: string[]): Span {
  const heading = headings.find(({ offset }) => offset === target);
  const end = (heading && sectionEnd(headings, heading)) ?? markdown.length;
  if (end - target < markdown.length) {
    const part = heading ? "the section" : "the text from the place";
    notes.push(
      `This is ${part} that the URL's fragment leads to. Leave the fragment out for the whole page.`,
    );
  }
  return { start: target, end };
}

/** The part of the page that the offset and the section leave to be read. */
function rangeOf(markdown: string, marked: Heading[], request: ExcerptRequest, notes: string[]): Span {
  const { offset = 0, section, target, contents } = request;
  if (target !== undefined) return linkedRange(markdown, marked, target, notes);
  if (offset > 0 && offset >= markdown.length) {
    throw new Failure(
      "invalid_input",
      `The offset ${offset} is past the end of the page, which has ${markdown.length} characters.`,
      {
        nextStep:
          "Leave out offset to read from the start. The page may have changed since it was last read.",
      },
    );
  }
  const rest = { start: splitsPair(markdown, offset) ? offset - 1 : offset, end: markdown.length };
  if (!section?.trim()) return rest;

  const headings = contents && !headingNamed(marked, section) ? contents : marked;
  const { heading, partial } = findSection(headings, section);
  const end = sectionEnd(headings, heading) ?? markdown.length;
  if (offset > 0 && (offset < heading.offset || offset >= end)) {
    notes.push("The offset is outside the section, so the page was read from the offset.");
    return rest;
  }
  if (partial) notes.push(`The nearest heading to the section asked for is "${heading.title}".`);
  return { start: Math.max(heading.offset, rest.start), end };
}

/** Empty when nothing in the range matches the query. */
function bestPassages(markdown: string, blocks: Block[], range: Span, request: ExcerptRequest): string {
  const { maxChars, query = "", title = "" } = request;
  const inRange = blocks.filter(({ start }) => start >= range.start && start < range.end);
  const passages = passagesOf(markdown, inRange, maxChars);
  return compose(markdown, range, rankPassages(markdown, passages, query, title), maxChars);
}

/** At most `maxChars` of a page. Throws `invalid_input` for an offset past the end or an unknown section. */
export function excerpt(markdown: string, request: ExcerptRequest): Excerpt {
  const { maxChars, offset, query, contents } = request;
  const blocks = blocksOf(markdown);
  const marked = headingsOf(markdown, blocks);
  const notes: string[] = [];
  const range = rangeOf(markdown, marked, request, notes);
  const view = (request.linkUrls === false ? unlinkedView : linkedView)(markdown, blocks);
  const { text } = view;
  const [start, end] = [view.fromSource(range.start), view.fromSource(range.end)];
  const pageChars = text.length;
  if (end - start <= maxChars)
    return { content: text.slice(start, end), truncated: false, pageChars, offset: range.start, notes };

  const headings = contents ?? marked;
  const outline = outlineOf(headings, request.section || request.target ? range : undefined);
  if (outline.length < headings.length) {
    notes.push(
      `The outline shows ${outline.length} of ${headings.length} headings. Any heading works as section.`,
    );
  }
  const cut = { truncated: true, pageChars, ...(outline.length > 0 && { outline }), notes };
  if (query?.trim() && offset) {
    notes.push("The text was read on from the offset, so the query was not used.");
  } else if (query?.trim()) {
    const content = bestPassages(text, view.blocks, { start, end }, request);
    if (content) return { content, ...cut };
    notes.push(
      `No passage matches the query, so this is the start of the ${end - start < text.length ? "section" : "page"}.`,
    );
  }
  const stop = cutPoint(text, view.blocks, { start, end: start + maxChars });
  return { content: text.slice(start, stop), offset: range.start, nextOffset: view.toSource(stop), ...cut };
}
