// Reads and edits a client's file as text, so that its comments and layout stay.
import * as toml from "@decimalturn/toml-patch";
import * as jsonc from "jsonc-parser";
import * as yaml from "yaml";
import { isTable, type Table } from "./entry.js";

export interface Format {
  name: string;
  /** Gives the data, or the line of the first fault. The parsers' own messages quote the text, which may hold a secret. */
  parse(text: string): { data: unknown } | { line?: number };
  set(text: string, path: string[], value: unknown): string;
  remove(text: string, path: string[]): string;
}

export const valueAt = (data: unknown, path: string[]): unknown =>
  path.reduce((parent, key) => (isTable(parent) ? parent[key] : undefined), data);

/** A copy of the data with a value set, or removed if it is undefined. */
export function withValue(data: unknown, [key, ...rest]: string[], value: unknown): unknown {
  if (key === undefined) return value;
  const table: Table = isTable(data) ? data : {};
  const entries = Object.entries({ ...table, [key]: withValue(table[key], rest, value) });
  return Object.fromEntries(entries.filter(([, each]) => each !== undefined));
}

/** The library's own removal takes the comments around the property with it. */
function withoutProperty(text: string, path: string[]): string {
  const tree = jsonc.parseTree(text);
  const property = tree && jsonc.findNodeAtLocation(tree, path)?.parent;
  if (!property) return text;
  const siblings = property.parent?.children ?? [];
  const scanner = jsonc.createScanner(text, true);
  const commaAfter = (node?: jsonc.Node): number | undefined => {
    scanner.setPosition(node ? node.offset + node.length : text.length);
    scanner.scan();
    return text[scanner.getTokenOffset()] === "," ? scanner.getTokenOffset() : undefined;
  };
  const comma = commaAfter(property) ?? commaAfter(siblings[siblings.indexOf(property) - 1]);
  const end = property.offset + property.length;
  // A comment that follows needs the line break before the property, which may end another comment.
  const isLastOnLine = /^,?[ \t]*\n/.test(text.slice(end));
  const start = isLastOnLine ? text.slice(0, property.offset).trimEnd().length : property.offset;
  return jsonc.applyEdits(text, [
    { offset: start, length: end - start, content: "" },
    ...(comma === undefined ? [] : [{ offset: comma, length: 1, content: "" }]),
  ]);
}

const json = (name: string, options: jsonc.ParseOptions): Format => ({
  name,
  parse(text): ReturnType<Format["parse"]> {
    const errors: jsonc.ParseError[] = [];
    const data: unknown = jsonc.parse(text, errors, { ...options, allowEmptyContent: true });
    return errors[0] ? { line: text.slice(0, errors[0].offset).split("\n").length } : { data };
  },
  set(text, path, value): string {
    const bare = jsonc.stripComments(text);
    if (bare.trim() === "")
      return `${text.replace(/[^\n]$/, "$&\n")}${JSON.stringify(withValue({}, path, value), null, 2)}\n`;
    const indent = /^[ \t]+(?=")/m.exec(text)?.[0] ?? "  ";
    const edits = jsonc.modify(text, path, value, {
      formattingOptions: { insertSpaces: indent[0] === " ", tabSize: indent[0] === " " ? indent.length : 4 },
      // After the last property, a new one would part that from the comment on its line.
      getInsertionIndex: (names) => (bare === text ? names.length : 0),
    });
    return jsonc.applyEdits(text, edits);
  },
  remove: withoutProperty,
});

export const STRICT_JSON = json("JSON", { disallowComments: true });
export const JSON_WITH_COMMENTS = json("JSON", {});
export const JSONC = json("JSON", { allowTrailingComma: true });

const patchToml = (text: string, path: string[], value: unknown): string =>
  toml.patch(text, withValue(toml.parse(text), path, value), { inlineTableStart: 2 });

/** The library would write a new server above its neighbours, and remove the next table's comments with an old one. */
export const TOML: Format = {
  name: "TOML",
  parse(text): ReturnType<Format["parse"]> {
    try {
      return { data: toml.parse(text) };
    } catch (error) {
      return { line: (error as { line?: number }).line };
    }
  },
  set(text, path, value): string {
    if (path.length > 2) return patchToml(text, path, value);
    const table = `[${path.join(".")}]\n${toml.stringify(value, { inlineTableStart: 0 })}`;
    const appended = text.trim() ? `${text.trimEnd()}\n\n${table}` : table;
    // Servers that are one inline table cannot be added to from outside it.
    return "data" in TOML.parse(appended) ? appended : patchToml(text, path, value);
  },
  remove(text, path): string {
    const keyOf = (table: string): string => /^\s*\[([^\]]*)/.exec(table)?.[1]?.replace(/["'\s]/g, "") ?? "";
    const isOwn = (table: string): boolean => `${keyOf(table)}.`.startsWith(`${path.join(".")}.`);
    const tables = text.split(/^(?=[ \t]*\[)/m);
    if (!tables.some(isOwn)) return patchToml(text, path, undefined);
    const comments = (table: string): string => table.match(/^[ \t]*#.*\n?/gm)?.join("") ?? "";
    return tables
      .map((table) => (isOwn(table) ? comments(table) : table))
      .join("")
      .replace(/\n+$/, "\n");
  },
};

function editYaml(text: string, edit: (document: yaml.Document) => void): string {
  const document = yaml.parseDocument(text, { intAsBigInt: true });
  edit(document);
  return document.toString({
    lineWidth: 0,
    flowCollectionPadding: false,
    indentSeq: !/^( *)\S.*:\n\1- /m.test(text),
  });
}

export const YAML: Format = {
  name: "YAML",
  parse(text): ReturnType<Format["parse"]> {
    const document = yaml.parseDocument(text);
    return document.errors[0] ? { line: document.errors[0].linePos?.[0].line } : { data: document.toJS() };
  },
  // A plain value goes into the node that is there, which holds its comment.
  set: (text, path, value) =>
    editYaml(text, (document) =>
      document.setIn(path, typeof value === "object" ? document.createNode(value) : value),
    ),
  remove: (text, path) => editYaml(text, (document) => document.deleteIn(path)),
};
