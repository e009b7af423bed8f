import { unescape as percentDecode } from "node:querystring";
import { CORE_SCHEMA, load, Type } from "js-yaml";
import { Failure } from "../../contract/failure.js";

/** Any object of the document. Real ones break the standard freely, so nothing is taken for granted. */
export type Node = Record<string, unknown>;

const MAX_HOPS = 10;
/** What a step that writes nothing is counted as, in characters. */
const STEP_CHARS = 10;

/** With merge keys, and without dates, which would turn a version such as 2026-03-14 into a time. */
const YAML = CORE_SCHEMA.extend({
  implicit: [new Type("tag:yaml.org,2002:merge", { kind: "scalar", resolve: (text) => text === "<<" })],
});

export const isNode = (value: unknown): value is Node =>
  typeof value === "object" && value !== null && !Array.isArray(value);
export const nodeOf = (value: unknown): Node => (isNode(value) ? value : {});
const listOf = (value: unknown): unknown[] => (Array.isArray(value) ? value : []);

/** Undefined unless the text is an OpenAPI or Swagger document, in JSON or YAML. */
export function parseApi(text: string): Node | undefined {
  try {
    const root = nodeOf(
      text.trimStart().startsWith("{") ? JSON.parse(text) : load(text, { schema: YAML, json: true }),
    );
    return (root.openapi || root.swagger) && isNode(root.paths ?? root.webhooks ?? root.components)
      ? root
      : undefined;
  } catch {
    return undefined;
  }
}

/** A document while it is written. References and aliases can repeat a part without end, so all reading is counted. */
export interface Api {
  root: Node;
  /** The references that lead to other files, or nowhere. */
  unresolved: Set<string>;
  /** A string, number or boolean as text. Anything else is empty. */
  text(value: unknown): string;
  entries(value: unknown): [string, unknown][];
  list(value: unknown): unknown[];
  /** The object itself, or what its `$ref` leads to. */
  resolve(value: unknown): Node;
}

/** Each method throws `too_large` once `maxChars` are spent. */
export function openApi(root: Node, maxChars: number): Api {
  const unresolved = new Set<string>();
  let left = maxChars;
  function spend(chars: number): void {
    left -= chars + STEP_CHARS;
    if (left < 0)
      throw new Failure("too_large", "The OpenAPI document repeats its parts too often to be written out.");
  }
  function text(value: unknown): string {
    const written = /^(?:string|number|boolean)$/.test(typeof value) ? String(value).trim() : "";
    spend(typeof value === "string" ? value.length : 0);
    return written;
  }
  function target(reference: string): unknown {
    const [start, ...steps] = percentDecode(reference).split("/");
    let value: unknown = start === "#" ? root : undefined;
    for (const step of steps) {
      const name = step.replaceAll("~1", "/").replaceAll("~0", "~");
      value =
        typeof value === "object" && value && Object.hasOwn(value, name)
          ? Reflect.get(value, name)
          : undefined;
    }
    if (value === undefined) unresolved.add(reference);
    return value;
  }
  return {
    root,
    unresolved,
    text,
    entries: (value) => Object.entries(nodeOf(value)).map(([name, inner]) => [text(name), inner]),
    list(value): unknown[] {
      spend(listOf(value).length * STEP_CHARS);
      return listOf(value);
    },
    resolve(value): Node {
      let node = nodeOf(value);
      for (let hops = 0; hops < MAX_HOPS && typeof node.$ref === "string"; hops++)
        node = nodeOf(target(text(node.$ref)));
      return node;
    },
  };
}
