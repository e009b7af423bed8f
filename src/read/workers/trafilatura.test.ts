import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { withWords } from "../../../fixtures/notes.js";
import { withTrafilatura } from "./trafilatura.js";

// These run a stand-in program of the same name, not trafilatura itself.

const builtIn = { title: "Tides", markdown: "Built-in text" };
let folder: string;

beforeEach(() => {
  folder = mkdtempSync(join(tmpdir(), "delve-trafilatura-"));
  vi.stubEnv("PATH", folder);
});

afterEach(() => {
  vi.unstubAllEnvs();
  rmSync(folder, { recursive: true });
});

const install = (script: string) =>
  writeFileSync(join(folder, "trafilatura"), `#!${process.execPath}\n${script}`, { mode: 0o755 });
const run = (html = "<p>潮</p>", limitMs = 60_000, signal = new AbortController().signal) =>
  withTrafilatura(builtIn, html, limitMs, signal);
const HANG = 'process.on("SIGTERM", () => {}); setInterval(() => {}, 1000);';

test("the HTML goes in on standard input, and no secret goes with it", async () => {
  vi.stubEnv("BRAVE_API_KEY", "secret");
  install(
    'console.log(...process.argv.slice(2), require("fs").readFileSync(0, "utf8"), process.env.BRAVE_API_KEY)',
  );
  expect(await run("<p>潮 $(id)</p>")).toEqual({
    title: "Tides",
    markdown: "--markdown --links <p>潮 $(id)</p> undefined",
  });
});

test.each([
  ["is not installed", undefined, 60_000],
  ["failed", 'console.log("half"); process.exit(1)', 60_000],
  ["found no text", "", 60_000],
  ["took too long", HANG, 50],
])("when it %s, the built-in text comes with a note", async (problem, script, limitMs) => {
  if (script !== undefined) install(script);
  expect(await run("<p>more than a pipe holds</p>".repeat(10_000), limitMs).then(withWords)).toEqual({
    ...builtIn,
    notes: [`trafilatura ${problem}, so the built-in extractor was used.`],
  });
});

test("cancelling kills it", async () => {
  const pidFile = join(folder, "pid");
  install(`${HANG} require("fs").writeFileSync(${JSON.stringify(pidFile)}, String(process.pid));`);
  const cancel = new AbortController();
  const running = run(undefined, undefined, cancel.signal);
  const patience = { timeout: 20_000 };
  await vi.waitFor(() => expect(readFileSync(pidFile, "utf8")).toMatch(/^\d+$/), patience);
  cancel.abort("left");
  await expect(running).rejects.toBe("left");
  await vi.waitFor(
    () => expect(() => process.kill(Number(readFileSync(pidFile, "utf8")), 0)).toThrow(),
    patience,
  );
});
