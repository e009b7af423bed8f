import { gatewayOver } from "../../../fixtures/gateway.js";
import { parseConfig } from "../../../src/config/parse.js";
import type { Settings, SourceId } from "../../../src/contract/generated/types.js";
import { createSearcher } from "../../../src/search/create-searcher.js";
import { simulatedBackends, type Tally } from "./backends.js";

const BURSTS = 20;
const BURST_SIZE = 10;
const BURST_EVERY_MS = 3 * 60_000;
const TICK_MS = 20;

export interface Simulation {
  /** How many searches had their web hits from each engine, or from `none`. */
  webHitsFrom: Record<string, number>;
  withStandInHits: number;
  slowestMs: number;
  tallies: Record<string, Tally>;
}

/**
 * An hour of default searches with no keys, ten at once every three minutes, with DuckDuckGo and Reddit walled.
 * `advance` moves the caller's fake clock, and lets whatever that wakes run.
 */
export async function simulate(
  settings: Settings,
  down: SourceId[],
  advance: (ms: number) => Promise<unknown>,
): Promise<Simulation> {
  const { network, tallies } = simulatedBackends(["duckduckgo", "reddit"], down);
  const searcher = createSearcher(gatewayOver(network, parseConfig(settings)));
  const simulation: Simulation = { webHitsFrom: {}, withStandInHits: 0, slowestMs: 0, tallies };
  let running = 0;

  async function search(query: string): Promise<void> {
    const startedAt = Date.now();
    running += 1;
    const { output } = await searcher.search({ query }, {}).finally(() => running--);
    const hitsOf = (id: SourceId) => output.results.filter(({ sources }) => sources?.includes(id));
    const web = hitsOf("duckduckgo");
    const engine =
      web.length > 0
        ? (web.find(({ source }) => source === "duckduckgo")?.extra.via ?? "duckduckgo")
        : "none";
    simulation.webHitsFrom[engine] = (simulation.webHitsFrom[engine] ?? 0) + 1;
    simulation.withStandInHits += Number(hitsOf("reddit").length + hitsOf("x").length > 0);
    simulation.slowestMs = Math.max(simulation.slowestMs, Date.now() - startedAt);
  }

  for (let burst = 0; burst < BURSTS; burst++) {
    const nextAt = Date.now() + BURST_EVERY_MS;
    const searches = Array.from({ length: BURST_SIZE }, (_, place) => search(`sqlite log ${burst} ${place}`));
    while (running > 0) await advance(TICK_MS);
    await Promise.all(searches);
    await advance(nextAt - Date.now());
  }
  return simulation;
}
