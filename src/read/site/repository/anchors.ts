// The anchors that GitHub gives a document's headings.
import { decodeHTML } from "entities";
import { blocksOf } from "../../../excerpt/blocks.js";
import { titleOf } from "../../../excerpt/headings.js";
import { plainText } from "../../../text/inline.js";

/** What GitHub makes of a picture, an emoji's name, an id, a role, a footnote or a run of spaces is not known here. */
const UNSURE_HEADING = /!\[|<img|:[\w+-]+:|\{|\]\[|\|\w|\[\^|[^#\s](?: {2,}|\t)[^#\s]|\n.*\n/;
/** Headings in HTML, in a quotation or in a list are no blocks of their own, but take anchors as the others do. */
const INNER_HEADING =
  /<h[1-6]\b[^<>]*>(.{0,500}?)<\/h[1-6]>|^(?: *(?:>|[-*+] |\d+\. )){1,8} *#{1,6} ([^\n]*)/gims;
const OPEN_COMMENT = /^ {0,3}<!--/gm;

interface Heading {
  offset: number;
  /** Absent when GitHub may spell it otherwise, or does not show the heading. */
  anchor?: string;
}

/** In the order of the text. The second "Usage" is `usage-1`. */
export function headingAnchors(markdown: string, isRst: boolean): Heading[] {
  const uses = new Map<string, number>();
  function take(title: string): string {
    const slug = decodeHTML(title)
      .toLowerCase()
      .replace(/[^\p{L}\p{N}\p{M}_ -]/gu, "")
      .replaceAll(" ", "-");
    let anchor = slug;
    while (uses.has(anchor)) {
      uses.set(slug, (uses.get(slug) ?? 0) + 1);
      anchor = `${slug}-${uses.get(slug)}`;
    }
    uses.set(anchor, 0);
    return slug && anchor;
  }

  let commentEnd = 0;
  return blocksOf(markdown).flatMap((block): Heading[] => {
    const { kind, start } = block;
    const text = markdown.slice(start, block.end);
    if (kind === "code") return [];
    if (kind === "heading") {
      const anchor = start >= commentEnd && take(titleOf(markdown, block));
      // In reStructuredText, code may have been a role, whose name GitHub shows too.
      const isSure = anchor && !UNSURE_HEADING.test(text) && !(isRst && text.includes("`"));
      return [{ offset: start, anchor: isSure ? encodeURIComponent(anchor) : undefined }];
    }
    const comments = [...text.matchAll(OPEN_COMMENT)];
    return [...comments, ...text.matchAll(INNER_HEADING)]
      .sort((one, other) => one.index - other.index)
      .flatMap(({ 1: inHtml, 2: nested, index }) => {
        const [offset, title] = [start + index, inHtml ?? nested];
        if (offset < commentEnd) return [];
        if (title === undefined) {
          commentEnd = markdown.indexOf("-->", offset) + 1 || markdown.length;
          return [];
        }
        take(plainText(title).trim());
        return [{ offset }];
      });
  });
}
