import { createHash } from "node:crypto";
import type { Failure } from "../contract/failure.js";
import type { DelveSourcesInput, Page, PickObject } from "../contract/generated/types.js";
import { type Excerpt, excerpt } from "../excerpt/excerpt.js";
import { rankLinks } from "../excerpt/links.js";
import { asLabel, counted, shorten, stripInvisible } from "../text/clean.js";
import { MAX_URL_CHARS, shownAddress } from "./address.js";
import { citationOf, createAnchorFinder } from "./anchors.js";
import { fragmentOffset } from "./fragment.js";
import type { WholePage } from "./reader.js";

export const DEFAULT_MAX_CHARS = 6000;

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
export function withoutAbsent(page: Page): Page {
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
  if (ranked?.matching === 0) part.notes.push("No link matches the query, so they are in page order.");
  else if (ranked) {
    const onward = part.truncated ? " Give the same query when you read on." : "";
    part.notes.push(`The query matches ${counted(ranked.matching, "link")}, listed first.${onward}`);
  }
  if (pick.section) part.notes.push("The links are those of the whole page, so section was not used.");
  return part;
}

/** A fragment counts only when nothing else says what to read. */
function partOfText(
  pick: PickObject,
  input: DelveSourcesInput,
  whole: WholePage,
  fragment: string,
  maxChars: number,
): Excerpt {
  const { query, link_urls: linkUrls } = input;
  const { offset, section } = pick;
  const { markdown, title, contents } = whole;
  const followsFragment = fragment !== "" && !query && !section && !offset;
  const target = followsFragment ? fragmentOffset(fragment, whole) : undefined;
  const part = excerpt(markdown, {
    maxChars,
    offset,
    section,
    query,
    target,
    title,
    contents,
    linkUrls,
    anchorAt: createAnchorFinder(whole),
  });
  if (followsFragment && target === undefined)
    part.notes.push("Nothing in the text matches the URL's fragment, so the page is read from its start.");
  return part;
}

/** The part of a page that a pick asks for. */
export function goodPage(
  pick: PickObject,
  input: DelveSourcesInput,
  whole: WholePage,
  fragment: string,
): Page {
  const { scope, max_chars: maxChars = DEFAULT_MAX_CHARS } = input;
  const part =
    scope === "links"
      ? partOfLinks(pick, input, whole.markdown, maxChars)
      : partOfText(pick, input, whole, fragment, maxChars);
  const notes = [...whole.notes, ...part.notes];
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
    notes: notes.length > 0 ? notes : undefined,
  });
}

export function failedPage(pick: PickObject, { message, code, nextStep }: Failure): Page {
  return { ...identity(pick), content: "", error: message, error_code: code, next_step: nextStep };
}
