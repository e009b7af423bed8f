// Writes the library's declarations. tsup's own step does not work with TypeScript 7.
import { execFileSync } from "node:child_process";
import { readFileSync, rmSync } from "node:fs";
import { cp } from "node:fs/promises";
import { dirname, join } from "node:path";

const EMITTED = ".cache/types";

rmSync(EMITTED, { recursive: true, force: true });
execFileSync(process.execPath, ["node_modules/typescript/bin/tsc", "-p", "tsconfig.types.json"], {
  stdio: ["ignore", 2, 2],
});

// Only what the entry point leads to is shipped. The rest names packages that a user does not have.
const files = new Set(["index.d.ts"]);
for (const file of files) {
  const source = join(EMITTED, "src", file);
  await cp(source, join("dist/types", file));
  for (const [, imported] of readFileSync(source, "utf8").matchAll(/"(\.[^"]*)\.js"/g)) {
    files.add(join(dirname(file), `${imported}.d.ts`));
  }
}
