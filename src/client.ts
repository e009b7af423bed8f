import { parseConfig } from "./config/parse.js";
import { badSetting, isMisnamed, type SettingsInput } from "./config/settings.js";
import type { CallOptions } from "./contract/call.js";
import type {
  DelveSourcesInput,
  DelveSourcesOutput,
  SearchInput,
  SearchOutput,
} from "./contract/generated/types.js";
import { createCore } from "./core.js";
import { runRead } from "./run-read.js";
import { runSearch } from "./run-search.js";

/** Calls on one client share its cache, pacing and connections. A bad argument rejects with a Failure. */
export interface Client {
  /** As the `search` tool, given its arguments or only a query. A source that fails is an error entry. */
  search(input: SearchInput | string, options?: CallOptions): Promise<SearchOutput>;
  /** As the `delve_sources` tool, given its arguments or only what to read. Each page fails on its own. */
  read(
    input: DelveSourcesInput | DelveSourcesInput["picks"] | string | URL,
    options?: CallOptions,
  ): Promise<DelveSourcesOutput>;
  /** Ends the client's connections and workers. */
  close(): Promise<void>;
}

/**
 * A proxy given as `proxyUrl` and passed over would send traffic out directly. A copy of an environment holds other
 * programs' variables, so only names that can be nothing but a slip are refused.
 */
function refuseUnknownNames(settings: SettingsInput): void {
  const isSlip = (name: string): boolean => isMisnamed(name) || /^[a-z][a-zA-Z]*$/.test(name);
  const slip = Object.keys(settings).find((name) => isSlip(name) && !(name in process.env));
  if (slip)
    throw badSetting(slip, "is not a setting. createClient takes the names of Delve's environment variables");
}

/**
 * `settings` has the names of the environment variables, and takes the environment's place.
 * Throws a Failure that names a bad setting. Nothing is opened or started before the first call.
 */
export function createClient(settings: SettingsInput = process.env): Client {
  refuseUnknownNames(settings);
  const core = createCore(parseConfig(settings));
  return {
    async search(input, options = {}): Promise<SearchOutput> {
      const { output } = await runSearch(core, typeof input === "string" ? { query: input } : input, options);
      return output;
    },
    read(input, options = {}): Promise<DelveSourcesOutput> {
      const args =
        typeof input === "string" || input instanceof URL || Array.isArray(input) ? { picks: input } : input;
      return runRead(core, args, options);
    },
    close: core.close,
  };
}
