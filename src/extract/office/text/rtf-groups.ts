// RTF's syntax: groups of control words and bytes.
import { damaged } from "../../failures.js";

export interface Word {
  word: string;
  value?: number;
}

/** Text is still in the bytes of its code page, one character each. */
export type Item = Word | string | Group;

export interface Group {
  /** Its first control word. */
  name: string;
  /** A reader that does not know its name is to skip it. */
  isOptional: boolean;
  items: Item[];
}

const MAX_DEPTH = 200;
const TOKEN = /\\([a-zA-Z]{1,32})(-?\d{1,10})? ?|\\'([\da-fA-F]{2})|\\(.)|([{}])|([^\\{}\r\n]+)|[\r\n]+/sy;

export function parseGroups(source: string): Group {
  const open: Group[] = [];
  const token = new RegExp(TOKEN);
  for (let found = token.exec(source); found; found = token.exec(source)) {
    const [, word, value, hex, symbol, brace, text] = found;
    const group = open.at(-1);
    if (brace === "{") {
      const inner = { name: "", isOptional: false, items: [] };
      group?.items.push(inner);
      if (open.push(inner) > MAX_DEPTH) break;
    } else if (!group) break;
    else if (brace) {
      open.pop();
      if (open.length > 0) continue;
      // Some programs close the document too early, and Word reads on.
      if (!/\\par\b/.test(source.slice(token.lastIndex, token.lastIndex + 4096))) return group;
      open.push(group);
    } else if (word === "bin") token.lastIndex += Math.max(0, Number(value ?? 0));
    else if (word) {
      if (group.items.length === 0) group.name = word;
      group.items.push({ word, value: value === undefined ? value : Number(value) });
    } else if (symbol === "*") group.isOptional ||= group.items.length === 0;
    else if (symbol && !"\\{}".includes(symbol))
      group.items.push({ word: /[\r\n]/.test(symbol) ? "par" : symbol });
    else {
      const bytes = hex ? String.fromCharCode(Number.parseInt(hex, 16)) : (symbol ?? text ?? "");
      const last = group.items.at(-1);
      if (typeof last === "string") group.items[group.items.length - 1] = last + bytes;
      else if (bytes) group.items.push(bytes);
    }
  }
  // A missing last brace loses nothing.
  if (open[0] && open.length === 1 && source.trimEnd().endsWith("}")) return open[0];
  throw damaged("document");
}

export const isGroup = (item: Item): item is Group => typeof item === "object" && "items" in item;
export const isWord = (item: Item): item is Word => typeof item === "object" && "word" in item;

export const groupsIn = (parent: Group | undefined, name?: string): Group[] =>
  (parent?.items ?? []).filter(isGroup).filter((group) => !name || group.name === name);

/** The groups of a name at any depth, without those inside one another. */
export const groupsUnder = (parent: Group | undefined, name: string): Group[] =>
  groupsIn(parent).flatMap((group) => (group.name === name ? group : groupsUnder(group, name)));

/** The value of a control word in the group itself. It is 1 for a word that has none. */
export function wordValue(group: Group | undefined, name: string): number | undefined {
  const found = group?.items.filter(isWord).find(({ word }) => word === name);
  return found && (found.value ?? 1);
}

export const bytesIn = (group: Group | undefined): string =>
  (group?.items ?? []).filter((item) => typeof item === "string").join("");
