// The server writes its notes and next steps for a model, which has arguments to pass. A person has buttons.
import type { FailureCode } from "../../src/contract/generated/types.js";

const ADVICE: Partial<Record<FailureCode, string>> = {
  not_configured: "It has to be set up in Delve’s settings first.",
  unauthorized: "It needs a login or a valid key.",
  blocked: "The site turns programs away, but may work in a browser.",
  rate_limited: "Wait a little before you try again.",
  timeout: "It may only be slow just now.",
  unreachable: "Check your connection.",
  private_address: "Delve reads only the public internet, unless its settings allow more.",
  needs_javascript: "It may work in a browser.",
};

const FAILURE_CODE = / \((?:[a-z]+_[a-z]+|blocked|timeout|unauthorized|unparseable|unreachable)\)/g;
const BETWEEN_SENTENCES = /(?<=[.!?]) (?=\p{Lu})/u;
/** An argument's name, in backticks, in snake case or as the few plain words among them are used. */
const ABOUT_ARGUMENTS =
  /`|(?:^|\s)[a-z]+_[a-z_]+\b|\b(?:offset|fragment|as section|scope|pass|picks?)\b|#page=/i;

export const adviceFor = (code: FailureCode | undefined): string | undefined => code && ADVICE[code];

/** What a note says happened, without its codes and its sentences on how to call a tool. It may be nothing. */
export function forPeople(note: string): string {
  const sentences = note.replace(FAILURE_CODE, "").split(BETWEEN_SENTENCES);
  return sentences.filter((sentence) => !isAboutArguments(sentence)).join(" ");
}

/** A failure must give some cause, even in a model's words. */
export const causeOf = (message: string): string => forPeople(message) || message;

/** A setting's name is in capitals, and is the person's business. */
function isAboutArguments(sentence: string): boolean {
  return ABOUT_ARGUMENTS.test(sentence.replace(/\b[A-Z]+_[A-Z_]+\b/g, ""));
}
