import { keywordsOf } from "../../src/contract/json-schema.js";
import { portable, type Schema, type Spec } from "./load.js";

const HEADER = "// Generated from spec/ by `npm run generate`. Do not edit.\n";
const json = JSON.stringify;
const comment = ({ description }: Schema): string => (description ? `/** ${description} */\n` : "");
const zodName = (typeName: string): string => `${typeName.charAt(0).toLowerCase()}${typeName.slice(1)}Schema`;

function typeOf(schema: Schema): string {
  if (schema.typeName) return schema.typeName;
  if (schema.anyOf) return schema.anyOf.map(typeOf).join(" | ");
  const keywords = keywordsOf(schema);
  if (keywords) return keywords.map((keyword) => json(keyword)).join(" | ");
  if (schema.items) return `Array<${typeOf(schema.items)}>`;
  if (schema.properties) {
    const fields = Object.entries(schema.properties).map(
      ([name, field]) =>
        `${comment(field)}${name}${schema.required?.includes(name) ? "" : "?"}: ${typeOf(field)};`,
    );
    return `{\n${fields.join("\n")}\n}`;
  }
  return primitiveOf(schema).replace("integer", "number");
}

function primitiveOf(schema: Schema): string {
  if (schema.type === "string" || schema.type === "integer" || schema.type === "boolean") return schema.type;
  throw new Error(`No type, items or properties in ${json(schema)}`);
}

export function zodOf(schema: Schema): string {
  if (schema.typeName) return zodName(schema.typeName);
  const keywords = keywordsOf(schema);
  if (keywords) return `z.enum(${json(keywords)})`;
  if (schema.anyOf) return `z.union([${schema.anyOf.map(zodOf).join(", ")}])`;
  if (schema.properties) {
    const fields = Object.entries(schema.properties).map(
      ([name, field]) => `${name}: ${zodOf(field)}${schema.required?.includes(name) ? "" : ".optional()"},`,
    );
    return `z.object({\n${fields.join("\n")}\n})`;
  }
  const min = schema.minimum ?? schema.minLength;
  const max = schema.maximum ?? schema.maxLength ?? schema.maxItems;
  const base = schema.items
    ? `z.array(${zodOf(schema.items)})`
    : `z.${schema.format === "uri" ? "url" : primitiveOf(schema).replace("integer", "int")}()`;
  return `${base}${min === undefined ? "" : `.min(${min})`}${max === undefined ? "" : `.max(${max})`}`;
}

/** Plain types, so that the library's declarations and the picker need no zod. */
export function typesFile({ types }: Spec): string {
  const declarations = [...types].map(
    ([name, schema]) => `${comment(schema)}export type ${name} = ${typeOf(schema)};\n`,
  );
  return [HEADER, ...declarations].join("\n");
}

export function zodFile({ types }: Spec): string {
  const declarations = [...types].map(
    ([name, schema]) => `export const ${zodName(name)}: z.ZodType<types.${name}> = ${zodOf(schema)};\n`,
  );
  return [
    `${HEADER}import * as z from "zod";\nimport type * as types from "./types.js";\n`,
    ...declarations,
  ].join("\n");
}

/** The spec as data: what `tools/list` serves, and what arguments and settings are read against. */
export function specFile({ types, tools, settings, failures }: Spec): string {
  const contracts = tools.map(({ input, output, ...tool }) => [
    tool.name,
    {
      ...tool,
      inputSchema: portable(input),
      outputSchema: output.type === "object" ? portable(output) : undefined,
    },
  ]);
  const nextSteps = (failures.anyOf ?? []).map((failure) => [failure.const, failure.description]);
  return `${HEADER}import type { JsonSchema, ToolContract } from "../json-schema.js";
import type { FailureCode, SourceId, ToolName } from "./types.js";

export const SOURCE_IDS: readonly SourceId[] = ${json(types.get("SourceId")?.enum)};

export const NEXT_STEPS: Record<FailureCode, string> = ${json(Object.fromEntries(nextSteps))};

export const TOOL_CONTRACTS: Record<ToolName, ToolContract> = ${json(Object.fromEntries(contracts))};

export const SETTINGS_CONTRACT: Record<string, JsonSchema> = ${json(portable(settings).properties)};
`;
}
