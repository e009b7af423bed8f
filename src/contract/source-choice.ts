// A choice of sources that is not understood must not pass for no choice: the query would go to the defaults.
import { shownName } from "./arguments.js";
import { Failure } from "./failure.js";
import { decodeJson, fieldNamed, forgive, isEmpty } from "./forgive.js";
import { SOURCE_IDS, TOOL_CONTRACTS } from "./generated/spec.js";
import type { SourceId, ToolName } from "./generated/types.js";
import { isRecord } from "./json-schema.js";

/** As in `engines`, `search_provider`, `source_list`, and the usual slips for `sources`. */
const CHOICE_NAME =
  /(?:(?<!re)s[ouar]{2,4}[cs]e?|src|engine|provider|backend|service)s?(?: (?:list|name|id|filter|type)s?)?$/;
/** Sources whose names are ordinary words in other tools' arguments, as in `type: "web"`. */
const AMBIGUOUS = ["web", "x", "parallel"];
const MAX_DEPTH = 3;

export const isSourceId = (name: unknown): name is SourceId => SOURCE_IDS.includes(name as SourceId);

/** The names in a list or a string, in their usual spelling where they are sources. */
export const sourceNamesIn = (value: unknown): unknown[] =>
  [forgive(value, { items: { enum: [...SOURCE_IDS] } }) ?? []].flat();

function namesOnlySources(value: unknown): boolean {
  const names = sourceNamesIn(value);
  return names.every(isSourceId) && names.some((name) => !AMBIGUOUS.includes(name));
}

/** With `byValue`, any argument that holds only sources' names counts, as `via: "reddit"` does. */
function isChoice(name: string, given: unknown, byValue: boolean, depth = 1): boolean {
  const value = decodeJson(given);
  if (isEmpty(value)) return false;
  const words = name.replace(/(?<=[a-z])(?=[A-Z])|[_-]/g, " ").toLowerCase();
  // A switch chooses only if it is named after a source, as `exclude_reddit` is, and a number is a limit.
  const text = typeof value === "object" ? "" : String(value);
  if (/^(?:true|false)$/i.test(text)) return [name, ...words.split(" ")].some(namesOnlySources);
  if (/^\d+$/.test(text)) return false;
  if (CHOICE_NAME.test(words) || (byValue && namesOnlySources(value))) return true;
  const inner = depth < MAX_DEPTH ? [value].flat().filter(isRecord).flatMap(Object.entries) : [];
  return inner.some(([name, value]) => isChoice(name, value, byValue, depth + 1));
}

export const unknownChoice = (problem: string): Failure =>
  new Failure("invalid_input", `${problem}, so nothing was sent. The sources are ${SOURCE_IDS.join(", ")}.`, {
    nextStep:
      "Name the ones to ask in the sources argument of search, or leave the choice out for the user's defaults.",
  });

/** Throws when an argument that the tool does not have looks like a choice of sources, as `engines` does. */
export function refuseStrayChoice(tool: ToolName, args: unknown): void {
  const entries = Object.entries(isRecord(args) ? args : {});
  const fieldOf = (name: string): string | undefined => fieldNamed(name, TOOL_CONTRACTS[tool].inputSchema);
  const hasSources = entries.some(([name, value]) => fieldOf(name) === "sources" && !isEmpty(value));
  const [name] = entries.find(([name, value]) => !fieldOf(name) && isChoice(name, value, !hasSources)) ?? [];
  if (name !== undefined)
    throw unknownChoice(`${tool} has no argument ${shownName(name)}, which looks like a choice of sources`);
}
