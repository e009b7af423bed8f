import { afterEach, expect, test, vi } from "vitest";
import { createByteBudget } from "./byte-budget.js";
import { send, withVisit } from "./visit.js";

afterEach(() => vi.useRealTimers());

test.each([
  [["queued"], false],
  [["queued", "started"], true],
  [["queued", "started", "answered"], false],
])("with a limit on silence, after the stages %j, a long wait ends the request: %s", (stages, isEnded) => {
  vi.useFakeTimers();
  const request = vi.fn(() => new Promise(() => {}));
  const url = new URL("https://press.example/");
  const services = { network: { request }, budget: createByteBudget() };
  withVisit(url, { services, policy: { answerLimitMs: 10_000 } }, (visit) =>
    send({ url: url.href, signal: visit.signal }, visit),
  );
  const [{ onStage, signal }] = request.mock.calls[0];
  for (const stage of stages) onStage(stage);
  vi.advanceTimersByTime(15_000);
  expect(signal.reason?.code).toBe(isEnded ? "timeout" : undefined);
});
