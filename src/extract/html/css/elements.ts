import { type Element, isElement } from "../dom/tree.js";

const NONE: never[] = [];

export function addTo<Key, Value>(lists: Map<Key, Value[]>, key: Key, value: Value): void {
  if (!lists.get(key)?.push(value)) lists.set(key, [value]);
}

/** A page's elements, by the keys of the selectors that could match them: `.a`, `#b`, `[c`, a tag, or `*`. */
export class ElementIndex {
  readonly all: Element[] = [];
  private readonly byKey = new Map<string, Element[]>([["*", this.all]]);
  /** For each `class` attribute, its names and their lists. Most elements repeat one. */
  private readonly classes = new Map<string, { names: string[]; lists: Element[][] }>();
  /** The templates that elements lie in. */
  private readonly scopes = new Map<Element, Element>();

  constructor(roots: Element[]) {
    for (const root of roots) this.add(root, undefined);
  }

  /** Whether any element has this class or id. */
  has(name: string): boolean {
    return this.byKey.has(name);
  }

  withKey(key: string): Element[] {
    if (key[0] === "[" && !this.byKey.has(key)) {
      const name = key.slice(1);
      const holders = this.all.filter((element) => attributeOf(element, name) !== undefined);
      this.byKey.set(key, holders);
    }
    return this.byKey.get(key) ?? NONE;
  }

  scopeOf(element: Element): Element | undefined {
    return this.scopes.get(element);
  }

  /** Its classes and id, as `.a` and `#b`. */
  namesOf({ id, className }: Element): string[] {
    const names = this.classes.get(className)?.names ?? NONE;
    return id ? [...names, `#${id}`] : names;
  }

  private add(element: Element, scope: Element | undefined): void {
    const { tag, id, className, children } = element;
    this.all.push(element);
    addTo(this.byKey, tag, element);
    if (id) addTo(this.byKey, `#${id}`, element);
    if (className) for (const list of this.listsOf(className)) list.push(element);
    if (scope) this.scopes.set(element, scope);
    // No text is taken from these, and they may hold most of a page's elements.
    if (tag === "svg" || tag === "select") return;
    for (const child of children) if (isElement(child)) this.add(child, tag === "template" ? element : scope);
  }

  private listsOf(className: string): Element[][] {
    let entry = this.classes.get(className);
    if (!entry) {
      entry = { names: [], lists: [] };
      for (const word of className.split(/\s+/)) {
        const name = `.${word}`;
        const list = this.byKey.get(name) ?? [];
        if (list.length === 0) this.byKey.set(name, list);
        entry.names.push(name);
        entry.lists.push(list);
      }
      this.classes.set(className, entry);
    }
    return entry.lists;
  }
}

export const attributeOf = (element: Element, name: string): string | undefined =>
  name === "class" || name === "id"
    ? (name === "id" ? element.id : element.className) || undefined
    : element.attributes[name];
