import { afterEach, expect, test, vi } from "vitest";
import type { NetRequest, Network } from "../../net/network.js";
import { impatient } from "./impatient.js";

afterEach(() => vi.useRealTimers());

test.each([
  [["queued"], false],
  [["queued", "started"], true],
  [["queued", "started", "answered"], false],
] as const)("after the stages %j, a long wait ends the request: %s", (stages, isEnded) => {
  vi.useFakeTimers();
  const request = vi.fn((_request: NetRequest) => new Promise<never>(() => {}));
  void impatient({ request } as unknown as Network).request({
    url: "https://press.example/",
    signal: new AbortController().signal,
  });
  const [{ onStage, signal }] = request.mock.calls[0];
  for (const stage of stages) onStage?.(stage);
  vi.advanceTimersByTime(15_000);
  expect(signal.reason?.code).toBe(isEnded ? "timeout" : undefined);
});
