// Keyless search under an agent's bursts, on a fake clock.
import { mock } from "node:test";
import { setImmediate as settle } from "node:timers/promises";
import { ALL_FALLBACKS } from "../../fixtures/gateway.js";
import { simulate } from "./bursts/simulate.js";

mock.timers.enable({ apis: ["setTimeout", "Date"], now: Date.now() });

const CASES: [string, Parameters<typeof simulate>[0], Parameters<typeof simulate>[1]][] = [
  ["No settings", {}, []],
  ["Every fallback listed", ALL_FALLBACKS, []],
  ["Every fallback listed, and Keenable down", ALL_FALLBACKS, ["keenable"]],
];

for (const [name, settings, down] of CASES) {
  const { webHitsFrom, withStandInHits, slowestMs, tallies } = await simulate(settings, down, async (ms) => {
    mock.timers.tick(ms);
    await settle();
  });
  const searches = Object.values(webHitsFrom).reduce((sum, count) => sum + count);
  console.log(`\n${name}`);
  console.log(
    `${searches - (webHitsFrom.none ?? 0)} of ${searches} searches got web hits, from`,
    webHitsFrom,
  );
  console.log(`${withStandInHits} got hits on Reddit or X. The slowest took ${slowestMs / 1000} s.`);
  console.table(tallies);
}
