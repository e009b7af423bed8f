import { parseConfig } from "./config/parse.js";
import { badSetting, isMisnamed, type SettingsInput } from "./config/settings.js";
import type { CallOptions } from "./contract/call.js";
import { Failure } from "./contract/failure.js";
import type {
  DelveSourcesInput,
  DelveSourcesOutput,
  SearchInput,
  SearchOutput,
} from "./contract/generated/types.js";
import { isRecord } from "./contract/json-schema.js";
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
  if (!isRecord(settings)) throw badSetting("settings", "must map the names of settings to their values");
  const isSlip = (name: string): boolean => isMisnamed(name) || /^[a-z][a-zA-Z]*$/.test(name);
  const slip = Object.keys(settings).find((name) => isSlip(name) && !(name in process.env));
  if (slip)
    throw badSetting(slip, "is not a setting. createClient takes the names of Delve's environment variables");
}

/** Passed over, `search(query, { sources })` would send the query to every default source. */
function checkOptions(options: CallOptions | null | undefined): CallOptions {
  const { signal, onProgress, ...others } = options ?? {};
  const [name] = Object.keys(others);
  if (name === undefined) return { signal, onProgress };
  throw new Failure("invalid_input", `${name} is not an option. The options are signal and onProgress.`, {
    nextStep: "Give the tool's arguments together as the first parameter, as in { query, sources }.",
  });
}

/**
 * `settings` has the names of the environment variables, and takes the environment's place.
 * Throws a Failure that names a bad setting. Nothing is opened or started before the first call.
 */
export function createClient(settings: SettingsInput = process.env): Client {
  refuseUnknownNames(settings);
  const core = createCore(parseConfig(settings));
  return {
    async search(input, options): Promise<SearchOutput> {
      const args = typeof input === "string" ? { query: input } : input;
      const { output } = await runSearch(core, args, checkOptions(options));
      return output;
    },
    async read(input, options): Promise<DelveSourcesOutput> {
      const args =
        typeof input === "string" || input instanceof URL || Array.isArray(input) ? { picks: input } : input;
      return runRead(core, args, checkOptions(options));
    },
    close: core.close,
  };
}
