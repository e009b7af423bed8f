import { bodyText } from "../text/body-text.js";
import type { RawDocument } from "./document.js";

/** How much of a document's start is looked at to tell its format. PDF readers allow this much before the header. */
const SNIFF_LENGTH = 1024;
/** Compressed data is about a tenth control characters, and text has next to none. */
const MAX_CONTROL_SHARE = 0.03;

/** Types that servers send for any file, and those of documents, under which a login page or a CSV file often arrives. */
export const VAGUE_TYPE =
  /^$|octet-stream|download|unknown|\/(?:x-)?(?:pdf|binary)$|^\*\/|^image\/|msword|ms-excel|officedocument/;

/** A document, with what its format is told by. */
export interface Clues extends RawDocument {
  path: string;
  /** The declared type says nothing that can be relied on. */
  isVague: boolean;
  /** The first bytes, one character each. */
  head: string;
}

export interface TextClues extends Clues {
  text: string;
  /** The name of the first element, if only comments and declarations come before it. Otherwise empty. */
  root: string;
}

export const pathOf = (url: string): string => URL.parse(url)?.pathname ?? "";

export function cluesOf(document: RawDocument): Clues {
  return {
    ...document,
    path: pathOf(document.url),
    isVague: VAGUE_TYPE.test(document.mediaType),
    head: Buffer.from(document.body.subarray(0, SNIFF_LENGTH)).toString("latin1"),
  };
}

function rootTag(text: string): string {
  const prolog = /\s*(?:<!--.*?-->|<\?[^>]*>|<!doctype[^>]*>)/isy;
  let start = 0;
  while (prolog.test(text)) start = prolog.lastIndex;
  return /^\s*<([a-z][\w:.-]*)[\s/>]/i.exec(text.slice(start))?.[1]?.toLowerCase() ?? "";
}

/** Decodes the body. Gives nothing when it is binary data. */
export function textCluesOf(clues: Clues): TextClues | undefined {
  const text = bodyText(clues);
  const head = text.slice(0, SNIFF_LENGTH);
  const controls = [...head].filter((character) => character < " " && !"\t\n\f\r\x1b".includes(character));
  const isBinary = controls.length > Math.max(2, head.length * MAX_CONTROL_SHARE);
  return isBinary ? undefined : { ...clues, text, root: rootTag(text) };
}
