import { spawnSync } from "node:child_process";
import { copyFileSync, mkdirSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { forbiddenImports, LAYERS } from "./layers.js";

const BIOME = createRequire(import.meta.url).resolve("@biomejs/biome/bin/biome");
const ROOT = new URL("../", import.meta.url);
const RULES = ["style/noRestrictedImports", "style/noRestrictedGlobals", "style/useNodejsImportProtocol"];

const IMPORTS = {
  http: 'import { request } from "node:http";',
  https: 'import https from "node:https";',
  http2: 'import { connect } from "node:http2";',
  net: 'import { connect } from "node:net";',
  socket: 'import { Socket } from "node:net";',
  namespace: 'import * as net from "node:net";',
  tls: 'export { connect } from "node:tls";',
  dns: 'import { lookup } from "node:dns/promises";',
  dgram: 'await import("node:dgram");',
  undici: 'import { request } from "undici";',
  "undici-part": 'import Client from "undici/lib/dispatcher/client.js";',
  socks: 'import { SocksClient } from "socks";',
};
/** These are not for src/net/ either. */
const OTHER_WAYS = {
  "no-protocol": 'import https from "https";',
  fetch: 'await fetch("https://site.example/");',
  websocket: 'new WebSocket("wss://site.example/");',
};

/** Lints these lines, each as a file in each folder, by the project's own rules. Gives the files that passed. */
function passing(folders: string[], lines: Record<string, string>): string[] {
  const project = mkdtempSync(join(tmpdir(), "delve-lint-"));
  onTestFinished(() => rmSync(project, { recursive: true }));
  for (const name of ["biome.json", ".gitignore"]) copyFileSync(new URL(name, ROOT), join(project, name));
  const files = folders.flatMap((folder) => {
    mkdirSync(join(project, folder), { recursive: true });
    return Object.entries(lines).map(([name, line]) => {
      writeFileSync(join(project, folder, `${name}.ts`), `${line}\n`);
      return `${folder}/${name}.ts`;
    });
  });
  const args = [BIOME, "lint", "--vcs-enabled=false", "--reporter=github", "--max-diagnostics=none", "src"];
  const report = spawnSync(process.execPath, args, { cwd: project, encoding: "utf8" }).stdout;
  const isRefused = (file: string) =>
    new RegExp(`^::error title=lint/(${RULES.join("|")}),file=.*${file},`, "m").test(
      report.replaceAll("\\", "/"),
    );
  return files.filter((file) => !isRefused(file));
}

test("lint refuses every way to the network in every folder but src/net", () => {
  const folders = readdirSync(new URL("src", ROOT), { withFileTypes: true })
    .filter((entry) => entry.isDirectory() && entry.name !== "net")
    .map(({ name }) => `src/${name}`);
  expect(
    passing(["src", "src/mcp/http", "src/new-folder", ...folders], { ...IMPORTS, ...OTHER_WAYS }),
  ).toEqual([]);
});

test("lint lets src/net open sockets, but not call fetch", () => {
  const expected = Object.keys(IMPORTS).map((name) => `src/net/${name}.ts`);
  expect(passing(["src/net"], { ...IMPORTS, ...OTHER_WAYS })).toEqual(expected);
});

const refuses = (file: string, module: string) =>
  [`import { a } from "${module}";`, `export * from "${module}";`, `await import("${module}");`].every(
    (line) => forbiddenImports(file, line).length === 1,
  );

test("every part of src has a layer", () => {
  const parts = readdirSync(new URL("src", ROOT)).filter((name) => !name.endsWith(".test.ts"));
  expect(parts.map((name) => name.replace(".ts", "")).sort()).toEqual(LAYERS.flat().sort());
});

test("a part imports from the rows before its own, and from no other part", () => {
  for (const [row, parts] of LAYERS.entries()) {
    for (const part of parts) {
      const allowed = LAYERS.flat().filter((other) => !refuses(`src/${part}/a.ts`, `../${other}/b.js`));
      expect(allowed).toEqual([...LAYERS.slice(0, row).flat(), part]);
    }
  }
  expect(refuses("src/read/workers/a.ts", "../../core.js")).toBe(true);
  expect(refuses("src/core.ts", "./new-folder/a.js")).toBe(true);
  expect(refuses("src/core.ts", "../fixtures/server.js")).toBe(true);
});

test("the SDK and listening stay in mcp, and the picker takes only what a browser can run", () => {
  expect(refuses("src/cli/a.ts", "@modelcontextprotocol/server")).toBe(true);
  expect(refuses("src/read/a.ts", "node:http")).toBe(true);
  expect(refuses("src/mcp/http/a.ts", "node:http")).toBe(false);
  expect(refuses("ui/pick/a.ts", "../../src/core.js")).toBe(true);
  expect(refuses("ui/pick/a.ts", "../../src/backends/url-key.js")).toBe(false);
});
