import { STOP_WORDS } from "../../text/words.js";

/** The words that make a request of a topic. */
const REQUEST_WORDS =
  "between explain find latest not our paper papers please recent show some tell us use versus what's";
const FILLER = new Set([...STOP_WORDS, ...REQUEST_WORDS.split(" ")]);

/** A term's words, without the punctuation around them. */
export const wordsIn = (term: string): string =>
  term.match(/[\p{L}\p{N}\p{M}]+(?:[-.'’][\p{L}\p{N}\p{M}]+)*[+#]*/gu)?.join(" ") ?? "";

/** To a backend that requires every word, a question's filler only makes an empty answer likelier. */
export const isTopical = (term: string): boolean =>
  term.includes('"') || !FILLER.has(wordsIn(term).toLowerCase());
