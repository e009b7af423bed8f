/** The part of JSON Schema that spec/ uses. The generator refuses any other keyword. */
export type JsonSchema = {
  type?: "object" | "array" | "string" | "integer" | "boolean";
  title?: string;
  description?: string;
  properties?: Record<string, JsonSchema>;
  required?: string[];
  items?: JsonSchema;
  anyOf?: JsonSchema[];
  enum?: string[];
  const?: string;
  default?: string | number | boolean | string[];
  minimum?: number;
  maximum?: number;
  minLength?: number;
  maxLength?: number;
  maxItems?: number;
  format?: "uri";
  /** Marks a secret. */
  writeOnly?: boolean;
};

/** The keywords that a schema accepts, when it accepts nothing else. */
export function keywordsOf(schema: JsonSchema): string[] | undefined {
  if (schema.const !== undefined) return [schema.const];
  if (!schema.anyOf) return schema.enum;
  const choices = schema.anyOf.map(keywordsOf);
  return choices.every((choice) => choice !== undefined) ? choices.flat() : undefined;
}

export function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/** A tool as spec/ defines it, with every reference inlined. */
export interface ToolContract {
  name: string;
  title: string;
  description: string;
  annotations: Record<string, boolean>;
  inputSchema: JsonSchema & { type: "object" };
  /** Absent when the tool has no structured content. */
  outputSchema?: JsonSchema & { type: "object" };
}
