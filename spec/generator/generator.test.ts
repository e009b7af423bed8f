import { cpSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { Ajv2020 } from "ajv/dist/2020.js";
import fc from "fast-check";
import { expect, onTestFinished, test } from "vitest";
import { TOOL_CONTRACTS } from "../../src/contract/generated/spec.js";
import * as zod from "../../src/contract/generated/zod.js";
import { loadSpec } from "./load.js";

function loadEdited(from, to) {
  const folder = mkdtempSync(join(tmpdir(), "delve-spec-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  cpSync(new URL("../", import.meta.url), folder, { recursive: true });
  const file = join(folder, "tools/search.input.json");
  writeFileSync(file, readFileSync(file, "utf8").replace(from, to));
  return loadSpec(pathToFileURL(`${folder}/`));
}

test("a keyword that the generator would ignore stops it", () => {
  expect(() => loadEdited('"maximum"', '"exclusiveMaximum"')).toThrow('does not know "exclusiveMaximum"');
});

test("a reference that leads nowhere stops it", () => {
  expect(() => loadEdited("$defs/Query", "$defs/Question")).toThrow("leads to no named schema");
});

const value = fc.oneof(
  fc.constantFrom("", "wal", "day", "arxiv", "x".repeat(2001), -1, 0, 1, 1.5, 5, 11, 500, 20_001, null, true),
  fc.array(fc.constantFrom("arxiv", "", "a.example", { url: "a.example" }, { offset: -1 }, 3), {
    maxLength: 6,
  }),
);

test.each([
  ["search", zod.searchInputSchema],
  ["delve_sources", zod.delveSourcesInputSchema],
  ["search_web", zod.searchWebInputSchema],
  ["web_search", zod.webSearchInputSchema],
  ["web_fetch", zod.webFetchInputSchema],
])("the generated zod schema of %s accepts what Ajv accepts", (name, schema) => {
  const { inputSchema } = TOOL_CONTRACTS[name];
  const validate = new Ajv2020().compile(inputSchema);
  const samples = fc.sample(
    fc.dictionary(fc.constantFrom(...Object.keys(inputSchema.properties)), value, { maxKeys: 2 }),
    {
      seed: 1,
      numRuns: 2000,
    },
  );
  const accepted = samples.filter((sample) => validate(sample));
  expect(accepted.length).toBeGreaterThan(10);
  expect(samples.filter((sample) => schema.safeParse(sample).success)).toEqual(accepted);
});
