import type { ZodType } from "zod";
import { describeValues } from "./describe.js";
import { Failure } from "./failure.js";
import { TOOL_CONTRACTS } from "./generated/spec.js";
import type { ToolName } from "./generated/types.js";
import { isRecord, type JsonSchema, keywordsOf } from "./json-schema.js";

/** Models often send a list or an object as a string of JSON. */
function decodeJson(value: unknown): unknown {
  if (typeof value !== "string" || !/^\s*[[{]/.test(value)) return value;
  try {
    return JSON.parse(value);
  } catch {
    return value;
  }
}

function forgiveList(value: unknown, items: JsonSchema): unknown[] {
  const decoded = decodeJson(value);
  // A keyword holds no comma or bracket, so "a, b" and Python's "['a', 'b']" can only be lists.
  const isKeywordList = typeof decoded === "string" && keywordsOf(items);
  const list = isKeywordList ? decoded.split(/[,;[\]'"]/) : Array.isArray(decoded) ? decoded : [decoded];
  // An empty pick keeps its place, so that pages line up with picks.
  return list.flatMap((item) => forgive(item, items) ?? (items.anyOf ? "" : []));
}

/** Brings a value as close to its schema as its meaning allows. What is still wrong is left for zod to find. */
export function forgive(given: unknown, schema: JsonSchema): unknown {
  const value = typeof given === "string" ? given.trim() : given;
  if (value === undefined || value === null || value === "") return schema.default;
  if (schema.items) return forgiveList(value, schema.items);
  if (schema.anyOf) {
    const type = isRecord(decodeJson(value)) ? "object" : "string";
    return forgive(value, schema.anyOf.find((choice) => choice.type === type) ?? {});
  }
  if (schema.properties) {
    const fields = decodeJson(value);
    if (!isRecord(fields)) return value;
    const entries = Object.entries(schema.properties).map(([name, field]) => [
      name,
      forgive(fields[name], field),
    ]);
    return Object.fromEntries(entries.filter(([, field]) => field !== undefined));
  }
  if (schema.type === "integer") {
    const number = typeof value === "string" ? Number(value) : value;
    if (typeof number !== "number" || Number.isNaN(number)) return value;
    const { minimum = 0, maximum = Number.MAX_SAFE_INTEGER } = schema;
    return Math.min(Math.max(Math.trunc(number), minimum), maximum);
  }
  if (schema.enum && typeof value === "string") return value.toLowerCase().replace(/[\s_-]/g, "");
  return schema.type === "string" && typeof value === "number" ? String(value) : value;
}

/** The innermost schema along a path of field names and list places, and the name of that place. */
function locate(schema: JsonSchema, [step, ...rest]: PropertyKey[], name = ""): [string, JsonSchema] {
  const inner = typeof step === "number" ? schema.items : schema.properties?.[String(step)];
  if (!inner) return [name, schema];
  return locate(
    inner,
    rest,
    typeof step === "number" ? `${name}[${step}]` : `${name && `${name}.`}${String(step)}`,
  );
}

/** Throws an `invalid_input` Failure that names each field at fault and what it accepts. */
export function parseArguments<Input>(tool: ToolName, zod: ZodType<Input>, args: unknown): Input {
  const { inputSchema } = TOOL_CONTRACTS[tool];
  const parsed = zod.safeParse(forgive(args ?? {}, inputSchema));
  if (parsed.success) return parsed.data;
  const problems = parsed.error.issues.slice(0, 5).map((issue) => {
    const [name, schema] = locate(inputSchema, issue.path);
    return `${name || "The arguments"} must be ${describeValues(schema)}.`;
  });
  throw new Failure("invalid_input", problems.join(" "));
}
