import * as z from "zod";
import { hitList } from "../common/hits.js";
import { maybeText, parseJson, someOf } from "../common/json.js";
import type { Hit } from "../source.js";

const NOTHING_FOUND = /^No search results found\b/;

/** Its highlights often begin with the title again. */
function snippetOf(highlights: string[], title: string | undefined): string {
  const parts = highlights.map((part) => part.trim().replace(/^#+ /gm, ""));
  return parts.filter((part) => part && part !== title).join(" … ");
}

const reply = z.object({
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

export const parseExa = (text: string): Hit[] | undefined =>
  NOTHING_FOUND.test(text) ? [] : parseJson(text, reply)?.results;
