import { decodeHTML } from "entities";
import { isRecord } from "../../../contract/json-schema.js";
import type { AddEntry } from "./listing.js";

/** A string, which is passed over, or a key without quotes, as Sphinx wrote them before version 5. */
const STRING_OR_BARE_KEY = /"(?:[^"\\]+|\\.)*"?|(?<=[{,])([\w$]+)(?=:)/g;
/** `name domain:role priority uri title`, where only the name and the title may hold spaces. */
const INVENTORY_LINE = /^(.{1,300}?) ([^\s:]+:\S+) -?\d+ (\S*) (.*)$/;
const MAX_LINE_CHARS = 1000;
/** A word or a name is repeated for each page that has it, so a long one could make gigabytes of a small file. */
const MAX_WORD_CHARS = 40;
const MAX_NAME_CHARS = 300;

const listOf = (value: unknown): unknown[] => (Array.isArray(value) ? value : [value]);
const fieldsOf = (value: unknown): [string, unknown][] => (isRecord(value) ? Object.entries(value) : []);

const textOf = (value: unknown, maxChars: number): string =>
  typeof value === "string" ? value.slice(0, maxChars) : "";

/** The argument of `Search.setIndex(…)`, read as data. */
function dataIn(script: string): unknown {
  const data = script.slice(script.indexOf("{"), script.lastIndexOf("}") + 1);
  if (data.includes('"docnames":')) return JSON.parse(data);
  return JSON.parse(data.replace(STRING_OR_BARE_KEY, (found, key) => (key ? `"${key}"` : found)));
}

/** `searchindex.js` gives each page's title, headings, objects and stemmed words. It refers to pages by number. */
export function readSearchIndex(script: string, suffix: string, add: AddEntry): void {
  const index = dataIn(script);
  if (!isRecord(index) || !Array.isArray(index.docnames)) return;
  const titles = listOf(index.titles);
  const pages = index.docnames.map((name) => ({
    name: textOf(name, MAX_NAME_CHARS),
    labels: [""],
    words: [""],
  }));
  const pageAt = (place: unknown): (typeof pages)[number] | undefined => {
    const [number] = listOf(place);
    return typeof number === "number" ? pages[number] : undefined;
  };

  for (const [word, places] of [index.terms, index.titleterms].flatMap(fieldsOf))
    for (const place of listOf(places)) pageAt(place)?.words.push(textOf(word, MAX_WORD_CHARS));
  for (const [label, places] of [index.alltitles, index.indexentries].flatMap(fieldsOf))
    for (const place of listOf(places)) pageAt(place)?.labels.push(textOf(label, MAX_NAME_CHARS));
  for (const [prefix, members] of fieldsOf(index.objects)) {
    // Since Sphinx 4.3 members are a list, each with its name last. Before, they were keyed by name.
    const named = Array.isArray(members) ? members.map((each) => [listOf(each)[4], each]) : fieldsOf(members);
    for (const [name, place] of named)
      pageAt(place)?.labels.push(
        [prefix, name]
          .map((part) => textOf(part, MAX_NAME_CHARS))
          .filter(Boolean)
          .join("."),
      );
  }

  pages.forEach(({ name, labels, words }, at) => {
    const path = suffix === "/" ? `${name}/`.replace(/(?<=^|\/)index\/$/, "") : name + suffix;
    const title = decodeHTML(textOf(titles[at], MAX_LINE_CHARS).replace(/<[^<>]*>/g, ""));
    add({ url: `./${path}`, title, labels, texts: [words.join(" ")] });
  });
}

/** The unpacked lines of `objects.inv`. */
export function readInventory(text: string, add: AddEntry): void {
  for (const [line] of text.matchAll(/.+/g)) {
    const [, name, role, uri = "", shown] =
      (line.length <= MAX_LINE_CHARS && INVENTORY_LINE.exec(line)) || [];
    if (!name) continue;
    const label = shown && shown !== "-" ? shown : name;
    const url = `./${uri.replace(/\$$/, () => name)}`;
    add(role === "std:doc" ? { url, title: label } : { url, labels: [label] });
  }
}
