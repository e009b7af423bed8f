import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { CACHE, mustRun } from "./programs.js";
import { ROOT } from "./server.js";

/** Packs the package as it would be published, and gives the tarball's path. */
export async function packTarball(): Promise<string> {
  const folder = join(CACHE, "pack");
  mkdirSync(folder, { recursive: true });
  const report = await mustRun("npm", ["pack", "--json", "--loglevel=error", "--pack-destination", folder], {
    cwd: ROOT,
  });
  return join(folder, JSON.parse(report)[0].filename);
}
