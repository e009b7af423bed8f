// Why a document gives no text.
import { MEGABYTE } from "../config/limits.js";
import { Failure } from "../contract/failure.js";

export function unsupported(what: string): Failure {
  return new Failure("unsupported_type", `The address holds ${what}, which has no text that can be read.`);
}

export function tooLarge(limitBytes: number): Failure {
  return new Failure("too_large", `The document is larger than ${limitBytes / MEGABYTE} MB.`);
}

export function encrypted(what: string): Failure {
  return new Failure("unsupported_type", `The ${what} is locked: it is encrypted and needs a password.`, {
    nextStep: "Look for a copy that has no password.",
  });
}

export function damaged(what: string): Failure {
  return new Failure("unparseable", `The ${what} is damaged or was cut short.`, {
    nextStep: "Look for another copy.",
  });
}

export function tooMuchInside(): Failure {
  return new Failure(
    "too_large",
    "The document expands to more than can be read within the limit on memory.",
    {
      nextStep: "Look for a smaller version of the document.",
    },
  );
}

export function tooManyCells(limit: number): Failure {
  return new Failure("too_large", `The document has more than ${limit / 1e6} million cells.`, {
    nextStep: "Look for a smaller version of the document.",
  });
}

export function noContent(): Failure {
  return new Failure("no_content", "The page holds no text.");
}

export function noLinks(): Failure {
  return new Failure("no_content", "The page has no links to other pages.", {
    nextStep: "Leave out scope to read its text.",
  });
}
