import { stripVTControlCharacters } from "node:util";
import { stripInvisible } from "../text/clean.js";
import { plainText, withoutImages } from "../text/inline.js";
import { pathOf } from "./clues.js";
import type { ExtractedDocument, RawDocument } from "./document.js";
import { fenceFor } from "./html/markdown/escape.js";

/** Source files go in a code fence, so that a `#` comment is no heading. The extension names the language. */
const SOURCE_FILE =
  /\.(bash|bat|c|cc|cfg|cjs|clj|cmake|conf|cpp|cs|css|dart|diff|ex|exs|go|gradle|h|hpp|hs|html?|ini|java|jl|js|json|jsx|kt|lua|mjs|nix|patch|php|pl|proto|ps1|py|r|rb|rs|scala|scss|sh|sql|svelte|swift|tf|toml|ts|tsx|vue|xml|ya?ml|zig|zsh)$|\/(dockerfile|makefile)$/i;
const SOURCE_TYPE = /\/(?:x-)?(css|javascript|perl|python|sh|sql|toml|typescript|yaml)$/;
const MARKDOWN_FILE = /\.(?:mdx?|markdown)$|\/llms(?:-full)?\.txt$/i;
const SHEBANG = /^#! ?\/(?:\S*\/)?(?:env )?([a-z]+)/;
const TITLE_SEARCH_CHARS = 4000;

/** A code block whose fence is longer than any run of backticks inside it. */
export function fenced(code: string, language: string): string {
  const fence = fenceFor(code, 3);
  return `${fence}${language}\n${code.trimEnd()}\n${fence}`;
}

/** In code, an escape or a zero-width space is a value: without it, `RED='…'` would read as an empty string. */
const spelledOut = (code: string): string =>
  stripInvisible(
    code.replace(/(?!^\uFEFF|[\t-\r]|[^\0-\uFFFF])[\p{Cc}\p{Cf}]/gu, (sign) =>
      stripInvisible(sign) ? sign : `<U+${sign.charCodeAt(0).toString(16).toUpperCase().padStart(4, "0")}>`,
    ),
  );

function languageOf(text: string, url: string, mediaType: string): string | undefined {
  const found = SOURCE_FILE.exec(pathOf(url)) ?? SOURCE_TYPE.exec(mediaType) ?? SHEBANG.exec(text);
  return found?.[1] ?? found?.[2];
}

/** Markdown and plain text stay as they were written, without the colour codes of a saved log. */
export function extractText(written: string, { url, mediaType }: RawDocument): ExtractedDocument {
  const text = stripInvisible(stripVTControlCharacters(written));
  const language = mediaType.includes("markdown") ? undefined : languageOf(text, url, mediaType);
  if (language && text.trim())
    return { title: "", markdown: fenced(spelledOut(written), language.toLowerCase()) };
  const isMarkdown =
    mediaType.includes("markdown") || MARKDOWN_FILE.test(pathOf(url)) || /^#{1,3} \S.*\n\n/.test(text);
  return {
    title: titleOf(text.slice(0, TITLE_SEARCH_CHARS)),
    markdown: text.replace(/^\n+/, "").trimEnd(),
    ...(!isMarkdown && { plain: true }),
  };
}

/** The title in the front matter, or else a top heading that comes before any code. */
function titleOf(head: string): string {
  const frontMatter = /^---\n(.*?)\n---$/ms.exec(head);
  const declared = frontMatter?.index === 0 ? /^title:(.+)/m.exec(frontMatter[1] ?? "")?.[1] : undefined;
  const [prose = ""] = head.split(/^(?:```|~~~)/m, 1);
  const heading = /^# (.+)|^(.+)\n={3,}$/m.exec(prose);
  return (
    declared?.trim().replace(/^(["'])(.*)\1$/, "$2") ??
    plainText(withoutImages(heading?.[1] ?? heading?.[2] ?? ""))
  );
}
