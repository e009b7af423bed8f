import { escapeLineStart, escapeText } from "../../extract/html/markdown/escape.js";
import { nestHeadings } from "../../extract/markup.js";
import { stripInvisible } from "../../text/clean.js";

/** A code block, with its closing fence if it has one; a code span; or a comment. The first and last may run to the end. */
const CODE_OR_COMMENT =
  /^([ \t]{0,12})(`{3,}(?!`)(?=[^`\n]*$)|~{3,}(?!~)).*?(?:(\n[ \t]{0,15}\2[`~]*[ \t]*$)|(?!.))|`[^`\n]+`|<!--.*?(?:-->|(?!.))/gms;
const BARE_ADDRESS = /(https?:\/\/[^\s<>]*[^\s<>.,;:!?)'"])/;

/**
 * Changes the prose of someone's Markdown. Its comments go, as no reader of the site sees them, and a fence that was
 * left open is closed, or it would take in what is put after it.
 */
export function outsideCode(written: string, change: (prose: string) => string): string {
  const markdown = stripInvisible(written);
  let [done, prose, at] = ["", "", 0];
  for (const { 0: found, 1: indent, 2: fence, 3: closing, index } of markdown.matchAll(CODE_OR_COMMENT)) {
    // A span stays in its prose, as it may be a link's label.
    prose += markdown.slice(at, index) + (fence || found.startsWith("<!--") ? "" : found);
    at = index + found.length;
    if (!fence) continue;
    done += change(prose) + (closing ? found : `${found.trimEnd()}\n${indent}${fence}`);
    prose = "";
  }
  return done + change(prose + markdown.slice(at));
}

/** Someone's Markdown, to stand under a heading of this level. */
export const contained = (markdown: string | undefined, level: number): string =>
  nestHeadings(
    outsideCode(markdown ?? "", (prose) => prose)
      .replace(/^\s*\n/, "")
      .trimEnd(),
    level,
  );

/** Plain text as Markdown that reads the same. Its addresses stay whole. */
export const escaped = (text: string): string =>
  text
    .split(BARE_ADDRESS)
    .map((part, index) => (index % 2 ? `<${part}>` : escapeText(part)))
    .join("");

/** Keeps each line of text, whose words are escaped already, from turning into a heading, a list or code. */
export const asLines = (text: string): string =>
  stripInvisible(text)
    .trim()
    .split(/\n\s*\n/)
    .map((paragraph) =>
      paragraph
        .split("\n")
        .map((line) => escapeLineStart(line.trim()))
        .join("  \n"),
    )
    .join("\n\n");
