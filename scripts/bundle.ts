// Makes the .mcpb file, which Claude Desktop installs with one click: `npm run bundle [FILE]`
import { cp, mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { packExtension } from "@anthropic-ai/mcpb";
import { bundleManifest } from "../spec/generator/bundle-manifest.js";
import { loadSpec } from "../spec/generator/load.js";
import { NAME, VERSION } from "../src/config/package.js";

const outputPath = resolve(process.argv[2] ?? `${NAME}-${VERSION}.mcpb`);
const folder = await mkdtemp(join(tmpdir(), "delve-bundle-"));
for (const part of ["dist", "package.json", "LICENSE"])
  await cp(part, join(folder, part), { recursive: true });
await writeFile(
  join(folder, "manifest.json"),
  bundleManifest(loadSpec(new URL("../spec/", import.meta.url))),
);
const isPacked = await packExtension({ extensionPath: folder, outputPath, silent: true });
await rm(folder, { recursive: true });
if (!isPacked) throw new Error("The bundle could not be packed.");
console.log(`Wrote ${outputPath}`);
