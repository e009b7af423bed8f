import { expect, test } from "vitest";
import { Failure, toFailure } from "../../contract/failure.js";
import { firstThatWorks } from "./fallback.js";

const failing = (label, reads, failure) => ({ label, reads, read: () => Promise.reject(failure) });

test("when every route fails, the page's own failure leads, and the others follow in words", async () => {
  const routes = [
    failing("The forum's API", "api", new Failure("rate_limited", "Too many requests.")),
    failing("The web page", "page", new Failure("http_error", "The site answered HTTP 500.")),
  ];
  await expect(firstThatWorks(routes, toFailure)).rejects.toMatchObject({
    code: "http_error",
    message: "The site answered HTTP 500. The forum's API could not be used (rate limited).",
  });
});
