import { expect, test } from "vitest";
import { reported } from "../config/log.js";
import { Failure, toFailure } from "./failure.js";

test("a failure has its code's next step unless it gives a better one", () => {
  expect(new Failure("no_content", "Empty.").toReport()).toEqual({
    code: "no_content",
    message: "Empty.",
    next_step: "Pick another result.",
  });
  expect(new Failure("blocked", "No.", { nextStep: "Ask." }).nextStep).toBe("Ask.");
});

test("the message of a stray error, which may hold a secret, is not passed on", () => {
  const failure = toFailure(new SyntaxError("near https://a.example/?key=hunter2"));
  expect(failure.code).toBe("unparseable");
  expect(failure.message).toBe("The reply could not be understood (SyntaxError).");
});

test("a TypeError is called a bug in Delve, and its frames are logged without its message", () => {
  const logged = [];
  const error = new TypeError("near hunter2\n    at hunter2 (https://a.example/?key=hunter2)");
  const failure = reported(error, (...entry) => logged.push(entry));
  expect(failure.toReport()).toMatchObject({
    code: "internal_error",
    message: expect.stringContaining("bug in Delve"),
  });
  expect(logged).toEqual([
    ["error", "bug", { kind: "TypeError", frames: expect.stringContaining("failure.test") }],
  ]);
  expect(JSON.stringify([logged, failure, failure.message])).not.toContain("hunter2");
});
