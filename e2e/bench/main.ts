// Runs every benchmark, or one with its own options: `npm run bench -- load --calls 1000`.
import { spawnSync } from "node:child_process";
import { fileURLToPath } from "node:url";

const BENCHMARKS = [
  "extraction",
  "visible",
  "passages",
  "site",
  "repository",
  "everyday",
  "references",
  "documents",
  "office",
  "bursts",
  "footprint",
  "memory",
  "load",
];
const [named, ...options] = process.argv.slice(2);
if (named && !BENCHMARKS.includes(named)) {
  console.error(`The benchmarks are ${BENCHMARKS.join(", ")}.`);
  process.exit(2);
}

// Each has a process of its own, so that none inherits another's heap or compiled code.
for (const name of named ? [named] : BENCHMARKS) {
  console.log(`\n# ${name}\n`);
  const script = fileURLToPath(new URL(`${name}.ts`, import.meta.url));
  const { status } = spawnSync(process.execPath, ["--import", "tsx", script, ...options], {
    stdio: "inherit",
  });
  if (status !== 0) process.exitCode = 1;
}
