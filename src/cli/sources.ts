import { forgive } from "../contract/forgive.js";
import { SOURCE_IDS } from "../contract/generated/spec.js";
import type { SourceId } from "../contract/generated/types.js";
import { isSourceId } from "../run-search.js";
import { type Flags, usageError } from "./command.js";

export const SOURCES_FLAG: Flags = {
  sources: { short: "s", value: "LIST", help: "The sources to ask, comma-separated" },
};

/**
 * The sources in a comma-separated list, or nothing when it is empty. The tool would drop an unknown name, and a
 * slip in `--sources searxng` would then send the query to every default source.
 */
export function parseSources(list: string | undefined): SourceId[] | undefined {
  const names = [forgive(list, { items: { enum: [...SOURCE_IDS] } }) ?? []].flat();
  const unknown = names.find((name) => !isSourceId(name));
  if (unknown) throw usageError(`${unknown} is not a source. The sources are ${SOURCE_IDS.join(", ")}.`);
  return names.length > 0 ? [...new Set(names.filter(isSourceId))] : undefined;
}
