import { oneLine } from "../../text/clean.js";

const SHOWN_AUTHORS = 3;

/** The first few, as a result's `extra.authors` has them. */
export const firstAuthors = (names: string[]): string | undefined =>
  names.slice(0, SHOWN_AUTHORS).map(oneLine).join(", ") || undefined;
