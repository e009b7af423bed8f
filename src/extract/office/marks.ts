// The converter tells neither where a slide starts nor what is raised, so both are written into the text beforehand.
import type { Format } from "@firecrawl/anydoc-wasm";
import { rewritten } from "./package.js";

const SLIDE_MARK = "DelveSlideStart";
const POWERPOINT_MARK = `<p:sp><p:nvSpPr><p:cNvPr id="0" name=""/><p:cNvSpPr/><p:nvPr><p:ph type="title"/></p:nvPr></p:nvSpPr><p:spPr/><p:txBody><a:bodyPr/><a:p><a:r><a:t>${SLIDE_MARK}</a:t></a:r></a:p></p:txBody></p:sp>`;
const OPENDOCUMENT_MARK = `<draw:frame presentation:class="title"><draw:text-box><text:p>${SLIDE_MARK}</text:p></draw:text-box></draw:frame>`;

/** Without its mark, the exponent in 10^22 would read as more digits. */
const WORD_EXPONENT =
  /(<w:(?:vertAlign w:val="superscript"|position w:val="(?:[5-9]|1\d)")\s*\/>(?:<w:[^t>][^>]{0,200}>){0,4}<\/w:rPr><w:t(?: [^>]{0,50})?>)(?=[\d+-]|\xE2\x88\x92)/g;
const SLIDE_EXPONENT =
  /(<a:rPr [^>]{0,300}baseline="[1-9]\d*"(?:(?!<\/a:r>|<a:t>).){0,600}<a:t>)(?=[\d+-]|\xE2\x88\x92)/g;

export function withMarks(body: Uint8Array, format: Format): Uint8Array {
  if (format === "docx")
    return rewritten(body, /^word\/(?:document|footnotes|endnotes)\.xml$/, (xml) =>
      xml.replace(WORD_EXPONENT, "$1^"),
    );
  if (format === "pptx") {
    return rewritten(body, /^ppt\/slides\/[^/]+\.xml$/, (xml) =>
      xml.replace(/<p:spTree(?: [^>]{0,500})?>/, `$&${POWERPOINT_MARK}`).replace(SLIDE_EXPONENT, "$1^"),
    );
  }
  if (format !== "odp") return body;
  return rewritten(body, /^content\.xml$/, (xml) =>
    xml.replace(
      /(<draw:page(?: [^>]{0,2000}?)?)(\/?)>/g,
      (_, tag: string, closed: string) => `${tag}>${OPENDOCUMENT_MARK}${closed && "</draw:page>"}`,
    ),
  );
}

/** Puts each marked slide under a heading with its number, and its title if it has one. */
export function withSlideHeadings(markdown: string): string {
  let number = 0;
  return markdown.replace(
    new RegExp(`^## ${SLIDE_MARK}$(?:\\n\\n## (?!${SLIDE_MARK}$)(.*))?`, "gm"),
    (_, title: string | undefined) => `## Slide ${++number}${title ? `: ${title}` : ""}`,
  );
}
