import { expect, test } from "vitest";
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
