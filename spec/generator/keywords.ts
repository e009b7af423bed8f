import { keywordsOf } from "../../src/contract/json-schema.js";
import type { Schema } from "./load.js";

/** These forbid nothing, so they may stand anywhere. */
const ANNOTATIONS = ["title", "description", "default", "writeOnly"];

/** The keywords that the generated code enforces, for each shape of schema. */
const ENFORCED = {
  anyOf: ["anyOf"],
  const: ["const"],
  enum: ["enum"],
  object: ["properties", "required"],
  array: ["items", "maxItems"],
  string: ["minLength", "maxLength", "format"],
  integer: ["minimum", "maximum"],
  boolean: [],
};

const TIGHTER = {
  minimum: Math.max,
  minLength: Math.max,
  maximum: Math.min,
  maxLength: Math.min,
  maxItems: Math.min,
};

/** A keyword that is silently ignored would make zod accept what the spec forbids. */
export function checkKeywords(schema: Schema, file: string): void {
  const choice = (["anyOf", "const", "enum"] as const).find((keyword) => keyword in schema);
  const shape = choice ?? schema.type;
  const isTyped = !choice || (schema.type === "string" && keywordsOf(schema) !== undefined);
  const known = [...ANNOTATIONS, ...((shape && ENFORCED[shape]) ?? []), ...(isTyped ? ["type"] : [])];
  const unknown = Object.keys(schema).find((key) => !known.includes(key));
  if (unknown) throw new Error(`${file}: the generator does not know "${unknown}" in a schema of ${shape}`);
  if (schema.format && schema.format !== "uri") {
    throw new Error(`${file}: the generator does not know the format "${schema.format}"`);
  }
}

/** Both a `$ref` and the keywords beside it apply. A constraint makes a new type, which loses the name. */
export function narrowed(named: Schema, beside: Schema, file: string): Schema {
  const constraints = Object.keys(beside).filter((key) => !ANNOTATIONS.includes(key));
  if (constraints.length === 0) return { ...named, ...beside };
  const { typeName: _name, ...schema } = { ...named, ...beside };
  for (const key of constraints) {
    if (key in TIGHTER) {
      const bound = key as keyof typeof TIGHTER;
      schema[bound] = TIGHTER[bound](...[named[bound], beside[bound]].filter((one) => one !== undefined));
    } else if (key === "enum") {
      schema.enum = beside.enum?.filter((keyword) => named.enum?.includes(keyword) ?? true);
    } else if (key in named) {
      throw new Error(`${file}: "${key}" stands both beside a $ref and in what it refers to`);
    }
  }
  checkKeywords(schema, file);
  return schema;
}
