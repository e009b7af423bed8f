import { type JsonSchema, keywordsOf } from "./json-schema.js";

/** What a schema accepts, in words that finish "it must be …". */
export function describeValues(schema: JsonSchema): string {
  const keywords = keywordsOf(schema);
  if (keywords) return `one of: ${keywords.join(", ")}`;
  if (schema.anyOf) return schema.anyOf.map(describeValues).join(", or ");
  if (schema.items) {
    return `a list${schema.maxItems ? ` of at most ${schema.maxItems} items` : ""}, each ${describeValues(schema.items)}`;
  }
  if (schema.properties) return `an object {${Object.keys(schema.properties).join(", ")}}`;
  if (schema.type === "boolean") return "true or false";
  if (schema.type === "integer") {
    return `a whole number from ${schema.minimum ?? 0}${schema.maximum === undefined ? "" : ` to ${schema.maximum}`}`;
  }
  return schema.maxLength ? `text of 1 to ${schema.maxLength} characters` : "text";
}
