import { readdirSync, readFileSync } from "node:fs";
import { forbiddenImports } from "./layers.js";

for (const folder of ["src", "ui"]) {
  for (const name of readdirSync(folder, { recursive: true, encoding: "utf8" })) {
    if (!name.endsWith(".ts") || name.endsWith(".test.ts")) continue;
    const file = `${folder}/${name.replaceAll("\\", "/")}`;
    for (const module of forbiddenImports(file, readFileSync(file, "utf8"))) {
      console.error(`${file} may not import ${module}. The layers are in scripts/layers.ts.`);
      process.exitCode = 1;
    }
  }
}
