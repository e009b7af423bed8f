// The XML of a document's parts. Programs choose their own prefixes, so names are kept without them.

export interface Xml {
  name: string;
  /** By name without prefix. A prefixed `id` is also `r:id`, as it stands beside a plain one. */
  attributes: Record<string, string | undefined>;
  children: (Xml | string)[];
}

/** The child elements, or those of a name. */
export function elements(parent: Xml | undefined, name?: string): Xml[] {
  return (parent?.children ?? []).filter(
    (node): node is Xml => typeof node !== "string" && (!name || node.name === name),
  );
}

function firstNamed({ children }: Xml, name: string): Xml | undefined {
  for (const node of children) if (typeof node !== "string" && node.name === name) return node;
  return undefined;
}

/** Follows a path of names, by the first child that has each. */
export function child(parent: Xml | undefined, ...path: string[]): Xml | undefined {
  let found = parent;
  for (const name of path) found = found && firstNamed(found, name);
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
