// Writes everything that is derived from spec/. With --check it writes nothing, and fails if a file is stale.
import { execFileSync } from "node:child_process";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { specFile, typesFile, zodFile } from "./code.js";
import { loadSpec } from "./load.js";
import { registryEntry } from "./registry-entry.js";
import { docSections, envExample, fillSections } from "./tables.js";

const biome = createRequire(import.meta.url).resolve("@biomejs/biome/bin/biome");
const read = (path: string): string => (existsSync(path) ? readFileSync(path, "utf8") : "");

function formatted(path: string, input: string): [string, string] {
  const args = [biome, "check", "--write", `--stdin-file-path=${path}`];
  return [path, execFileSync(process.execPath, args, { input, encoding: "utf8" })];
}

const spec = loadSpec(new URL("../", import.meta.url));
const files = new Map([
  formatted("src/contract/generated/types.ts", typesFile(spec)),
  formatted("src/contract/generated/zod.ts", zodFile(spec)),
  formatted("src/contract/generated/spec.ts", specFile(spec)),
  formatted("server.json", registryEntry(spec)),
  [".env.example", envExample(spec)],
]);
for (const [path, sections] of Object.entries(docSections(spec))) {
  files.set(path, fillSections(read(path), sections));
}

for (const [path, content] of files) {
  if (content === read(path)) continue;
  if (process.argv.includes("--check")) {
    console.error(`${path} is stale. Run \`npm run generate\`.`);
    process.exitCode = 1;
  } else {
    writeFileSync(path, content);
    console.log(`Wrote ${path}`);
  }
}
