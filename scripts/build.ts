import { existsSync, mkdirSync, writeFileSync } from "node:fs";
import { build } from "tsup";

await build({});
mkdirSync(".cache", { recursive: true });
writeFileSync(".cache/picker-inputs.json", "[]");
for (const step of ["./build-picker.ts", "./build-cmaps.ts", "./build-types.ts", "./build-licences.ts"]) {
  if (existsSync(new URL(step, import.meta.url))) await import(step);
}
