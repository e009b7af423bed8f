import { readdirSync, readFileSync } from "node:fs";
import { Ajv2020 } from "ajv/dist/2020.js";
import { expect } from "vitest";

const SPEC = new URL("../../spec/", import.meta.url);

/** Closes every object, so that a field which the spec does not define fails too. */
function closed(_key: string, value: unknown): unknown {
  const isObjectSchema =
    typeof value === "object" && value !== null && "properties" in value && "type" in value;
  return isObjectSchema ? { ...value, additionalProperties: false } : value;
}

// Ajv reads spec/ itself, and shares nothing with the generator or with zod.
const ajv = new Ajv2020({ allErrors: true, validateFormats: false });
const files = readdirSync(SPEC, { recursive: true, encoding: "utf8" });
for (const file of files.filter((name) => name.endsWith(".json") && name !== "tools.json")) {
  const url = new URL(file, SPEC);
  ajv.addSchema({ ...JSON.parse(readFileSync(url, "utf8"), closed), $id: url.href });
}

/** `specFile` is a path inside spec/, such as `tools/search.output.json`. */
export function expectValid(specFile: string, value: unknown): void {
  ajv.validate(new URL(specFile, SPEC).href, value);
  expect(ajv.errors ?? []).toEqual([]);
}
