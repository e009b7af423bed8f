import { parseArguments, unknownArgumentNotes } from "./contract/arguments.js";
import type { Call, ResultLimit } from "./contract/call.js";
import { Failure } from "./contract/failure.js";
import { fieldNamed, isAbsent } from "./contract/forgive.js";
import { TOOL_CONTRACTS } from "./contract/generated/spec.js";
import type { DelveSourcesInput, DelveSourcesOutput } from "./contract/generated/types.js";
import { delveSourcesInputSchema } from "./contract/generated/zod.js";
import { isRecord } from "./contract/json-schema.js";
import type { Core } from "./core.js";

/** These belong to a pick, but other tools take them beside the URL. Ignored, they would give the same part for ever. */
const PICK_FIELDS = ["offset", "next_offset", "section"];
/** The other way round: one value holds for all picks. */
const CALL_FIELDS = ["max_chars", "scope", "link_urls"];

const parse = (args: unknown): DelveSourcesInput =>
  parseArguments("delve_sources", delveSourcesInputSchema, args);

/** A read from unchecked arguments, and notes on those that were not used. */
export function parseRead(args: unknown): { input: DelveSourcesInput; notes: string[] } {
  const given = isRecord(args) ? args : {};
  const entries = Object.entries(given);
  const forEachPick = entries.filter(([name, value]) => PICK_FIELDS.includes(name) && !isAbsent(value));
  const rest = Object.fromEntries(entries.filter(([name]) => !PICK_FIELDS.includes(name)));
  const input = parse(rest);
  if (input.picks.length === 0) {
    throw new Failure("invalid_input", "picks must hold at least one URL or result.");
  }

  const picks = input.picks.map((pick) => ({
    ...Object.fromEntries(forEachPick),
    ...(typeof pick === "string" ? { url: pick } : pick),
  }));
  const misplaced = CALL_FIELDS.filter((name) =>
    [given.picks].flat().some((pick) => isRecord(pick) && !isAbsent(pick[name])),
  );
  return {
    input: parse({ ...input, picks }),
    notes: [
      ...unknownArgumentNotes("delve_sources", rest),
      ...misplaced.map((name) => `A pick's ${name} was ignored. Give ${name} beside picks.`),
    ],
  };
}

const givesMaxChars = (args: unknown): boolean =>
  Object.entries(isRecord(args) ? args : {}).some(
    ([name, value]) =>
      !isAbsent(value) && fieldNamed(name, TOOL_CONTRACTS.delve_sources.inputSchema) === "max_chars",
  );

/** `limitFor` is told whether the call gave `max_chars` itself, and the notes that need room too. */
export async function runRead(
  core: Core,
  args: unknown,
  call: Call,
  limitFor?: (givesMaxChars: boolean, notes: string[]) => ResultLimit | undefined,
): Promise<DelveSourcesOutput> {
  const { input, notes: unused } = parseRead(args);
  const output = await (await core.reader()).read(input, call, {
    limit: limitFor?.(givesMaxChars(args), unused),
  });
  const notes = [...unused, ...(output.notes ?? [])];
  return notes.length > 0 ? { ...output, notes } : output;
}
