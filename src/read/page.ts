import type { Failure } from "../contract/failure.js";
import type { DelveSourcesInput, Page, PickObject } from "../contract/generated/types.js";
import { excerpt } from "../excerpt/excerpt.js";
import { oneLine, shorten, stripInvisible } from "../text/clean.js";
import { MAX_URL_CHARS } from "./address.js";
import { fragmentOffset } from "./fragment.js";
import type { WholePage } from "./reader.js";

const DEFAULT_MAX_CHARS = 6000;

/** What the pick said of itself, with the defaults. */
function identity({
  id = "",
  title = "",
  source = "",
  url = "",
}: PickObject): Pick<Page, "id" | "title" | "source" | "url"> {
  const asked = shorten(stripInvisible(url), MAX_URL_CHARS);
  return {
    id: oneLine(id),
    title: oneLine(title) || oneLine(asked),
    source: oneLine(source) || "web",
    url: asked,
  };
}

/** Leaves out what is unknown, so that a library's caller sees the same keys as a client does. */
function withoutAbsent(page: Page): Page {
  for (const [key, value] of Object.entries(page)) if (value === undefined) Reflect.deleteProperty(page, key);
  return page;
}

/** The part of a page that a pick asks for. A fragment counts only when nothing else says what to read. */
export function goodPage(
  pick: PickObject,
  input: DelveSourcesInput,
  whole: WholePage,
  fragment: string,
): Page {
  const { query, max_chars: maxChars = DEFAULT_MAX_CHARS } = input;
  const followsFragment = fragment !== "" && !query && !pick.section && !pick.offset;
  const target = followsFragment ? fragmentOffset(fragment, whole) : undefined;
  const { offset, section } = pick;
  const { markdown, title, contents } = whole;
  const part = excerpt(markdown, { maxChars, offset, section, query, target, title, contents });
  const notes = [...whole.notes, ...part.notes];
  if (followsFragment && target === undefined)
    notes.push("Nothing in the text matches the URL's fragment, so the page is read from its start.");
  const named = identity(pick);
  return withoutAbsent({
    ...named,
    title: title || named.title,
    content: part.content,
    truncated: part.truncated,
    content_length: markdown.length,
    final_url: whole.finalUrl || undefined,
    next_offset: part.nextOffset,
    next_url: whole.nextUrl,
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
