import { oneLine } from "../../text/clean.js";
import { codeSpan } from "../html/markdown/escape.js";
import { literal } from "../markup.js";
import { type Api, isNode, type Node, nodeOf } from "./api.js";

/** Of objects that have no name, and so are written where they are used. */
const MAX_DEPTH = 6;
const CONSTRAINTS = "default example minimum maximum minLength maxLength minItems maxItems pattern".split(
  " ",
);
const MARKS = {
  deprecated: "deprecated",
  nullable: "may be null",
  readOnly: "read-only",
  writeOnly: "write-only",
};

export const code = (text: string): string => codeSpan(oneLine(text) || '""');

const choicesOf = (api: Api, { oneOf, anyOf }: Node): unknown[] => api.list(oneOf ?? anyOf);

/** A few words, such as "array of Tide". A schema that has a name is called by it. */
export function typeOf(api: Api, value: unknown, depth = 0): string {
  const schema = nodeOf(value);
  if (typeof schema.$ref === "string") {
    api.resolve(schema);
    return literal(api.text(schema.$ref).split("/").at(-1) ?? "");
  }
  if (depth > MAX_DEPTH) return "…";
  const inner = (each: unknown): string => typeOf(api, each, depth + 1);
  const joined = (parts: string[], word: string): string =>
    [...new Set(parts)].filter(Boolean).join(` ${word} `);
  const combined =
    joined(choicesOf(api, schema).map(inner), "or") || joined(api.list(schema.allOf).map(inner), "and");
  if (combined) return combined;
  if (schema.items) return `array of ${inner(schema.items) || "anything"}`;
  if (isNode(schema.additionalProperties) && !schema.properties)
    return `map of ${inner(schema.additionalProperties) || "anything"}`;
  const type =
    api.text(schema.type) ||
    joined(api.list(schema.type).map(api.text), "or") ||
    (schema.properties ? "object" : "");
  const format = api.text(schema.format);
  return literal(format ? `${type} as ${format}` : type);
}

/** Its type, and what else it says of a value. */
export function factsOf(api: Api, value: unknown): string[] {
  const schema = nodeOf(value);
  const allowed = "const" in schema ? [schema.const] : api.list(schema.enum ?? nodeOf(schema.items).enum);
  return [
    typeOf(api, schema),
    allowed.length > 0
      ? `one of ${allowed.map((each) => code(each === null ? "null" : api.text(each))).join(" ")}`
      : "",
    ...CONSTRAINTS.map((name) => api.text(schema[name]) && `${name} ${code(api.text(schema[name]))}`),
    ...Object.entries(MARKS).map(([name, words]) => (schema[name] === true ? words : "")),
  ].filter(Boolean);
}

/** One item of a list. A description is Markdown, and may have several lines. */
export function item(name: string, facts: string[], description: string, inside: string[] = []): string {
  const head = [name, facts.length > 0 && `(${facts.join(", ")})`].filter(Boolean).join(" ");
  return `- ${[description ? `${head}: ${description}` : head, ...inside].join("\n").replace(/\n(?=.)/g, "\n  ")}`;
}

/** A list item for each field. With `follows`, those of a named schema are listed too, but never of one inside a field. */
export function fieldsOf(api: Api, value: unknown, follows: boolean, depth = 0): string[] {
  if (!isNode(value) || depth > MAX_DEPTH) return [];
  const schema = follows ? api.resolve(value) : value;
  const required = new Set(api.list(schema.required));
  const own = api.entries(schema.properties).map(([name, field]) => {
    const facts = [...factsOf(api, field), ...(required.has(name) ? ["required"] : [])];
    return item(
      code(name),
      facts,
      api.text(nodeOf(field).description),
      fieldsOf(api, field, false, depth + 1),
    );
  });
  const choices = choicesOf(api, schema).flatMap((choice, index) => {
    const fields = fieldsOf(api, choice, false, depth + 1);
    return fields.length > 0
      ? item(`Choice ${index + 1}`, [], api.text(nodeOf(choice).description), fields)
      : [];
  });
  const parts = [...api.list(schema.allOf), schema.items, schema.additionalProperties];
  return [...parts.flatMap((part) => fieldsOf(api, part, follows, depth + 1)), ...own, ...choices];
}
