// The XML of a document's parts. Programs choose their own prefixes, so names are kept without them.
import { Tokenizer } from "htmlparser2";
import { damaged } from "../failures.js";

export interface Xml {
  name: string;
  /** By name without prefix. A prefixed `id` is also `r:id`, as it stands beside a plain one. */
  attributes: Record<string, string | undefined>;
  children: (Xml | string)[];
}

/** Is told of each element as it ends, and returns true to have it dropped. So a sheet is never in memory as XML. */
export type Consume = (element: Xml, parent: Xml) => boolean;

const MAX_DEPTH = 200;
const COLON = 0x3a;

/** No entity is expanded but XML's own, and nothing that the document names is fetched. */
export function readXml(source: string, consume?: Consume): Xml {
  const document: Xml = { name: "", attributes: {}, children: [] };
  const around: Xml[] = [];
  let current = document;
  let [attribute, value, isPrefixed] = ["", "", false];
  const localName = (start: number, end: number): string => {
    let from = end;
    while (from > start && source.charCodeAt(from - 1) !== COLON) from--;
    isPrefixed = from > start;
    return source.slice(from, end);
  };
  const addText = (text: string): void => {
    const { children } = current;
    const last = children[children.length - 1];
    if (typeof last === "string") children[children.length - 1] = last + text;
    else children.push(text);
  };
  const close = (): void => {
    const [element, parent] = [current, around.pop()];
    if (!parent) return;
    if (!consume?.(element, parent)) parent.children.push(element);
    current = parent;
  };
  const ignore = (): void => undefined;
  const tokenizer = new Tokenizer(
    { xmlMode: true },
    {
      onopentagname(start, end): void {
        if (around.push(current) > MAX_DEPTH) throw damaged("document");
        current = { name: localName(start, end), attributes: {}, children: [] };
      },
      onattribname(start, end): void {
        attribute = localName(start, end);
        value = "";
      },
      onattribdata(start, end): void {
        value += source.slice(start, end);
      },
      onattribentity(code): void {
        value += String.fromCodePoint(code);
      },
      onattribend(): void {
        if (isPrefixed && attribute === "id") current.attributes["r:id"] = value;
        current.attributes[attribute] ??= value;
      },
      ontext: (start, end) => addText(source.slice(start, end)),
      ontextentity: (code) => addText(String.fromCodePoint(code)),
      oncdata: (start, end, closing) => addText(source.slice(start, end - closing)),
      onclosetag: close,
      onselfclosingtag: close,
      onopentagend: ignore,
      oncomment: ignore,
      ondeclaration: ignore,
      onprocessinginstruction: ignore,
      onend: ignore,
    },
  );
  tokenizer.write(source);
  tokenizer.end();
  if (around.length > 0) throw damaged("document");
  return elements(document)[0] ?? document;
}

/** The child elements, or those of a name. */
export function elements(parent: Xml | undefined, name?: string): Xml[] {
  return (parent?.children ?? []).filter(
    (node): node is Xml => typeof node !== "string" && (!name || node.name === name),
  );
}

/** Follows a path of names, by the first child that has each. */
export function child(parent: Xml | undefined, ...path: string[]): Xml | undefined {
  let found = parent;
  for (const name of path)
    found = found?.children.find((node): node is Xml => typeof node !== "string" && node.name === name);
  return found;
}

/** The descendants of a name, without those inside one another. */
export function descendants(parent: Xml | undefined, name: string, found: Xml[] = []): Xml[] {
  for (const node of parent?.children ?? []) {
    if (typeof node === "string") continue;
    if (node.name === name) found.push(node);
    else descendants(node, name, found);
  }
  return found;
}

export function textIn(node: Xml | string | undefined): string {
  if (typeof node !== "object") return node ?? "";
  let text = "";
  for (const inner of node.children) text += textIn(inner);
  return text;
}

/** The `val` attribute at the end of a path, where Office keeps most properties. */
export const settingOf = (parent: Xml | undefined, ...path: string[]): string | undefined =>
  child(parent, ...path)?.attributes.val;

export const isTrue = (value: string | undefined): boolean =>
  value === "1" || value === "true" || value === "on";

/** A switch is on by being there, unless its value says otherwise. */
export function switchOf(parent: Xml | undefined, name: string): boolean | undefined {
  const element = child(parent, name);
  return element && isTrue(element.attributes.val ?? "1");
}

export const keyedBy = (attribute: string, some: Xml[]): Map<string | undefined, Xml> =>
  new Map(some.map((element) => [element.attributes[attribute] ?? "", element]));

/** Of content that is given twice, for new programs and for old ones, the first. */
export const chosenIn = (alternatives: Xml): Xml | undefined =>
  elements(alternatives).find((choice) => elements(choice).length > 0);
