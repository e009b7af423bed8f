import { existsSync } from "node:fs";
import { build } from "tsup";

await build({});
for (const step of ["./build-picker.ts", "./build-cmaps.ts"]) {
  if (existsSync(new URL(step, import.meta.url))) await import(step);
}
