import type { Failure } from "../../../contract/failure.js";
import { HeldBack } from "../../../throttle/held-back.js";
import { inWords } from "../../../throttle/limits.js";
import { restAfterRefusal } from "../../../throttle/rest.js";

/** A failure's message, with how long a limit lasts. One that Delve held back says so itself, or in its advice. */
export function untilWhen(failure: Failure): string {
  if (failure instanceof HeldBack || !["rate_limited", "blocked"].includes(failure.code))
    return failure.message;
  const ms = restAfterRefusal(failure);
  const until = `for ${inWords(ms)}, until ${new Date(Date.now() + ms).toISOString().slice(11, 16)} UTC`;
  return failure.retryAfterMs === undefined
    ? `${failure.message} It did not say for how long, and is left alone ${until}.`
    : `${failure.message} The limit lasts ${until}.`;
}

/** The same with its advice, for a note. */
export const withWait = (failure: Failure): string => `${untilWhen(failure)} ${failure.advice ?? ""}`.trim();
