import type { Call, ResultLimit } from "../contract/call.js";
import type { DelveSourcesInput, DelveSourcesOutput } from "../contract/generated/types.js";
import type { NoteCode } from "../notes/notes.js";
import type { WholePage } from "./whole-page.js";

/** Bytes that the command line took from a file or from standard input. */
export interface LocalDocument {
  /** A `file:` URL, or empty for standard input. */
  url: string;
  body: Uint8Array;
}

export interface ReadOptions {
  /** A pick whose url is a key of this is read from here. */
  local?: Map<string, LocalDocument>;
  limit?: ResultLimit;
  /** Notes on what the caller will not pass on. */
  omitNotes?: NoteCode[];
}

/** All of a page's text, with its notes in words. */
export type WholeText = Omit<WholePage, "routeNotes" | "notes"> & { notes: string[] };

/** Each method rejects with the signal's reason when cancelled. */
export interface Reader {
  /** Reads the picks at once. Each fails on its own. */
  read(input: DelveSourcesInput, call: Call, options?: ReadOptions): Promise<DelveSourcesOutput>;
  /** Rejects with a Failure. */
  readWhole(url: string, call: Call): Promise<WholeText>;
  /** The longest that a page has been waiting, for a worker or for room to download. 0 when none waits. */
  backlogMs(): number;
  /** Stops the workers. */
  close(): Promise<void>;
}
