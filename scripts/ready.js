// Installs and builds whatever is missing or stale. It is plain JavaScript, as it runs before anything is
// installed, and it writes only to standard error, as `npm start` may be an MCP server's standard output.
import { spawnSync } from "node:child_process";
import { readdirSync, statSync } from "node:fs";
import { join } from "node:path";

const BUILD_INPUTS = [
  "src",
  "ui",
  "scripts",
  "licences",
  "tsup.config.ts",
  "package.json",
  "package-lock.json",
];

/** When the file, or the newest source file in the folder, last changed. 0 when it is missing. */
function changedAt(path) {
  const stats = statSync(path, { throwIfNoEntry: false });
  if (!stats?.isDirectory()) return stats?.mtimeMs ?? 0;
  const sources = readdirSync(path).filter((name) => !name.endsWith(".test.ts"));
  return Math.max(0, ...sources.map((name) => changedAt(join(path, name))));
}

function npm(command) {
  console.error(`delve-search: running npm ${command}`);
  const { status } = spawnSync(`npm ${command}`, { shell: true, stdio: ["ignore", 2, 2] });
  if (status !== 0) process.exit(status ?? 1);
}

if (changedAt("node_modules/.package-lock.json") === 0) {
  npm("ci --no-global --include=dev --ignore-scripts --no-audit --no-fund --loglevel=error");
}
// The licences are written last, so a build that was interrupted counts as stale.
if (changedAt("dist/THIRD_PARTY_LICENSES.txt") < Math.max(...BUILD_INPUTS.map(changedAt))) npm("run build");
