import { splitFragment } from "../parts/links.js";
import type { Figure } from "./figures.js";
import type { PageText } from "./page-text.js";

/** A place to read from: an offset, a link's fragment, the passage that best answers a query, or a figure. */
export type Target = { offset: number } | { fragment: string } | { query: string } | { figure: Figure };

/** A page that the person chose. */
export interface PagePick {
  url: string;
  title: string;
  /** The search that found it. */
  query: string;
  /** Its card showed the best passages, so that is where it opens. */
  atPassage?: boolean;
}

/** Why the last request for a page gave no text. */
export interface Problem {
  kind: "failed" | "cancelled" | "changed" | "not-found";
  target: Target;
  cause?: string;
  advice?: string;
}

/** A pick, and as much of its page as has been read. */
export interface Reading {
  /** Its address has no fragment. */
  pick: PagePick;
  /** The addresses of other picks that turned out to lead to the same page. */
  aliases?: string[];
  /** Absent until the first part has come. */
  text?: PageText;
  /** What had been read of the page's earlier versions, before each reload. */
  outdated?: PageText[];
  /** The offset at which the person is reading. */
  place: number;
  /** A move to `place` that the view has yet to make. Reading on moves the focus, and leaves the text where it is. */
  move?: "jump" | "read-on";
  request?: { target: Target; controller: AbortController };
  problem?: Problem;
}

export function titleOf({ text, pick }: Reading): string {
  return text?.page.title || pick.title || pick.url;
}

export const isAt = ({ pick, aliases = [] }: Reading, address: string): boolean =>
  [pick.url, ...aliases].includes(splitFragment(address).url);

/** Whether its first part is on its way. */
export const isLoading = ({ text, request }: Reading): boolean => !text && request !== undefined;
