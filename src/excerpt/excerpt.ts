import { Failure } from "../contract/failure.js";
import type { Heading } from "../contract/generated/types.js";
import { type Note, note } from "../notes/notes.js";
import type { Unsearched } from "../notes/unsearched.js";
import { worthReporting } from "../text/missing.js";
import { parseQuestion } from "../text/question.js";
import { symbolsIn } from "../text/symbols.js";
import { ABOUT_CHANGES, answer, LITTLE_CHARS } from "./answer.js";
import { type About, blocksWithEntries, entriesNamed, mismatchNotes } from "./api-entries.js";
import type { Span } from "./blocks.js";
import { cutPoint, splitsPair } from "./cut.js";
import { withEntries } from "./entries.js";
import { headingsOf, outlineOf, referenceOutline } from "./headings.js";
import { headAbove } from "./heads.js";
import { lackingWords } from "./lookup.js";
import { topicsIn } from "./passages.js";
import { type AnchorFinder, type PassagePosition, placesOf } from "./places.js";
import { versionRangeIn } from "./releases.js";
import { MAX_OTHER_ENTRIES, type Structure, sectionEnd, sectionNamed } from "./section.js";
import { linkedView, unlinkedView } from "./unlinked.js";

/** An outline takes at most this share of the budget, on top of it, though a few headings are always allowed. */
const OUTLINE_SHARE = 0.2;
const MIN_OUTLINE_CHARS = 300;

export interface ExcerptRequest extends About {
  maxChars: number;
  /** Read on from here. It overrides `query`, and a `section` that it is not in. 0 is the same as none. */
  offset?: number;
  section?: string;
  query?: string;
  likelyWords?: string[];
  /** The query's words that are elsewhere on the page, as they were typed. */
  elsewhere?: string[];
  /** What else the page has that could not be searched. With any, no word is said to be absent. */
  unsearched?: Unsearched[];
  /** The offset to which a link leads: the section that starts there is read, or else the text from there on. */
  target?: number;
  /** Headings that the Markdown does not mark. They make the outline, and work as `section` too. */
  contents?: Heading[];
  /** False leaves the addresses of links out. Offsets count them all the same, so each holds with either setting. */
  linkUrls?: boolean;
  /** The nearest anchor at or above an offset, for passages to be cited by. */
  anchorAt?: AnchorFinder;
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
  /** The table header or opening fence that the content needs above it. */
  continues?: string;
  outline?: Heading[];
  /** With a query: where the passages are, the best first, and what the page lacks. */
  places?: PassagePosition[];
  missingTerms?: string[];
  notes: Note[];
}

function linkedRange(markdown: string, headings: Heading[], target: number, notes: Note[]): Span {
  const heading = headings.find(({ offset }) => offset === target);
  const end = (heading && sectionEnd(headings, heading)) ?? markdown.length;
  if (end - target < markdown.length) notes.push(note("atFragment", heading !== undefined, "page"));
  return { start: target, end };
}

/** The part of the page that the offset and the section leave to be read. */
function rangeOf(structure: Structure, request: ExcerptRequest, notes: Note[]): Span {
  const { markdown, marked } = structure;
  const { offset = 0, section, target } = request;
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

  const { start, end, note: remark } = sectionNamed(structure, section);
  if (offset > 0 && (offset < start || offset >= end)) {
    notes.push(note("outsideSection", "page"));
    return rest;
  }
  if (remark) notes.push(remark);
  return { start: Math.max(start, rest.start), end };
}

/** At most `maxChars` of a page. Throws `invalid_input` for an offset past the end or an unknown section. */
export function excerpt(markdown: string, request: ExcerptRequest): Excerpt {
  const { maxChars, offset, query = "", contents, linkUrls = true, anchorAt } = request;
  const blocks = blocksWithEntries(markdown, request.entries);
  const marked = headingsOf(markdown, blocks);
  const entries = (): Heading[] => headingsOf(markdown, withEntries(markdown, blocks));
  const notes: Note[] = [];
  const pages = [{ text: markdown, entries: request.entries }];
  function apiEntries(name: string): number[] {
    const symbol = symbolsIn(name, "printed").find(({ typed }) => typed === name);
    const named = symbol && { symbol, ...entriesNamed(topicsIn(markdown, blocks), symbol, request) };
    if (named?.mismatch) notes.push(...mismatchNotes([named.symbol], [named], pages));
    return named?.topics.map(({ start }) => start) ?? [];
  }
  const range = rangeOf({ markdown, marked, entries, apiEntries, contents }, request, notes);
  const view = (linkUrls ? linkedView : unlinkedView)(markdown, blocks);
  const [start, end] = [view.fromSource(range.start), view.fromSource(range.end)];
  const fits = end - start <= maxChars;
  const common: Omit<Excerpt, "content"> = { truncated: !fits, pageChars: view.text.length, notes };
  const addOutline = (): void => {
    const headings = contents ?? referenceOutline(markdown, blocks) ?? marked;
    const room = Math.max(MIN_OUTLINE_CHARS, maxChars * OUTLINE_SHARE);
    const outline = outlineOf(headings, request.section || request.target ? range : undefined, room);
    if (outline.length > 0) common.outline = outline;
    if (outline.length < headings.length) notes.push(note("partOfOutline", outline.length, headings.length));
  };

  let room = maxChars;
  if (query.trim() && offset) {
    if (!fits) notes.push(note("queryUnused"));
  } else if (query.trim()) {
    const unlinked = linkUrls ? unlinkedView(markdown, blocks) : view;
    const question = parseQuestion(query, request.likelyWords);
    const missing = lackingWords(unlinked, question, request);
    const span = { start: unlinked.fromSource(range.start), end: unlinked.fromSource(range.end) };
    const canvas = { view: unlinked, range: span, linked: linkUrls ? markdown : undefined };
    const found = answer(canvas, question, missing, request, maxChars);
    const { content, entries, isWeak, lacksAddresses, releases } = found;
    if (content) common.places = placesOf(unlinked, found, found.matches, anchorAt);
    const { elsewhere = [], unsearched = [] } = request;
    // In a range of versions, most words only say which releases are meant.
    const terms = worthReporting(missing, question)
      .map(({ typed }) => typed)
      .filter((term) => !elsewhere.includes(term) && !(releases && ABOUT_CHANGES.test(term)));
    if (terms.length > 0 && unsearched.length === 0) common.missingTerms = terms;
    const isSection = range.end - range.start < markdown.length;
    const mismatches = isSection ? [] : mismatchNotes(question.symbols, found.symbols ?? [], pages);
    notes.push(...mismatches);
    if (!content) notes.push(note("noMatch", fits, isSection));
    else if (isWeak) notes.push(note("weakMatch", fits));
    if (!content && isSection && missing.length < question.words.length) notes.push(note("onlySection"));
    const retry = fits && !isSection ? undefined : question.likely.length > 0 ? "other" : "some";
    if (terms.length > 0) notes.push(note("notOnPage", terms, unsearched, retry));
    if (releases?.shortfall) notes.push(note("releasesEnd", ...releases.shortfall, isSection));
    if (releases && !fits) {
      const [all, cut] = [releases.all.map(({ name }) => name), releases.cut.map(({ name }) => name)];
      notes.push(note("releases", all, cut, unlinked.toSource(releases.cut[0]?.topic.start ?? 0)));
    }
    if (content && !fits) {
      if (
        versionRangeIn(question.text) &&
        !releases &&
        question.words.every(({ typed }) => ABOUT_CHANGES.test(typed))
      )
        notes.push(note("noReleases"));
      if (lacksAddresses) notes.push(note("lacksAddresses"));
      const unshown =
        entries?.unshown.slice(0, MAX_OTHER_ENTRIES).map(({ start }) => unlinked.toSource(start)) ?? [];
      if (entries && mismatches.length === 0) notes.push(note("onlyEntry", entries.isWhole));
      if (!entries && !releases) addOutline();
      if (unshown.length > 0) notes.push(note("otherEntries", unshown));
      return { ...common, content };
    }
    common.places = common.places?.map((place) => ({
      ...place,
      index: view.fromSource(place.offset) - start,
    }));
    room = Math.min(maxChars, LITTLE_CHARS);
  }

  const stop = fits ? end : cutPoint(view.text, view.blocks, { start, end: start + room });
  if (!fits) addOutline();
  return {
    ...common,
    content: view.text.slice(start, stop),
    offset: range.start,
    nextOffset: fits ? undefined : view.toSource(stop),
    continues: headAbove(view.text, view.blocks, start),
  };
}
