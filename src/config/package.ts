import { createRequire } from "node:module";
import manifest from "../../package.json" with { type: "json" };

export const NAME: string = manifest.name;
export const VERSION: string = manifest.version;

/** The path of a built file, such as the picker or the worker. It is the same from src/ and from the bundle. */
export function builtFile(name: string): string {
  return createRequire(import.meta.url).resolve(`#dist/${name}`);
}
