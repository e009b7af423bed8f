// Keyless search under an agent's bursts, on a fake clock.
import { mock } from "node:test";
import { setImmediate as settle } from "node:timers/promises";
import { simulate } from "./bursts/simulate.js";

mock.timers.enable({ apis: ["setTimeout", "Date"], now: Date.now() });

for (const down of [[], ["keenable" as const]]) {
  const { webHitsFrom, withStandInHits, slowestMs, tallies } = await simulate(down, async (ms) => {
    mock.timers.tick(ms);
    await settle();
  });
  const searches = Object.values(webHitsFrom).reduce((sum, count) => sum + count);
  console.log(`\nDuckDuckGo walled${down.length > 0 ? ", and Keenable down" : ""}`);
  console.log(
    `${searches - (webHitsFrom.none ?? 0)} of ${searches} searches got web hits, from`,
    webHitsFrom,
  );
  console.log(`${withStandInHits} got hits on Reddit or X. The slowest took ${slowestMs / 1000} s.`);
  console.table(tallies);
}
