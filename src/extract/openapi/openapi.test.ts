import fc from "fast-check";
import { expect, test } from "vitest";
import { TIDES_API } from "../../../fixtures/pages/sites-built.js";
import { worded } from "../../notes/notes.js";
import type { Scope } from "../document.js";
import { extractDocument } from "../extract.js";
import { extractOpenApi } from "./markdown.js";

const URL = "https://api.example/tides.yaml";
const picked = async (text: string, url = URL, scope?: Scope) =>
  (
    await extractDocument(
      { url, mediaType: "text/plain", body: Buffer.from(text) },
      { extractor: "builtin", scope },
    )
  ).markdown;
const written = (document: object) =>
  extractOpenApi(JSON.stringify({ openapi: "3.1.0", paths: {}, ...document }), URL);

test("an operation's section has all that a call needs", async () => {
  const markdown = await picked(TIDES_API);
  expect(markdown).toContain("- `https://api.example/v1`");
  expect(markdown).toContain(`## GET /harbours/{id}/tides: List the tides of a harbour

\`listTides\` · tags: tides · authentication: \`key\`

**Parameters**

- \`id\` (in path, string, required): The harbour's code
- \`unit\` (in query, string, one of \`metres\` \`feet\`, default \`metres\`)

**Responses**

- \`200\` (array of Tide, \`application/json\`): The tides of one day
  - \`height\` (number, required): Above chart datum
  - \`next\` (Tide)
- \`404\`: No such harbour

## POST`);
});

test("Swagger 2 is read too, with YAML's merges, and a version that looks like a date", async () => {
  const markdown = await picked(`swagger: "2.0"
info: { title: Old, version: 2026-03-14 }
host: old.example
x-shared: &shared { in: body, required: true }
paths:
  /a:
    put:
      parameters: [{ <<: *shared, name: tide, schema: { properties: { height: { type: number } } } }]`);
  expect(markdown).toContain("Version 2026-03-14 · 1 operation\n\n## Servers\n\n- `https://old.example`");
  expect(markdown).toContain("- `tide` (in body, object, required)\n  - `height` (number)");
});

test("it stays as written for scope page, in a repository, in a tutorial, and when it is broken", async () => {
  expect(await picked(TIDES_API, URL, "page")).toContain("```yaml\nopenapi: 3.0.3");
  expect(await picked(TIDES_API, "https://raw.githubusercontent.com/a/b/main/api.yaml")).toMatch(/^```yaml/);
  expect(await picked(`# Tutorial\n\n${TIDES_API}`, "https://api.example/a.md")).toContain(
    "operationId: listTides",
  );
  expect(await picked(`${TIDES_API}\n  : [`)).toMatch(/^```yaml/);
});

test("a reference to another file is named, and said not to be followed", () => {
  const { markdown, notes } = written({
    paths: {
      "/a": { post: { requestBody: { content: { "text/csv": { schema: { $ref: "tide.yaml" } } } } } },
    },
  });
  expect(markdown).toContain("- Body (tide.yaml, `text/csv`)");
  expect(worded(notes).at(-1)).toContain("1 reference");
});

test("a large schema that many operations share is written once", () => {
  const properties = { height: { description: "Long. ".repeat(5000) } };
  const get = { responses: { 200: { schema: { $ref: "#/definitions/Tide" } } } };
  const paths = Object.fromEntries(Array.from({ length: 200 }, (_, index) => [`/${index}`, { get }]));
  const { markdown } = written({ paths, definitions: { Tide: { properties } } });
  expect(markdown.match(/`height`/g)).toHaveLength(1);
  expect(markdown.match(/`200` \(Tide\)/g)).toHaveLength(200);
});

test("aliases that multiply are refused", () => {
  const fields = Array.from({ length: 50 }, (_, index) => `f${index}: *a`).join(", ");
  const text = `openapi: 3.0.0\npaths: {}\ndefinitions:\n  A: &a { properties: { ${fields} } }`;
  expect(() => extractOpenApi(text, URL)).toThrow("repeats its parts too often");
});

test("a value of the wrong type, anywhere, is no bug", () => {
  const KEYS =
    "get post parameters responses 200 content schema $ref items properties allOf oneOf enum type name required security tags schemas servers flows";
  const { value } = fc.letrec((tie) => ({
    value: fc.oneof(
      { maxDepth: 7 },
      fc.constantFrom(null, true, 1, "", "#/paths", "#/%", "#/constructor"),
      fc.array(tie("value"), { maxLength: 2 }),
      fc.dictionary(fc.constantFrom(...KEYS.split(" ")), tie("value"), { maxKeys: 5 }),
    ),
  }));
  const property = fc.property(value, value, (one, other) => {
    const document = {
      paths: { "/a": { get: one }, "/b": other },
      definitions: { one, other },
      securityDefinitions: { one },
      servers: other,
      info: one,
    };
    expect(written(document).markdown).toContain("## GET /a");
  });
  fc.assert(property, { seed: 1, numRuns: 300 });
});
