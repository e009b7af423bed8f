import { posix } from "node:path";

/** The parts of src/, lowest first. A part imports only from itself and from earlier rows. */
export const LAYERS: string[][] = [
  ["contract"],
  ["config", "text"],
  ["notes"],
  ["net", "extract"],
  ["throttle", "excerpt"],
  ["backends"],
  ["search", "read", "setup"],
  ["core"],
  ["run-search", "run-read"],
  ["tools", "client"],
  ["mcp", "dsh", "index"],
  ["cli"],
];

/** Modules that only these parts may import. `mcp` listens, and biome.json keeps it from connecting. */
const HOMES: [module: RegExp, parts: string[]][] = [
  [/^@modelcontextprotocol\//, ["mcp"]],
  [/^@redis\//, ["net"]],
  [/^node:(http|net)$/, ["net", "mcp"]],
];

/** The picker runs in a browser, so of src/ it imports only what needs nothing of Node. */
const FOR_THE_PICKER = /^src\/(contract\/generated\/types|text\/\w[\w-]*|backends\/url-key)\.js$/;

const IMPORT = /(?:\bfrom\s+|\bimport\s*\(?\s*)"([^"]+)"/g;

const partOf = (path: string): string => /^src\/([\w-]+)/.exec(path)?.[1] ?? "";
const rowOf = (part: string): number => LAYERS.findIndex((row) => row.includes(part));

function isAllowed(file: string, module: string): boolean {
  const part = partOf(file);
  if (!module.startsWith(".")) {
    return !part || HOMES.every(([pattern, parts]) => !pattern.test(module) || parts.includes(part));
  }
  const target = posix.join(posix.dirname(file), module);
  if (!target.startsWith("src/")) return !part || target === "package.json";
  if (!part) return FOR_THE_PICKER.test(target);
  return partOf(target) === part || (rowOf(partOf(target)) >= 0 && rowOf(partOf(target)) < rowOf(part));
}

/** What a file of src/ or ui/, given by its path from the root, imports against the layers. */
export function forbiddenImports(file: string, source: string): string[] {
  return [...source.matchAll(IMPORT)].flatMap(([, module = ""]) => (isAllowed(file, module) ? [] : module));
}
