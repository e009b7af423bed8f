import { readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import manifest from "../../../package.json" with { type: "json" };
import { loadSpec, portable } from "../../../spec/generator/load.js";
import type { JsonSchema } from "../../../src/contract/json-schema.js";
import { connect, type Env, ROOT, runCli } from "../../support/server.js";

const COMMANDS = ["search", "read", "sources", "doctor", "serve"];

/** One line for each thing in a schema that a program can rely on. `presence` is the word for a required field. */
export function schemaFacts(path: string, schema: JsonSchema, presence: "required" | "present"): string[] {
  const { type, properties = {}, required = [], items, anyOf = [] } = schema;
  const values = schema.enum ?? (schema.const === undefined ? [] : [schema.const]);
  return [
    ...(type ? [`${path} is ${type}`] : []),
    ...values.map((value) => `${path} takes ${value}`),
    ...required.map((name) => `${path}.${name} is ${presence}`),
    ...Object.entries(properties).flatMap(([name, field]) => schemaFacts(`${path}.${name}`, field, presence)),
    ...(items ? schemaFacts(`${path}[]`, items, presence) : []),
    ...anyOf.flatMap((choice) => schemaFacts(path, choice, presence)),
  ];
}

async function toolFacts(env: Env): Promise<string[]> {
  const client = await connect({ ...env, SEARCH_TOOLS: "all" });
  const { tools } = await client.listTools();
  const { resources } = await client.listResources().finally(() => client.close());
  return [
    ...tools.flatMap(({ name, inputSchema, outputSchema = {} }) => [
      ...schemaFacts(`argument ${name}`, inputSchema, "required"),
      ...schemaFacts(`result ${name}`, outputSchema, "present"),
    ]),
    ...resources.map(({ uri }) => `resource ${uri}`),
  ];
}

/** What is in the spec but not in `tools/list`. */
function specFacts(): string[] {
  const { settings, types, tools } = loadSpec(pathToFileURL(join(ROOT, "spec/")));
  const lists = tools.filter(({ output }) => output.type !== "object");
  return [
    ...schemaFacts("setting ", portable(settings), "required").map((fact) => fact.replace(" .", " ")),
    ...schemaFacts("result doctor", portable(types.get("DoctorReport") ?? {}), "present"),
    ...lists.flatMap(({ name, output }) => schemaFacts(`result ${name}`, portable(output), "present")),
  ];
}

async function flagFacts(command: string, env: Env): Promise<string[]> {
  const { stdout } = await runCli([command, "--help"], env);
  if (!stdout.startsWith(`Usage: delve-search ${command}`)) return [];
  return [...stdout.matchAll(/^ {2}(?:(-\w), )?(--[\w-]+) ([A-Z]+\b)?/gm)].flatMap(([, short, long, value]) =>
    [short, long].flatMap((flag) => (flag ? `flag ${command} ${flag}${value ? " VALUE" : ""}` : [])),
  );
}

async function exportFacts(): Promise<string[]> {
  const built = (file: string) => import(pathToFileURL(join(ROOT, "dist", file)).href);
  const library = await built("index.js");
  const declarations = readFileSync(join(ROOT, "dist/types/index.d.ts"), "utf8");
  const declared = [...declarations.matchAll(/export (?:type )?\{([^}]*)\}/g)].flatMap(
    ([, names]) => names.match(/\w+(?=\s*(?:,|$))/g) ?? [],
  );
  return [
    ...Object.keys(manifest.bin).map((name) => `program ${name}`),
    ...Object.keys(manifest.exports).map((path) => `entry ${path}`),
    ...Object.keys(library).map((name) => `export ${name}`),
    ...declared.map((name) => `declaration ${name}`),
    ...Object.keys(library.createClient({})).map((name) => `client ${name}`),
    ...Object.keys(new library.Failure("blocked", "")).map((name) => `failure ${name}`),
    ...Object.keys(await built("dsh.js")).map((name) => `plugin ${name}`),
  ];
}

/** The public interface of the built package, as sorted lines. */
export async function interfaceFacts(env: Env): Promise<string[]> {
  const groups = await Promise.all([
    toolFacts(env),
    specFacts(),
    exportFacts(),
    ...COMMANDS.map((command) => flagFacts(command, env)),
  ]);
  return [...new Set(groups.flat())].sort();
}

/** What a program written against `released` could no longer do. */
export function breaks(released: string[], current: string[]): string[] {
  const isDemand = (fact: string) => fact.endsWith(" is required");
  const wasThere = (fact: string) => released.includes(`${fact.replace(/\.\w+ is required$/, "")} is object`);
  return [
    ...released.filter((fact) => !isDemand(fact) && !current.includes(fact)).map((fact) => `lost: ${fact}`),
    // A new object may require what it likes, since no older program sends it.
    ...current
      .filter((fact) => isDemand(fact) && !released.includes(fact))
      .filter((fact) => wasThere(fact) || fact.startsWith("setting"))
      .map((fact) => `new: ${fact}`),
  ];
}
