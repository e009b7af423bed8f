// The browser's temporary folder, which is all that it may write to.
import { lstat, mkdir, mkdtemp, readdir, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";

const PREFIX = "delve-browser-";
const OWNED_BY = new RegExp(`^${PREFIX}(\\d+)-\\w{6}$`);
/** For when the owner's id has passed to another process. No browser is kept for nearly so long. */
const STALE_MS = 60 * 60_000;

/** A browser's last processes may still be writing, or on Windows holding a file. */
export const REMOVAL = { recursive: true, force: true, maxRetries: 5 };

/** Chromium hands these schemes to another program without asking, even when it is headless. */
const PREFERENCES = { policy: { url_blocklist: ["mailto:*", "news:*", "snews:*"] } };

export async function createProfile(): Promise<string> {
  const profile = await mkdtemp(join(tmpdir(), `${PREFIX}${process.pid}-`));
  await mkdir(join(profile, "Default"));
  await writeFile(join(profile, "Default", "Preferences"), JSON.stringify(PREFERENCES));
  return profile;
}

function isRunning(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === "EPERM";
  }
}

async function removeIfAbandoned(folder: string, name: string): Promise<void> {
  const owner = OWNED_BY.exec(name)?.[1];
  if (!owner) return;
  const path = join(folder, name);
  const { uid, mtimeMs } = await lstat(path);
  if (uid !== (process.getuid?.() ?? uid)) return;
  if (!isRunning(Number(owner)) || Date.now() - mtimeMs > STALE_MS) await rm(path, REMOVAL);
}

/** Removes this user's profiles whose Delve was killed before it could do so. Never rejects. */
export async function sweepProfiles(folder: string = tmpdir()): Promise<void> {
  const names = await readdir(folder).catch(() => []);
  await Promise.allSettled(names.map((name) => removeIfAbandoned(folder, name)));
}
