import { type Attributes, NO_ATTRIBUTES } from "./attributes.js";
import { BLOCK_TAGS, setOf } from "./tree.js";

/** Reads the name that lies between two places in a page. */
type NameReader<Name> = (html: string, start: number, end: number) => Name;

const [CAPITAL_A, CAPITAL_Z, CASE_BIT] = [65, 90, 32];

function lowerCodeAt(text: string, at: number): number {
  const code = text.charCodeAt(at);
  return code >= CAPITAL_A && code <= CAPITAL_Z ? code | CASE_BIT : code;
}

/** A name sliced from the page is a new string, slow to compare. Used as a key, it becomes the shared one. */
function shared<Name extends string>(name: Name): Name {
  return Object.keys({ [name]: 0 })[0] as Name;
}

/** Finds these names in either case, without making a string of each that the page has. */
function readerOf<Name extends string>(names: Name[]): NameReader<Name | undefined> {
  const byLength: Name[][] = [];
  for (const name of names) byLength[name.length] = [...(byLength[name.length] ?? []), shared(name)];
  return (html, start, end) => {
    const candidates = byLength[end - start];
    if (!candidates) return undefined;
    const first = lowerCodeAt(html, start);
    for (let index = 0; index < candidates.length; index++) {
      const name = candidates[index];
      if (name?.charCodeAt(0) !== first) continue;
      let at = 1;
      while (at < name.length && name.charCodeAt(at) === lowerCodeAt(html, start + at)) at++;
      if (at === name.length) return name;
    }
    return undefined;
  };
}

export type AttributeName = keyof Attributes | "class" | "id";

/** Nothing for an attribute that no step reads. */
export const attributeName: NameReader<AttributeName | undefined> = readerOf([
  "class",
  "id",
  ...Object.keys(NO_ATTRIBUTES),
] as AttributeName[]);

const commonTag = readerOf([
  ...setOf("a b br button code div em i img input label li link meta option script span strong style svg"),
  ...BLOCK_TAGS,
]);

export const tagName: NameReader<string> = (html, start, end) =>
  commonTag(html, start, end) ?? shared(html.slice(start, end).toLowerCase());
