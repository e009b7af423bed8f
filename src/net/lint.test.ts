import { spawnSync } from "node:child_process";
import { copyFileSync, mkdirSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";

const BIOME = createRequire(import.meta.url).resolve("@biomejs/biome/bin/biome");
const ROOT = new URL("../../", import.meta.url);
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

test("lint keeps the lower layers from importing the files at the top of src", () => {
  const names = readdirSync(new URL("src", ROOT)).flatMap((file) => /^([\w-]+)\.ts$/.exec(file)?.[1] ?? []);
  const lines = Object.fromEntries(names.map((name) => [name, `export * from "../${name}.js";`]));
  const folders = ["contract", "config", "text", "net", "sources", "rank", "extract", "search", "read"];
  expect(names).toContain("core");
  expect(
    passing(
      folders.map((name) => `src/${name}`),
      lines,
    ),
  ).toEqual([]);
});
