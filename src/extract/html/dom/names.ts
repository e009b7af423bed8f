import { type Attributes, NO_ATTRIBUTES } from "./attributes.js";
import { BLOCK_TAGS, setOf } from "./tree.js";

/** A name sliced from the page is a new string, slow to compare and to use as a key. These are the shared ones. */
function sharedStrings<Name extends string>(names: Name[]): Map<string, Name> {
  // Using a string as a key makes it shared.
  const keys = Object.keys(Object.fromEntries(names.map((name) => [name, 0]))) as Name[];
  return new Map(keys.map((name) => [name, name]));
}

export type AttributeName = keyof Attributes | "class" | "id";
const ATTRIBUTES = sharedStrings([...Object.keys(NO_ATTRIBUTES), "class", "id"] as AttributeName[]);
const TAGS = sharedStrings([
  ...BLOCK_TAGS,
  ...setOf("a b br button code em i img input label link meta option script span strong style svg"),
]);

export function tagName(written: string): string {
  return TAGS.get(written) ?? TAGS.get(written.toLowerCase()) ?? written.toLowerCase();
}

/** Nothing for an attribute that no step reads. */
export function attributeName(written: string): AttributeName | undefined {
  return ATTRIBUTES.get(written.toLowerCase());
}
