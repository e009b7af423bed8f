import { expect, test } from "vitest";
import { statusFailure } from "./status.js";

test.each([
  [200, undefined],
  [299, undefined],
  [302, "http_error"],
  [401, "unauthorized"],
  [403, "blocked"],
  [404, "http_error"],
  [429, "rate_limited"],
  [999, "http_error"],
])("status %i gives %s", (status, code) => {
  expect(statusFailure("The site", { status, headers: {} })?.code).toBe(code);
});

test.each([
  [" 120 ", 120_000],
  ["0.5", 500],
  ["Thu, 01 Jan 2026 00:01:00 GMT", 60_000],
  ["Wed, 31 Dec 2025 00:00:00 GMT", 0],
  ["-1", undefined],
  ["soon", undefined],
  ["", undefined],
])("Retry-After: %j asks for a wait of %s ms", (value, wait) => {
  const failure = statusFailure(
    "The site",
    { status: 429, headers: { "retry-after": value } },
    Date.UTC(2026, 0),
  );
  expect(failure).toMatchObject({
    message: "The site answered HTTP 429 (Too Many Requests).",
    retryAfterMs: wait,
  });
});
