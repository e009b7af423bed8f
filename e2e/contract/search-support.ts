import { onTestFinished } from "vitest";
import { NITTER_FIXTURE_URL, SEARXNG_FIXTURE_URL } from "../../fixtures/handlers.js";
import { SAMPLE_QUERY } from "../../fixtures/queries.js";
import type { FixtureServer } from "../../fixtures/server.js";
import { parseConfig } from "../../src/config/parse.js";
import type { Call } from "../../src/contract/call.js";
import type { SearchInput, SearchOutput, Settings } from "../../src/contract/generated/types.js";
import { createCore } from "../../src/core.js";
import { callTool } from "../../src/tools/registry.js";
import { expectValid } from "../support/schema.js";

export const EVERY_SOURCE_SET_UP: Settings = {
  SEARXNG_SERVER_URL: SEARXNG_FIXTURE_URL,
  X_NITTER_INSTANCE: [NITTER_FIXTURE_URL],
  PERPLEXITY_API_KEY: "sample-key",
  BRAVE_API_KEY: "sample-key",
};

/** The `search` tool of a new client, with no rests and an empty cache. Each output is checked against the spec. */
export function searchTool({ fixturePort }: FixtureServer, settings: Settings) {
  // The deadline is long, so that a busy machine cannot turn another outcome into a timeout.
  const config = parseConfig({ SEARCH_LOG_LEVEL: "silent", SEARCH_TIMEOUT_MS: 50_000, ...settings });
  const core = createCore(config, { fixturePort });
  onTestFinished(() => core.close());
  return async (input: Partial<SearchInput>, call?: Call) => {
    const { structured, isError } = await callTool(core, "search", { query: SAMPLE_QUERY, ...input }, call);
    expectValid("tools/search.output.json", structured);
    const output = structured as SearchOutput;
    const errors = output.results.flatMap(({ source, extra }) => (extra.error ? [[source, extra.code]] : []));
    return {
      ...output,
      isError,
      hits: output.results.filter(({ extra }) => !extra.error),
      errors: Object.fromEntries(errors),
    };
  };
}
