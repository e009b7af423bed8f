import * as z from "zod";
import { checkHits, hitList } from "../common/hits.js";
import { maybeText, parseJson, someOf } from "../common/json.js";
import type { Hit } from "../source.js";

const NOTHING_FOUND = /^No search results found\b/;
/** A block counts only with its whole header, in this order. */
const BLOCK = /^Title: (.*)\nURL: (\S+)\nPublished: (.*)\nAuthor: .*(?:\n(?:Highlights|Text):([\s\S]*))?/;
const BLOCK_START = /\n\n---\n\n(?=Title: .*\nURL: \S+\nPublished: .*\nAuthor: )/;

const known = (value: string | undefined): string | undefined => (value === "N/A" ? undefined : value);

/** Its highlights often begin with the title again. */
function snippetOf(highlights: string[], title: string | undefined): string {
  const parts = highlights.map((part) => part.trim().replace(/^#+ /gm, ""));
  return parts.filter((part) => part && part !== title).join(" … ");
}

const jsonReply = z.object({
  results: hitList(
    z.object({
      title: maybeText,
      url: z.string(),
      publishedDate: maybeText,
      highlights: someOf(z.string()),
      text: maybeText,
    }),
    ({ title, url, publishedDate, highlights, text }) => ({
      title,
      url,
      published: publishedDate,
      snippet: snippetOf(highlights, title) || text,
    }),
  ),
});

/** The text of either of Exa's tools. `isExact` says that it was JSON, in which a page cannot pose as a hit. */
export function parseExa(text: string): { hits: Hit[]; isExact: boolean } | undefined {
  const exact = NOTHING_FOUND.test(text) ? [] : parseJson(text, jsonReply)?.results;
  if (exact) return { hits: exact, isExact: true };
  if (!BLOCK.test(text)) return undefined;
  const hits = checkHits(
    text.split(BLOCK_START).map((block) => {
      const [, title, url, published, body = ""] = BLOCK.exec(block) ?? [];
      return { title: known(title), url, published, snippet: snippetOf(body.split(/^\.\.\.$/m), title) };
    }),
  );
  return hits && { hits, isExact: false };
}
