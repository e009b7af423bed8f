import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { ALL_FALLBACKS } from "../../fixtures/gateway.js";
import { simulate } from "../bench/bursts/simulate.js";

beforeEach(() => void vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout", "Date"] }));
afterEach(() => void vi.useRealTimers());

const overQuota = ({ tallies }) => Object.keys(tallies).filter((id) => tallies[id].overQuota > 0);

test("with DuckDuckGo walled and the fallbacks listed, each of 200 searches in an hour gets web hits, and no quota is passed", async () => {
  const simulation = await simulate(ALL_FALLBACKS, [], vi.advanceTimersByTimeAsync);
  expect(simulation.webHitsFrom).toEqual({ keenable: 200 });
  expect(overQuota(simulation)).toEqual([]);
});

test("with Keenable down too, each still gets hits, and only the quota that no one publishes is met", async () => {
  const simulation = await simulate(ALL_FALLBACKS, ["keenable"], vi.advanceTimersByTimeAsync);
  expect(simulation.webHitsFrom).not.toHaveProperty("none");
  expect(overQuota(simulation)).toEqual(["tavily"]);
});

test("with no settings, each gets hits from Mwmbl, and no company is asked", async () => {
  const simulation = await simulate({}, [], vi.advanceTimersByTimeAsync);
  expect(simulation.webHitsFrom).toEqual({ mwmbl: 200 });
  const asked = ["arxiv", "duckduckgo", "hackernews", "mwmbl", "reddit", "web", "wikipedia"];
  expect([Object.keys(simulation.tallies).sort(), overQuota(simulation)]).toEqual([asked, []]);
});
