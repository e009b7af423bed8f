import { expect, onTestFinished, test, vi } from "vitest";
import { createLog } from "./log.js";

test("events at the threshold or above are one JSON line each on standard error", () => {
  const write = vi.spyOn(process.stderr, "write").mockReturnValue(true);
  onTestFinished(() => write.mockRestore());
  createLog("silent")("error", "hidden");
  createLog("warn")("info", "hidden");
  createLog("warn")("warn", "shown", { host: "a\nb" });
  expect(write.mock.calls).toEqual([
    [expect.stringMatching(/^\{"time":"[^"]+","level":"warn","event":"shown","host":"a\\nb"\}\n$/)],
  ]);
});
