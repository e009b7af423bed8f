import type { Call } from "../contract/call.js";
import type { DelveSourcesInput, DelveSourcesOutput } from "../contract/generated/types.js";
import type { ExtractedDocument, Extraction, Scope } from "../extract/document.js";

/** A page before any of it is cut. */
export interface WholePage extends ExtractedDocument, Pick<Extraction, "source" | "isShell"> {
  finalUrl: string;
  notes: string[];
  /** Those of its notes that say how it was fetched, which hold for every scope. */
  fetchNotes?: string[];
  anchors: Record<string, string>;
  /** Of a page from the web: the scope that it was fetched for, and what tells this fetch from a later one. */
  fetched?: { scope: Scope; id: number };
}

/** Bytes that the command line took from a file or from standard input. */
export interface LocalDocument {
  /** A `file:` URL, or empty for standard input. */
  url: string;
  body: Uint8Array;
}

/** Each method rejects with the signal's reason when cancelled. */
export interface Reader {
  /** Reads the picks at once. Each fails on its own. A pick whose url is a key of `local` is read from there. */
  read(input: DelveSourcesInput, call: Call, local?: Map<string, LocalDocument>): Promise<DelveSourcesOutput>;
  /** Rejects with a Failure. */
  readWhole(url: string, call: Call): Promise<WholePage>;
  /** The longest that a page has been waiting, for a worker or for room to download. 0 when none waits. */
  backlogMs(): number;
  /** Stops the workers. */
  close(): Promise<void>;
}
