import { isRecord } from "../../../contract/json-schema.js";
import type { AddEntry, Parser } from "./listing.js";

/** The kinds of item that have members, by number, as their pages are named. They were numbered anew in 1.76. */
const KINDS: Record<"old" | "new", Record<number, string>> = {
  old: { 3: "struct", 4: "enum", 6: "type", 8: "trait", 15: "primitive", 19: "union" },
  new: { 1: "primitive", 5: "struct", 6: "enum", 8: "type", 10: "trait", 20: "union" },
};

const OPENING = "JSON.parse('";

const listOf = (value: unknown): unknown[] => (Array.isArray(value) ? value : []);

/** Item by item: `n` is its name, `q` its module where that changes, and `i` its owner's place in `p`, from 1. */
function readCrate(
  { n, q, i, p }: Record<string, unknown>,
  kinds: Record<number, string>,
  add: AddEntry,
): void {
  const modules = new Map(
    listOf(q).map((path, at) => (Array.isArray(path) ? [path[0], path[1]] : [at, path])),
  );
  const [owners, places] = [listOf(p), listOf(i)];
  let module = "";
  listOf(n).forEach((name, at) => {
    module = String(modules.get(at) || module).slice(0, 300);
    const [kind, owner] = listOf(owners[Number(places[at]) - 1]);
    const page = kinds[Number(kind)];
    if (!page || typeof name !== "string" || typeof owner !== "string") return;
    const folder = page === "primitive" ? module.split("::")[0] : module.replaceAll("::", "/");
    add({ url: `./${folder}/${page}.${owner}.html`, symbols: [`${module}::${owner}::${name}`] });
  });
}

/** The members in `search-index.js`, which is JSON in a string. Later versions pack the owners, and then list nothing. */
export const readRustdoc: Parser = (script, add) => {
  const end = Math.max(script.lastIndexOf("}')"), script.lastIndexOf("]')")) + 1;
  const literal = script.slice(script.indexOf(OPENING) + OPENING.length, end);
  const crates: unknown = JSON.parse(literal.replace(/\\(\r?\n|['\\])/g, (_, sign) => sign.trim()));
  const kinds = Array.isArray(crates) ? KINDS.new : KINDS.old;
  for (const [, crate] of (isRecord(crates) ? Object.entries(crates) : listOf(crates)).map(listOf))
    if (isRecord(crate)) readCrate(crate, kinds, add);
};
