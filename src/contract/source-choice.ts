// A choice of sources that is not understood must not pass for no choice: the query would go to the defaults.
import { Failure } from "./failure.js";
import { fieldNamed, forgive, isEmpty } from "./forgive.js";
import { SOURCE_IDS, TOOL_CONTRACTS } from "./generated/spec.js";
import type { SourceId } from "./generated/types.js";
import { isRecord } from "./json-schema.js";

const CHOICE_NAME = /s(?:our|or|oru)ce|srcs?$|engine|provider|backend|service|platform/i;
const MAX_DEPTH = 3;

export const isSourceId = (name: unknown): name is SourceId => SOURCE_IDS.includes(name as SourceId);

/** The names in a list or a string, in their usual spelling where they are sources. */
export const sourceNamesIn = (value: unknown): unknown[] =>
  [forgive(value, { items: { enum: [...SOURCE_IDS] } }) ?? []].flat();

/** `web` is passed over, as other tools use it for a kind of search, in `type: "web"`. */
const namesSource = (value: unknown): boolean =>
  sourceNamesIn(value).some((name) => isSourceId(name) && name !== "web");

function isChoice([name, value]: [string, unknown], depth = 1): boolean {
  // A number is a limit, as in `results_per_source`.
  if (
    isEmpty(value) ||
    (typeof value !== "boolean" && /^\d+$/.test(JSON.stringify(value).replaceAll('"', "")))
  )
    return false;
  if (
    CHOICE_NAME.test(name) ||
    namesSource(name.replace(/^(?:use|only|no)_|_only$/i, "")) ||
    namesSource(value)
  )
    return true;
  return (
    isRecord(value) && depth < MAX_DEPTH && Object.entries(value).some((entry) => isChoice(entry, depth + 1))
  );
}

export const unknownChoice = (problem: string): Failure =>
  new Failure("invalid_input", `${problem}, so nothing was sent. The sources are ${SOURCE_IDS.join(", ")}.`, {
    nextStep:
      "Name the ones to ask in the sources argument of search, or leave the choice out for the user's defaults.",
  });

/** Throws when an argument that the tool does not have looks like a choice of sources, as `engines` does. */
export function refuseStrayChoice(tool: "search" | "web_search", args: unknown): void {
  const [name] =
    Object.entries(isRecord(args) ? args : {}).find(
      (entry) => !fieldNamed(entry[0], TOOL_CONTRACTS[tool].inputSchema) && isChoice(entry),
    ) ?? [];
  if (name !== undefined)
    throw unknownChoice(
      `${tool} has no argument ${name.slice(0, 40).replace(/[^\w-]/g, "?")}, which looks like a choice of sources`,
    );
}
