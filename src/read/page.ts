import { createHash } from "node:crypto";
import type { Failure } from "../contract/failure.js";
import type { DelveSourcesInput, Page, PickObject } from "../contract/generated/types.js";
import { type Excerpt, excerpt } from "../excerpt/excerpt.js";
import { rankLinks } from "../excerpt/links.js";
import { type Note, note } from "../notes/notes.js";
import { asLabel, shorten, stripInvisible } from "../text/clean.js";
import { MAX_URL_CHARS, shownAddress } from "./address.js";
import { citationOf, createAnchorFinder } from "./anchors.js";
import { fragmentOffset } from "./fragment.js";
import type { Surroundings } from "./surroundings.js";
import { unsearchedIn, type WholePage } from "./whole-page.js";

export const DEFAULT_MAX_CHARS = 6000;

/** A page as it was cut, before its notes are put into words. */
export type Part = Omit<Page, "notes"> & { notes: Note[] };

/** A caller may repeat the address in a title or an id. */
const label = (text: string): string => asLabel(text.replace(/https?:\/\/\S+/gi, shownAddress));

/** What the pick said of itself, with the defaults. */
export function identity({
  id = "",
  title = "",
  source = "",
  url = "",
}: PickObject): Pick<Page, "id" | "title" | "source" | "url"> {
  const asked = shorten(stripInvisible(shownAddress(url)), MAX_URL_CHARS);
  return {
    id: label(id),
    title: label(title) || asLabel(asked),
    source: asLabel(source) || "web",
    url: asked,
  };
}

/** Leaves out what is unknown, so that a library's caller sees the same keys as a client does. */
export function withoutAbsent(page: Part): Part {
  for (const [key, value] of Object.entries(page)) if (value === undefined) Reflect.deleteProperty(page, key);
  return page;
}

const revisionOf = ({ markdown, pdf }: WholePage): string =>
  pdf?.revision ?? createHash("sha1").update(markdown).digest("hex").slice(0, 8);

/** A list of links is ranked as a whole and then read in parts, so an offset holds for the same query. */
function partOfLinks(
  pick: PickObject,
  { query }: DelveSourcesInput,
  list: string,
  maxChars: number,
): Excerpt {
  const ranked = query ? rankLinks(list, query) : undefined;
  const part = excerpt(ranked?.list ?? list, { maxChars, offset: pick.offset });
  if (ranked) part.notes.push(note("matchingLinks", ranked.matching, part.truncated));
  if (pick.section) part.notes.push(note("linksOfWholePage"));
  return part;
}

/** A fragment counts only when nothing else says what to read. */
function partOfText(
  pick: PickObject,
  input: DelveSourcesInput,
  whole: WholePage,
  fragment: string,
  maxChars: number,
  around?: Surroundings,
): Excerpt {
  const { query, likely_words: likelyWords, link_urls: linkUrls } = input;
  const { offset, section } = pick;
  const { markdown, title, contents } = whole;
  const followsFragment = fragment !== "" && !query && !section && !offset;
  const target = followsFragment ? fragmentOffset(fragment, whole) : undefined;
  const outside = around?.cut(maxChars);
  const part = excerpt(markdown, {
    maxChars: maxChars - (outside?.content.length ?? 0),
    likelyWords,
    elsewhere: around?.terms,
    unsearched: [
      ...unsearchedIn(whole),
      ...(around?.isSearched === false ? (["surroundings"] as const) : []),
    ],
    offset,
    section,
    query,
    target,
    title,
    url: whole.finalUrl,
    entries: whole.entries,
    contents,
    linkUrls,
    anchorAt: createAnchorFinder(whole),
  });
  if (followsFragment && target === undefined) part.notes.push(note("noFragment"));
  if (likelyWords?.length && !query) part.notes.push(note("likelyWordsUnused"));
  return outside
    ? { ...part, content: part.content + outside.content, notes: [...outside.notes, ...part.notes] }
    : part;
}

/** The part of a page that a pick asks for. */
export function partOf(
  pick: PickObject,
  input: DelveSourcesInput,
  whole: WholePage,
  fragment: string,
  around?: Surroundings,
): Part {
  const { scope, max_chars: maxChars = DEFAULT_MAX_CHARS } = input;
  const part =
    scope === "links"
      ? partOfLinks(pick, input, whole.markdown, maxChars)
      : partOfText(pick, input, whole, fragment, maxChars, around);
  const named = identity(pick);
  return withoutAbsent({
    ...named,
    title: whole.title || named.title,
    content: part.content,
    truncated: part.truncated,
    content_length: part.pageChars,
    final_url: whole.finalUrl || undefined,
    offset: part.offset || undefined,
    plain: scope === "links" ? undefined : whole.plain,
    continues: part.continues,
    revision: part.content.length < part.pageChars || part.truncated ? revisionOf(whole) : undefined,
    next_offset: part.nextOffset,
    next_url: whole.nextUrl,
    passages: part.places?.map((place) => citationOf(whole.finalUrl, place)),
    missing_terms: part.missingTerms,
    outline: part.outline,
    author: whole.author,
    published: whole.published,
    modified: whole.modified,
    language: whole.language,
    notes: [...whole.routeNotes, ...whole.notes, ...part.notes],
  });
}

export function failedPage(pick: PickObject, { message, code, nextStep }: Failure): Page {
  return { ...identity(pick), content: "", error: message, error_code: code, next_step: nextStep };
}

/** For a result that has little room. */
export function bare({ outline: _outline, passages, final_url, notes, ...part }: Part): Part {
  return {
    ...part,
    ...(final_url !== part.url && final_url && { final_url }),
    ...(passages && { passages: passages.slice(0, 1) }),
    notes: notes.filter(({ code }) => code !== "partOfOutline"),
  };
}
