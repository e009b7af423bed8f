import { readFileSync } from "node:fs";
import { basename } from "node:path";
import { type JsonSchema, keywordsOf, type ToolContract } from "../../src/contract/json-schema.js";
import { checkKeywords, narrowed } from "./keywords.js";

/** A schema with its references inlined. `typeName` remembers what was referred to. */
export type Schema = Omit<JsonSchema, "properties" | "items" | "anyOf"> & {
  typeName?: string;
  properties?: Record<string, Schema>;
  items?: Schema;
  anyOf?: Schema[];
};

type FileSchema = Schema & { $schema?: string; $ref?: string; $defs?: Record<string, FileSchema> };

export interface Tool extends Omit<ToolContract, "inputSchema" | "outputSchema"> {
  input: Schema;
  output: Schema;
}

export interface Spec {
  /** Every named type, each after the ones that it refers to. */
  types: Map<string, Schema>;
  tools: Tool[];
  settings: Schema;
  failures: Schema;
}

function mapValues<From, To>(record: Record<string, From>, change: (value: From) => To): Record<string, To> {
  return Object.fromEntries(Object.entries(record).map(([key, value]) => [key, change(value)]));
}

export function loadSpec(folder: URL): Spec {
  const types = new Map<string, Schema>();
  const readJson = <Shape>(file: URL): Shape => JSON.parse(readFileSync(file, "utf8"));

  function follow(reference: string, from: URL): Schema {
    const target = new URL(reference, from);
    const file = readJson<FileSchema>(target);
    const found = target.hash ? file.$defs?.[basename(target.hash)] : file;
    const typeName = target.hash ? basename(target.hash) : file.title;
    if (!found || !typeName) throw new Error(`${reference} leads to no named schema`);
    const { title: _title, ...schema } = inline(found, target);
    types.set(typeName, schema);
    return { ...schema, typeName };
  }

  function inline({ $schema: _dialect, $ref, ...schema }: FileSchema, file: URL): Schema {
    if ($ref) return narrowed(follow($ref, file), schema, basename(file.pathname));
    const { properties, items, anyOf } = schema;
    const inlined = {
      ...schema,
      ...(properties && { properties: mapValues(properties, (child) => inline(child, file)) }),
      ...(items && { items: inline(items, file) }),
      ...(anyOf && { anyOf: anyOf.map((child) => inline(child, file)) }),
    };
    checkKeywords(inlined, basename(file.pathname));
    return inlined;
  }

  const failures = follow("failures.json", folder);
  const settings = follow("settings.json", folder);
  follow("doctor.json", folder);
  const tools = Object.entries(
    readJson<Record<string, Omit<Tool, "name">>>(new URL("tools.json", folder)),
  ).map(([name, tool]) => ({
    name,
    ...tool,
    input: follow(`tools/${name}.input.json`, folder),
    output: follow(`tools/${name}.output.json`, folder),
  }));
  return { types, tools, settings, failures };
}

/** The schema as clients get it: self-contained, with a choice of keywords as a plain enum. */
export function portable({ typeName: _name, properties, items, anyOf, ...schema }: Schema): JsonSchema {
  const keywords = anyOf && keywordsOf({ anyOf });
  return {
    ...schema,
    ...(properties && { properties: mapValues(properties, portable) }),
    ...(items && { items: portable(items) }),
    ...(keywords ? { type: "string", enum: keywords } : anyOf && { anyOf: anyOf.map(portable) }),
  };
}
