import { isRecord, type JsonSchema, keywordsOf } from "./json-schema.js";

/** Names that models bring from other tools, folded. Each holds only where a schema has the field that it stands for. */
const OTHER_FIELD_NAMES = new Map([
  ["q", "query"],
  ["source", "sources"],
  ["url", "picks"],
  ["urls", "picks"],
  ["link", "url"],
  ["nextoffset", "offset"],
  ["numresults", "max_results"],
  ["alloweddomains", "include_domains"],
  ["blockeddomains", "exclude_domains"],
  ["lang", "language"],
]);

/** What people call some sources, and the starts of their results' ids. */
const OTHER_KEYWORDS = new Map([
  ["ddg", "duckduckgo"],
  ["wiki", "wikipedia"],
  ["hn", "hackernews"],
  ["twitter", "x"],
  ["stackoverflow", "stackexchange"],
  ["searx", "searxng"],
]);

const TRUTH_VALUES = new Map([
  ...["true", "yes", "on", "1"].map((word) => [word, true] as const),
  ...["false", "no", "off", "0"].map((word) => [word, false] as const),
]);

const WEB_ADDRESS = /^(?:https?:|[\w-]{1,63}\.\w)/i;
/** A path may hold a space, as in "/Smith, notes.pdf". So an address with no scheme counts only if it has a path. */
const BEFORE_NEXT_ADDRESS = /\s(?=https?:\/\/|[\w.-]{1,253}\.[a-z]{2,24}\/)/i;

const folded = (name: string): string => name.toLowerCase().replace(/[\s_-]/g, "");

/** The field of an object that a name stands for, in whatever letter case. */
export function fieldNamed(name: string, { properties = {} }: JsonSchema): string | undefined {
  const fields = Object.keys(properties);
  const other = OTHER_FIELD_NAMES.get(folded(name));
  return fields.find((field) => folded(field) === folded(name)) ?? fields.find((field) => field === other);
}

function keywordNamed(name: string, schema: JsonSchema): string | undefined {
  const meant = OTHER_KEYWORDS.get(folded(name)) ?? folded(name);
  return keywordsOf(schema)?.find((keyword) => keyword === meant);
}

export const isAbsent = (value: unknown): boolean =>
  value === undefined || value === null || (typeof value === "string" && value.trim() === "");

export const isEmpty = (value: unknown): boolean =>
  isAbsent(value) || (Array.isArray(value) && value.length === 0);

/** Models often send a list or an object as a string of JSON. */
export function decodeJson(value: unknown): unknown {
  if (typeof value !== "string" || !/^\s*[[{]/.test(value)) return value;
  try {
    return JSON.parse(value);
  } catch {
    return value;
  }
}

/** A space may be part of a keyword, as in "Hacker News", or stand between two. */
function keywordsIn(text: string, items: JsonSchema): string[] {
  const words = text.trim().split(/\s+/);
  return words.every((word) => keywordNamed(word, items)) ? words : [text];
}

/** The items in one string: "a, b", or Python's "['a', 'b']". Free text may hold any of that, so it stays whole. */
function itemsIn(text: string, items: JsonSchema): string[] {
  if (keywordsOf(items)) return text.split(/[,;[\]'"]/).flatMap((part) => keywordsIn(part, items));
  // Picks are the only items of two kinds.
  if (!items.anyOf) return [text];
  if (/^\[\s*'/.test(text)) return [...text.matchAll(/'([^']*)'/g)].map(([, url = ""]) => url);
  const urls = WEB_ADDRESS.test(text) ? text.split(BEFORE_NEXT_ADDRESS) : [];
  return urls.length > 1 ? urls.map((url) => url.trim().replace(/[,;]$/, "")) : [text];
}

function forgiveList(value: unknown, items: JsonSchema): unknown[] {
  const decoded = decodeJson(value);
  const list = typeof decoded === "string" ? itemsIn(decoded, items) : [decoded].flat();
  // An empty pick keeps its place, so that pages line up with picks.
  return list.flatMap((item) => forgive(item, items) ?? (items.anyOf ? "" : []));
}

function forgiveObject(value: unknown, schema: JsonSchema): unknown {
  const given = decodeJson(value);
  if (!isRecord(given)) return value;
  const present = Object.entries(given).filter(([, field]) => !isEmpty(field));
  const byField = new Map(present.map(([name, field]) => [fieldNamed(name, schema), field]));
  const entries = Object.entries(schema.properties ?? {}).map(([name, field]) => [
    name,
    forgive(isEmpty(given[name]) ? (byField.get(name) ?? given[name]) : given[name], field),
  ]);
  return Object.fromEntries(entries.filter(([, field]) => field !== undefined));
}

function forgiveInteger(value: unknown, schema: JsonSchema): unknown {
  if (value === false) return schema.default;
  const number = typeof value === "string" ? Number(value) : value;
  if (typeof number !== "number" || Number.isNaN(number)) return value;
  const { minimum = 0, maximum = Number.MAX_SAFE_INTEGER } = schema;
  return Math.min(Math.max(Math.trunc(number), minimum), maximum);
}

/** Brings a value as close to its schema as its meaning allows. What is still wrong is left for zod to find. */
export function forgive(given: unknown, schema: JsonSchema): unknown {
  if (isAbsent(given)) return schema.default;
  if (given instanceof URL) return forgive(given.href, schema);
  const value = typeof given === "string" ? given.trim() : given;
  if (schema.items) return forgiveList(value, schema.items);
  if (schema.anyOf) {
    const type = isRecord(decodeJson(value)) ? "object" : "string";
    return forgive(value, schema.anyOf.find((choice) => choice.type === type) ?? {});
  }
  if (schema.properties) return forgiveObject(value, schema);
  if (schema.type === "integer") return forgiveInteger(value, schema);
  if (schema.type === "boolean" && typeof value !== "object")
    return TRUTH_VALUES.get(String(value).toLowerCase()) ?? value;
  if (schema.enum && typeof value === "string") return keywordNamed(value, schema) ?? value;
  return schema.type === "string" && typeof value === "number" ? String(value) : value;
}
