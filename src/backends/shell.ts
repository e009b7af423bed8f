import type { RawDocument } from "../extract/document.js";
import type { NetResponse } from "../net/network.js";
import type { Note } from "../notes/notes.js";
import type { SiteReplies } from "./site.js";

/** A page that has no text until its scripts run. */
export interface Shell {
  /** After redirects, with its `#/route`. */
  url: URL;
  html: string;
  /** The code of its inline scripts that mention this, without lines that are comments. */
  scriptsWith(word: RegExp): string;
  headers: Record<string, string>;
  /** The attributes of each element that fits a selector. */
  select(selector: string): Record<string, string | undefined>[];
  /** An address in the page, made absolute. It throws a Failure for one that is not on the web. */
  resolve(address: string): string;
  /** Gets a file that the page points to, as a page is got. It rejects when that is a web page itself. */
  get(address: string, accept: string): Promise<NetResponse>;
}

/** What a shell's scripts would have shown. */
export interface ShellSource {
  job: SiteReplies | { document: RawDocument; extractor: "builtin" };
  finalUrl: string;
  notes: Note[];
}

/** Gives nothing when the page is not of its kind. */
export type SourceFinder = (shell: Shell) => Promise<ShellSource | undefined>;

/** Each whole string that a script gives to a key or a variable of this name. Nothing is run. */
export function stringsFor(name: string, script: string): string[] {
  const pattern = new RegExp(
    `\\b${name}["']?\\s{0,20}[:=]\\s{0,20}(["'\`])([^"'\`\\n]{0,2000})\\1(?!\\s{0,20}\\+)`,
    "g",
  );
  return [...script.matchAll(pattern)].map(([, , text = ""]) =>
    text.replace(/\\u([\da-f]{4})|\\(.)/gi, (_escape, hex?: string, plain = "") =>
      hex ? String.fromCharCode(Number.parseInt(hex, 16)) : plain,
    ),
  );
}

/** Samples are often left in as comments. */
export const withoutComments = (script: string): string => script.replace(/^[ \t]*\/\/.*/gm, "");

/** Text for a writer that came in no reply of its own. */
export const asReply = (text: string, url: string): RawDocument => ({
  url,
  mediaType: "text/plain",
  body: new TextEncoder().encode(text),
});
