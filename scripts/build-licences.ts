// Gathers the licence of every package that has code or data in dist/.
import { readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Metafile } from "esbuild";

const METAFILE = "dist/metafile-esm.json";
/** The bundler cannot see these: unpdf holds pdf.js, the MCP SDK holds content-type, and the CMaps are copied. */
const ALSO_SHIPPED = [
  "node_modules/pdfjs-dist/",
  "node_modules/pdfjs-dist/cmaps/",
  "node_modules/content-type/",
];

const readJson = <Value>(path: string): Value => JSON.parse(readFileSync(path, "utf8"));

function notice(folder: string): string {
  const names = readdirSync(folder).filter((name) => /^(licen[cs]e|notice|copying)/i.test(name));
  const texts = names.map((name) => readFileSync(join(folder, name), "utf8").trim());
  if (texts.length === 0) {
    const { license, author } = readJson<{ license?: string; author?: string | { name: string } }>(
      join(folder, "package.json"),
    );
    if (!license) throw new Error(`${folder} states no licence.`);
    texts.push(
      `Licence: ${license}. Author: ${typeof author === "object" ? author.name : (author ?? "not stated")}.`,
    );
  }
  return `${folder.replace(/.*node_modules\/|\/$/g, "")}\n\n${texts.join("\n\n")}\n`;
}

const inputs = [
  ...Object.values(readJson<Metafile>(METAFILE).outputs).flatMap((output) => Object.keys(output.inputs)),
  ...readJson<string[]>(".cache/picker-inputs.json"),
];
const folders = inputs.flatMap((path) => path.match(/^.*node_modules\/(?:@[^/]+\/)?[^/]+\//) ?? []);
const notices = [...new Set([...new Set([...folders, ...ALSO_SHIPPED])].map(notice))].sort();

rmSync(METAFILE);
writeFileSync(
  "dist/THIRD_PARTY_LICENSES.txt",
  ["Delve bundles these packages.\n", ...notices].join(`\n${"=".repeat(79)}\n`),
);
