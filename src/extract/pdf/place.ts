import { plainText } from "../../text/inline.js";
import { lettersOf } from "../../text/words.js";

/** A printed heading may have a number or a word such as "Chapter" that its bookmark lacks. */
const MAX_PREFIX_LETTERS = 12;
const MAX_LINE_CHARS = 300;

/** Where a bookmark's title is printed in its page's Markdown, if it is. */
export function placeOfTitle(title: string, markdown: string): number | undefined {
  const wanted = lettersOf(title);
  const opening = markdown.indexOf("\n") + 2;
  const printed = [...markdown.matchAll(/^(?<=\n\n).+|^\| .+/gm)].filter(([source]) => {
    const line = plainText(
      source
        .slice(0, MAX_LINE_CHARS)
        .replace(/^[#|]+ /, "")
        .replace(" | ", "\t"),
    );
    // A reference manual sets a description beside the name, where a running header has a page number.
    if (line.startsWith(`${title}\t`)) return !/\d$/.test(line);
    const letters = lettersOf(line);
    return wanted !== "" && letters.endsWith(wanted) && letters.length - wanted.length <= MAX_PREFIX_LETTERS;
  });
  // A running header may repeat the title above the heading.
  const place = (
    printed.find(([line]) => line.startsWith("#")) ??
    printed.find(({ index }) => index > opening) ??
    printed[0]
  )?.index;
  // A heading that opens its page takes the page's marker with it.
  return place !== undefined && place <= opening ? 0 : place;
}
