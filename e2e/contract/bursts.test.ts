import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { simulate } from "../bench/bursts/simulate.js";

beforeEach(() => void vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout", "Date"] }));
afterEach(() => void vi.useRealTimers());

const overQuota = ({ tallies }) => Object.keys(tallies).filter((id) => tallies[id].overQuota > 0);

test("with DuckDuckGo walled, each of 200 searches in an hour gets web hits, and no quota is passed", async () => {
  const simulation = await simulate([], vi.advanceTimersByTimeAsync);
  expect(simulation.webHitsFrom).toEqual({ keenable: 200 });
  expect(overQuota(simulation)).toEqual([]);
});

test("with Keenable down too, each still gets hits, and only the quota that no one publishes is met", async () => {
  const simulation = await simulate(["keenable"], vi.advanceTimersByTimeAsync);
  expect(simulation.webHitsFrom).not.toHaveProperty("none");
  expect(overQuota(simulation)).toEqual(["tavily"]);
});
