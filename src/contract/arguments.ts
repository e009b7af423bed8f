import type { core, ZodType } from "zod";
import { describeValues } from "./describe.js";
import { Failure } from "./failure.js";
import { fieldNamed, forgive, isAbsent } from "./forgive.js";
import { TOOL_CONTRACTS } from "./generated/spec.js";
import type { ToolName } from "./generated/types.js";
import { isRecord, type JsonSchema } from "./json-schema.js";

/** How many faults, or unknown names, one message lists. */
const MAX_LISTED = 5;

/** An unknown argument's name, made safe to quote. */
export const shownName = (name: string): string => name.slice(0, 40).replace(/[^\w-]/g, "?");

/** The innermost schema along a path of field names and list places, and the name of that place. */
function locate(schema: JsonSchema, [step, ...rest]: PropertyKey[], name = ""): [string, JsonSchema] {
  const fields = [schema, ...(schema.anyOf ?? [])].find((choice) => choice.properties)?.properties;
  const inner = typeof step === "number" ? schema.items : fields?.[String(step)];
  if (!inner) return [name, schema];
  return locate(
    inner,
    rest,
    typeof step === "number" ? `${name}[${step}]` : `${name && `${name}.`}${String(step)}`,
  );
}

/** Of the kinds that a value may have, the one whose fault lies inside it is the one that was meant. */
function pathOf(issue: core.$ZodIssue): PropertyKey[] {
  const inner = issue.code === "invalid_union" && issue.errors.flat().find(({ path }) => path.length > 0);
  return inner ? [...issue.path, ...pathOf(inner)] : issue.path;
}

/**
 * A note that names the arguments which the tool does not have, or none. Without it, a model that sends `limit` or
 * `site` takes the result for a filtered one.
 */
export function unknownArgumentNotes(tool: ToolName, args: unknown): string[] {
  const { inputSchema } = TOOL_CONTRACTS[tool];
  const unknown = Object.entries(isRecord(args) ? args : {})
    .filter(([name, value]) => !isAbsent(value) && !fieldNamed(name, inputSchema))
    .slice(0, MAX_LISTED)
    .map(([name]) => shownName(name));
  if (unknown.length === 0) return [];
  const known = Object.keys(inputSchema.properties ?? {});
  return [`Ignored, as ${tool} takes only ${known.join(", ")}: ${unknown.join(", ")}.`];
}

/** Throws an `invalid_input` Failure that names each field at fault and what it accepts. */
export function parseArguments<Input>(tool: ToolName, zod: ZodType<Input>, args: unknown): Input {
  const { inputSchema } = TOOL_CONTRACTS[tool];
  const parsed = zod.safeParse(forgive(args ?? {}, inputSchema));
  if (parsed.success) return parsed.data;
  const problems = parsed.error.issues.slice(0, MAX_LISTED).map((issue) => {
    const [name, schema] = locate(inputSchema, pathOf(issue));
    return `${name || "The arguments"} must be ${describeValues(schema)}.`;
  });
  throw new Failure("invalid_input", [...problems, ...unknownArgumentNotes(tool, args)].join(" "));
}
