import { randomUUID } from "node:crypto";
import { chmod, lstat, mkdir, readdir, readFile, rename, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { basename, join, resolve } from "node:path";
import { OUR_FILE } from "./name.js";

const DIRECTORY_NAME = "dsh-web-fetch";
const MAX_AGE_MS = 7 * 24 * 60 * 60 * 1000;
const MAX_TOTAL_BYTES = 100 * 1024 * 1024;

const PRIVATE_DIRECTORY = 0o700;
const PRIVATE_FILE = 0o600;
const WRITABLE_BY_OTHERS = 0o022;

/** Makes the directory private to this user, or says why it cannot be trusted. */
async function claim(directory: string): Promise<string | undefined> {
  await mkdir(directory, { mode: PRIVATE_DIRECTORY }).catch((error: NodeJS.ErrnoException) => {
    if (error.code !== "EEXIST") throw error;
  });
  const stats = await lstat(directory);
  if (stats.isSymbolicLink()) return `${directory} is a symbolic link`;
  if (!stats.isDirectory()) return `${directory} is not a directory`;
  // Windows has no such owners or modes, and gives each user a temporary directory of their own.
  if (!process.getuid) return undefined;
  if (stats.uid !== process.getuid()) return `${directory} belongs to another user`;
  if (stats.mode & WRITABLE_BY_OTHERS) return `${directory} can be written by other users`;
  // dsh-tool-ddgs may have left it open to read, and the names alone tell what was fetched.
  await chmod(directory, PRIVATE_DIRECTORY);
  return undefined;
}

/** Where users share a temporary directory, the first takes the usual name, so each has a second name. */
async function privateDirectory(): Promise<{ directory: string; notes: string[] }> {
  const usual = resolve(tmpdir(), DIRECTORY_NAME);
  const problem = await claim(usual);
  if (!problem) return { directory: usual, notes: [] };
  const second = `${usual}-${process.getuid?.() ?? "user"}`;
  const secondProblem = await claim(second);
  if (secondProblem) throw new Error(`${problem}, and ${secondProblem}`);
  return { directory: second, notes: [`${problem}, so another directory was used.`] };
}

/** A reader sees the old file or the new one, whole. Renaming replaces a link and never follows it. */
async function writeAtomically(path: string, text: string): Promise<void> {
  const draft = `${path}.${randomUUID()}.tmp`;
  try {
    await writeFile(draft, text, { flag: "wx", mode: PRIVATE_FILE });
    await rename(draft, path);
  } finally {
    await rm(draft, { force: true });
  }
}

/** Keeps the newest of our files that fit. It runs before a save, which may need the room. */
async function clearOld(directory: string, neededBytes: number): Promise<void> {
  const paths = (await readdir(directory))
    .filter((name) => OUR_FILE.test(name))
    .map((name) => join(directory, name));
  // Another call may be renaming or clearing the same files, so a file that has gone or will not go is passed over.
  const found = await Promise.allSettled(paths.map(async (path) => ({ path, stats: await lstat(path) })));
  const newestFirst = found
    .flatMap((file) => (file.status === "fulfilled" && file.value.stats.isFile() ? file.value : []))
    .sort((one, other) => other.stats.mtimeMs - one.stats.mtimeMs);
  let totalBytes = neededBytes;
  const old = newestFirst.filter(({ stats }) => {
    totalBytes += stats.size;
    return totalBytes > MAX_TOTAL_BYTES || Date.now() - stats.mtimeMs > MAX_AGE_MS;
  });
  await Promise.allSettled(old.map(({ path }) => rm(path)));
}

export type Saved = { notes: string[] } & ({ path: string } | { save_error: string });

/** Saves text in the temporary directory, for this user's eyes only. It never rejects. */
export async function saveFile(name: string, text: string): Promise<Saved> {
  try {
    const { directory, notes } = await privateDirectory();
    await clearOld(directory, Buffer.byteLength(text));
    const path = join(directory, name);
    await writeAtomically(path, text);
    return { path, notes };
  } catch (error) {
    const reason = error instanceof Error ? error.message : String(error);
    return {
      save_error: `${reason}. Point TMPDIR (TEMP on Windows) at a directory that you can write to.`,
      notes: [],
    };
  }
}

/** The text of a file that `saveFile` wrote. Undefined for any other path, and for a file that has been cleared. */
export async function readSavedFile(path: string): Promise<string | undefined> {
  const name = basename(path);
  if (!OUR_FILE.test(name)) return undefined;
  const ours = join((await privateDirectory()).directory, name);
  const stats = await lstat(ours).catch(() => undefined);
  return resolve(path) === ours && stats?.isFile() ? readFile(ours, "utf8") : undefined;
}
