// Gathers the licence of every package that has code or data in dist/.
import { readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import type { Metafile } from "esbuild";

/** What a package holds and its own licence files leave out. licences/README.md describes the list. */
type Unlisted = { version?: string; parts: [name: string, licence: string, ...notices: string[]][] };

const METAFILE = "dist/metafile-esm.json";
const TEXTS = "licences/texts";
/** The bundler cannot see these: unpdf holds pdf.js, the MCP SDK holds content-type, and the CMaps are copied. */
const ALSO_SHIPPED = [
  "node_modules/pdfjs-dist/",
  "node_modules/pdfjs-dist/cmaps/",
  "node_modules/content-type/",
];
const INTRODUCTION = `Delve bundles these packages. Each .wasm file is changed in one way: it states a limit on its memory.

Where a package's own licence files leave out code or data that it holds, a list of those parts follows them.
The texts of the licences that the lists name are at the end. Where a part offers a choice, the list names the
one taken. "By" gives the authors of a part for which no copyright line was found.

The lists of Rust crates come from the upstream lock files of nearby releases, as those of the exact builds were
not found. They include crates that the linker may have dropped, and were checked against the crates that each
.wasm file names. Most copyright lines are from Debian's packages, whose versions may differ from those inside.
The C and C++ libraries are those that PDFium is usually built with, and not each was confirmed in the .wasm file.
`;

const readText = (path: string): string => readFileSync(path, "utf8").trimEnd();
const readJson = <Value>(path: string): Value => JSON.parse(readText(path));
const unlisted = readJson<Record<string, Unlisted>>("licences/parts.json");

function listParts(folder: string, { version, parts }: Unlisted): string {
  if (version && version !== readJson<{ version: string }>(join(folder, "package.json")).version) {
    throw new Error(`${folder} is not version ${version}, which its list is for. See licences/README.md.`);
  }
  const entries = parts.map(([name, licence, ...notices]) =>
    [`${name} (${licence})`, ...notices].join("\n    "),
  );
  return ["Parts of this package:", ...entries].join("\n  ");
}

function notice(folder: string): string {
  const name = folder.replace(/.*node_modules\/|\/$/g, "");
  const files = readdirSync(folder).filter((file) => /^(licen[cs]e|notice|copying)/i.test(file));
  const texts = files.map((file) => readText(join(folder, file)));
  if (unlisted[name]) texts.push(listParts(folder, unlisted[name]));
  if (texts.length === 0) throw new Error(`${folder} has no licence file. Add it to licences/parts.json.`);
  return `${name}\n\n${texts.join("\n\n")}\n`;
}

const inputs = [
  ...Object.values(readJson<Metafile>(METAFILE).outputs).flatMap((output) => Object.keys(output.inputs)),
  ...readJson<string[]>(".cache/picker-inputs.json"),
];
const folders = inputs.flatMap((path) => path.match(/^.*node_modules\/(?:@[^/]+\/)?[^/]+\//) ?? []);
const packages = [...new Set([...folders, ...ALSO_SHIPPED])];
const notices = [...new Set(packages.map(notice))].sort();
const licences = readdirSync(TEXTS).map(
  (file) => `Licence text: ${basename(file, ".txt")}\n\n${readText(join(TEXTS, file))}\n`,
);

rmSync(METAFILE);
writeFileSync(
  "dist/THIRD_PARTY_LICENSES.txt",
  [INTRODUCTION, ...notices, ...licences].join(`\n${"=".repeat(79)}\n`),
);
