import { SOURCE_IDS } from "../contract/generated/spec.js";
import type { Recipient, SourceId } from "../contract/generated/types.js";
import { isSourceId, sourceNamesIn } from "../contract/source-choice.js";
import { type Command, EXIT, type Flags, JSON_FLAG, usageError } from "./command.js";
import { type Line, print, printJson } from "./terminal.js";

export const SOURCES_FLAG: Flags = {
  sources: { short: "s", value: "LIST", help: "The sources to ask, comma-separated" },
};

/** The sources in a comma-separated list, or nothing when it is empty. Unlike the tool, it refuses any unknown name. */
export function parseSources(list: string | undefined): SourceId[] | undefined {
  const names = sourceNamesIn(list);
  const unknown = names.find((name) => !isSourceId(name));
  if (unknown) throw usageError(`${unknown} is not a source. The sources are ${SOURCE_IDS.join(", ")}.`);
  return names.length > 0 ? [...new Set(names.filter(isSourceId))] : undefined;
}

export function recipientLines(recipients: Recipient[]): Line[] {
  const rows = recipients.map(
    ({ source, hosts, when, keeps_queries }): Line => [
      `  ${source.padEnd(15)}${hosts.join(", ")}`,
      when === "fallback" ? ", only when another gives no answer" : "",
      ["yellow", keeps_queries ? " (keeps queries, or may)" : ""],
    ],
  );
  return [`A search that names no sources goes to${rows.length > 0 ? ":" : " no one."}`, ...rows];
}

export const sourcesCommand: Command = {
  usage: "delve-search sources [options]",
  summary: "Print who would hear a search that names no sources, with these settings. Nothing is sent.",
  flags: JSON_FLAG,
  examples: ["delve-search sources", "delve-search sources --env-file .env --json"],
  async run({ core, words, flags }): Promise<number> {
    if (words.length > 0) throw usageError("sources takes no words.");
    const recipients = (await core.searcher()).recipients();
    const others = SOURCE_IDS.filter((id) => !recipients.some(({ source }) => source === id));
    if (flags.json) printJson({ recipients });
    else
      print(...recipientLines(recipients), "", `Other sources that a search can name: ${others.join(", ")}.`);
    return EXIT.ok;
  },
};
