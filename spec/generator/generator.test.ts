import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { cp } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { Ajv2020 } from "ajv/dist/2020.js";
import fc from "fast-check";
import { afterAll, expect, test } from "vitest";
import * as z from "zod";
import { readSettings } from "../../src/config/settings.js";
import { TOOL_CONTRACTS } from "../../src/contract/generated/spec.js";
import * as zod from "../../src/contract/generated/zod.js";
import { zodOf } from "./code.js";
import { loadSpec, portable } from "./load.js";

const folder = mkdtempSync(join(tmpdir(), "delve-spec-"));
afterAll(() => rmSync(folder, { recursive: true }));
await cp(new URL("../", import.meta.url), folder, { recursive: true });
const file = join(folder, "tools/search.input.json");
const original = readFileSync(file, "utf8");

function loadEdited(from, to) {
  writeFileSync(file, original.replace(from, to));
  return loadSpec(pathToFileURL(`${folder}/`));
}

test("a keyword that the generator would ignore stops it", () => {
  expect(() => loadEdited('"maximum"', '"exclusiveMaximum"')).toThrow('does not know "exclusiveMaximum"');
});

test("a reference that leads nowhere stops it", () => {
  expect(() => loadEdited("$defs/Query", "$defs/Question")).toThrow("leads to no named schema");
});

const QUERY = { $ref: "../types.json#/$defs/Query" };
const SOURCE = { $ref: "../types.json#/$defs/SourceId" };

const loadField = (field) =>
  loadEdited('"properties": {', `"properties": { "added": ${JSON.stringify(field)},`).types.get("SearchInput")
    .properties.added;

test.each([
  [{ ...QUERY, maxLength: 3 }, ["abc"], ["abcd", ""]],
  [{ ...QUERY, minLength: 3 }, ["abc"], ["ab", "x".repeat(2001)]],
  [{ ...QUERY, minLength: 0, maxLength: 9000 }, ["a"], ["", "x".repeat(2001)]],
  [{ ...SOURCE, enum: ["arxiv", "altavista"] }, ["arxiv"], ["reddit", "altavista"]],
])("both a reference and the constraints beside it hold: %j", (field, good, bad) => {
  const schema = loadField(field);
  const generated = new Function("z", `return ${zodOf(schema)}`)(z);
  const served = new Ajv2020().compile(portable(schema));
  expect([...good, ...bad].filter((one) => generated.safeParse(one).success)).toEqual(good);
  expect([...good, ...bad].filter((one) => served(one))).toEqual(good);
});

test("a description beside a reference keeps the type's name", () => {
  expect(loadField({ ...SOURCE, description: "Which." })).toMatchObject({
    typeName: "SourceId",
    description: "Which.",
  });
});

test.each([
  [{ ...QUERY, pattern: "a" }, '"pattern"'],
  [{ ...QUERY, maximum: 3 }, '"maximum"'],
  [{ ...QUERY, type: "integer" }, '"type" stands both'],
  [{ ...SOURCE, maxLength: 3 }, '"maxLength"'],
  [{ anyOf: [QUERY, { type: "integer" }], maxLength: 3 }, '"maxLength"'],
  [{ anyOf: [QUERY, { type: "integer" }], type: "string" }, '"type"'],
  [{ type: "integer", format: "uri" }, '"format"'],
  [{ type: "string", format: "email" }, 'the format "email"'],
])("a constraint that would not be enforced stops it: %j", (field, words) => {
  expect(() => loadField(field)).toThrow(words);
});

test("the format uri is enforced, and a setting that breaks it is told what a URL looks like", () => {
  expect(zod.settingsSchema.safeParse({ SEARXNG_SERVER_URL: "http://[::1]:8888/a" }).success).toBe(true);
  expect(() => readSettings({ SEARXNG_SERVER_URL: "searx.example" })).toThrow(
    "SEARXNG_SERVER_URL must be a URL that starts with http:// or https://",
  );
});

test("proxies and Nitter instances need no scheme", () => {
  const bare = { SEARCH_PROXY_URL: "10.0.0.1:3128", HTTPS_PROXY: "[::1]:3128", ALL_PROXY: "proxy.example" };
  expect(readSettings({ ...bare, X_NITTER_INSTANCE: "nitter.example" })).toMatchObject({
    ...bare,
    X_NITTER_INSTANCE: ["nitter.example"],
  });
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
      numRuns: 6000,
    },
  );
  const accepted = samples.filter((sample) => validate(sample));
  expect(accepted.length).toBeGreaterThan(10);
  expect(samples.filter((sample) => schema.safeParse(sample).success)).toEqual(accepted);
});
