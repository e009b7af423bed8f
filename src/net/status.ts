import { Failure } from "../contract/failure.js";
import type { FailureCode } from "../contract/generated/types.js";
import type { NetResponse } from "./network.js";
import { STATUS_CODES } from "./node-http.js";

const REFUSALS: Record<number, FailureCode> = { 401: "unauthorized", 403: "blocked", 429: "rate_limited" };

/** Retry-After is a number of seconds or a date. */
function parseRetryAfter(header: string | undefined, now: number): number | undefined {
  const value = header?.trim() ?? "";
  if (/^\d{1,10}(\.\d+)?$/.test(value)) return Math.ceil(Number(value) * 1000);
  // Date.parse finds a date in almost anything, such as "-1", so a time of day is required.
  const date = /\d:\d\d:\d\d/.test(value) ? Date.parse(value) : Number.NaN;
  return Number.isNaN(date) ? undefined : Math.max(0, date - now);
}

/** Undefined for a 2xx status. `subject` begins the failure's sentence. */
export function statusFailure(
  subject: string,
  { status, headers, via }: Pick<NetResponse, "status" | "headers" | "via">,
  now: number = Date.now(),
): Failure | undefined {
  if (status >= 200 && status < 300) return undefined;
  const name = STATUS_CODES[status];
  // These are how a relay says that its key is wrong, or that it is down itself.
  const route = via && (status === 401 || status >= 500) ? `, through ${via}` : "";
  const message = `${subject} answered HTTP ${status}${name ? ` (${name})` : ""}${route}.`;
  const retryAfterMs = parseRetryAfter(headers["retry-after"], now);
  return new Failure(REFUSALS[status] ?? "http_error", message, { status, retryAfterMs });
}
