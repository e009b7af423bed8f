import { createInterface } from "node:readline";
import { Failure } from "../contract/failure.js";
import { remark } from "./terminal.js";

export interface Questions {
  /** Asks until `read` takes the answer. Gives undefined when a pipe has ended. A person who ends the input has given up. */
  ask<Value>(
    question: string,
    read: (answer: string) => Value | undefined,
    hint: string,
  ): Promise<Value | undefined>;
  /** Enter means yes. */
  confirm(question: string): Promise<boolean | undefined>;
  close(): void;
}

/** Answers may come from a pipe, all at once, so lines are queued. The terminal does the editing, and Ctrl+C. */
export function createQuestions(signal: AbortSignal): Questions {
  const input = createInterface({ input: process.stdin, signal });
  const lines = input[Symbol.asyncIterator]();

  const ask: Questions["ask"] = async (question, read, hint) => {
    for (;;) {
      process.stderr.write(`${question} `);
      const { value, done } = await lines.next();
      signal.throwIfAborted();
      if (done || !process.stdin.isTTY) remark("");
      if (done && process.stdin.isTTY)
        throw new Failure("invalid_input", "Nothing was written.", { nextStep: "" });
      if (done) return undefined;
      const answer = read(value.trim());
      if (answer !== undefined) return answer;
      remark(hint);
    }
  };
  const yesOrNo = (answer: string): boolean | undefined =>
    /^(?:y|yes|)$/i.test(answer) || (/^no?$/i.test(answer) ? false : undefined);
  return {
    ask,
    confirm: (question) => ask(`${question} [Y/n]`, yesOrNo, "Answer y or n."),
    close: () => input.close(),
  };
}
