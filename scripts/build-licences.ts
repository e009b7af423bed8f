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

/**
 * LiteParse's package has no licence file, and its module holds PDFium with the libraries that PDFium builds on.
 * pdf.js has the same licence, and ships the texts of PDFium's and OpenJPEG's.
 */
const LITEPARSE = {
  folder: "node_modules/@llamaindex/liteparse-wasm/",
  credit:
    "Copyright LlamaIndex. It holds PDFium, and with it OpenJPEG, Little CMS, zlib and Anti-Grain Geometry.\n" +
    "Portions are copyright The FreeType Project (www.freetype.org), and it is based in part on the work of the\n" +
    "Independent JPEG Group. The licences of LiteParse, PDFium and OpenJPEG follow.",
  texts: ["LICENSE", "wasm/LICENSE_JBIG2", "wasm/LICENSE_OPENJPEG"].map(
    (name) => `node_modules/pdfjs-dist/${name}`,
  ),
};
const INTRODUCTION =
  "Delve bundles these packages. Each .wasm file is changed in one way: it states a limit on its memory.\n" +
  "The .wasm files also hold Rust crates, whose notices their packages do not carry. Each project's source lists them.\n";

const readJson = <Value>(path: string): Value => JSON.parse(readFileSync(path, "utf8"));

function notice(folder: string): string {
  const names = readdirSync(folder).filter((name) => /^(licen[cs]e|notice|copying)/i.test(name));
  const texts = names.map((name) => readFileSync(join(folder, name), "utf8").trim());
  if (folder.endsWith(LITEPARSE.folder))
    texts.push(LITEPARSE.credit, ...LITEPARSE.texts.map((path) => readFileSync(path, "utf8").trim()));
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
const packages = [...new Set([...folders, ...ALSO_SHIPPED])];
const notices = [...new Set(packages.map(notice))].sort();

rmSync(METAFILE);
writeFileSync("dist/THIRD_PARTY_LICENSES.txt", [INTRODUCTION, ...notices].join(`\n${"=".repeat(79)}\n`));
