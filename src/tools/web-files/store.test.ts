import * as fs from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { fileNameOf } from "./name.js";
import { readSavedFile, saveFile } from "./store.js";

const DAY_MS = 86_400_000;
const named = (path) => fileNameOf(new URL(path, "https://pages.example"));
const modeOf = (path) => fs.statSync(path).mode & 0o777;
const NAME = named("page");

let root = "";
let usual = "";
beforeEach(() => {
  root = fs.mkdtempSync(join(tmpdir(), "delve-store-"));
  usual = join(root, "dsh-web-fetch");
  vi.stubEnv("TMPDIR", root);
});
afterEach(() => {
  vi.unstubAllEnvs();
  vi.restoreAllMocks();
  fs.rmSync(root, { recursive: true });
});

function makeDirectory(path, mode) {
  fs.mkdirSync(path);
  fs.chmodSync(path, mode);
}

function leave(name, { days, megabytes = 0 }) {
  const path = join(usual, name);
  fs.writeFileSync(path, "");
  fs.truncateSync(path, megabytes * 1024 * 1024);
  const time = new Date(Date.now() - days * DAY_MS);
  fs.utimesSync(path, time, time);
}

test("the directory and the file are private", async () => {
  expect(await saveFile(NAME, "text")).toEqual({ path: join(usual, NAME), notes: [] });
  expect([modeOf(usual), modeOf(join(usual, NAME))]).toEqual([0o700, 0o600]);
});

test("saves of one name at once all succeed, and a reader only ever sees a whole one", async () => {
  const texts = [..."abcdefgh"].map((letter) => letter.repeat(600_000));
  await Promise.all(
    texts.map(async (text) => {
      const { path } = await saveFile(NAME, text);
      expect(texts.includes(fs.readFileSync(path, "utf8"))).toBe(true);
    }),
  );
  expect(fs.readdirSync(usual)).toEqual([NAME]);
});

test("a directory left by dsh-tool-ddgs is made private, and its files stay", async () => {
  makeDirectory(usual, 0o755);
  leave("pages-example-page.md", { days: 400, megabytes: 200 });
  await saveFile(NAME, "text");
  expect(modeOf(usual)).toBe(0o700);
  expect(fs.readdirSync(usual).sort()).toEqual([NAME, "pages-example-page.md"]);
});

test.each([
  ["is a symbolic link", () => fs.symlinkSync(fs.mkdtempSync(join(root, "elsewhere-")), usual)],
  ["can be written by other users", () => makeDirectory(usual, 0o777)],
  ["can be written by other users", () => makeDirectory(usual, 0o770)],
  ["is not a directory", () => fs.writeFileSync(usual, "")],
])("a directory that %s is left alone, and another is used", async (problem, prepare) => {
  prepare();
  const mode = modeOf(usual);
  const { path, notes } = await saveFile(NAME, "text");
  expect(dirname(path)).toBe(`${usual}-${process.getuid()}`);
  expect(notes).toEqual([expect.stringContaining(problem)]);
  expect([modeOf(usual), fs.existsSync(join(usual, NAME))]).toEqual([mode, false]);
});

test("nothing is saved when both directories are someone else's", async () => {
  const me = process.getuid();
  vi.spyOn(process, "getuid").mockReturnValue(me + 1);
  const saved = await saveFile(NAME, "text");
  expect(saved).toEqual({ save_error: expect.stringContaining("belongs to another user"), notes: [] });
  expect(fs.readdirSync(usual)).toEqual([]);
});

test("a link in the file's place is replaced, and neither read nor written through", async () => {
  makeDirectory(usual, 0o700);
  const target = join(root, "target");
  fs.writeFileSync(target, "precious");
  fs.symlinkSync(target, join(usual, NAME));
  expect(await readSavedFile(join(usual, NAME))).toBeUndefined();
  await saveFile(NAME, "text");
  expect(fs.readFileSync(target, "utf8")).toBe("precious");
});

test("a failed save gives its reason and leaves no draft", async () => {
  makeDirectory(usual, 0o700);
  fs.mkdirSync(join(usual, NAME));
  expect((await saveFile(NAME, "text")).save_error).toContain("EISDIR");
  expect(fs.readdirSync(usual)).toEqual([NAME]);
});

test("our files and abandoned drafts are cleared after seven days", async () => {
  makeDirectory(usual, 0o700);
  leave(named("old"), { days: 8 });
  leave(`${named("draft")}.0a1b-2c3d.tmp`, { days: 8 });
  leave(named("recent"), { days: 6 });
  await saveFile(NAME, "text");
  expect(fs.readdirSync(usual).sort()).toEqual([NAME, named("recent")]);
});

test("the oldest files are cleared to stay within 100 MB", async () => {
  makeDirectory(usual, 0o700);
  for (const days of [1, 2, 3]) leave(named(`day${days}`), { days, megabytes: 40 });
  await saveFile(NAME, "text");
  expect(fs.readdirSync(usual).sort()).toEqual([named("day1"), named("day2"), NAME]);
});

test("only a saved page can be read back", async () => {
  const { path } = await saveFile(NAME, "text");
  const others = [join(root, NAME), `${usual}/../${NAME}`, join(usual, "other.md")];
  for (const other of others) fs.writeFileSync(other, "private");
  expect(await readSavedFile(path)).toBe("text");
  for (const other of [...others, join(usual, named("gone"))])
    expect(await readSavedFile(other)).toBeUndefined();
});
