import { type Element, isElement, isOpaque, isShadowRoot, listOf } from "../dom/tree.js";
import { HOST } from "./outline.js";

const NONE: never[] = listOf();

/** The elements with one `class` attribute. Most repeat another's. */
class Kind {
  readonly className: string;
  readonly names: string[];
  readonly elements: Element[] = listOf();

  constructor(className: string) {
    this.className = className;
    this.names = className.match(/[^ \t\n\f]+/g) ?? NONE;
  }
}

export function addTo<Key, Value>(lists: Map<Key, Value[]>, key: Key, value: Value): void {
  if (!lists.get(key)?.push(value)) lists.set(key, listOf(value));
}

/** A page's elements, by the keys of the selectors that could match them: `.a`, `#b`, `[c`, `:host`, a tag, or `*`. */
export class ElementIndex {
  readonly all: Element[] = listOf();
  private readonly byKey = new Map<string, Element[]>([["*", this.all]]);
  private readonly byId = new Map<string, Element[]>();
  private readonly kinds = new Map<string, Kind>();
  private readonly kindsByClass = new Map<string, Kind[]>();
  /** The templates that elements lie in. */
  private readonly scopes = new Map<Element, Element>();
  /** The shadow root of each host. */
  private readonly shadows = new Map<Element, Element>();

  constructor(roots: Element[]) {
    for (const root of roots) this.add(root, undefined);
  }

  /** Whether any element has this class or id, given as `.a` or `#b`. */
  has(name: string): boolean {
    return (name[0] === "." ? this.kindsByClass : this.byId).has(name.slice(1));
  }

  withKey(key: string): Element[] {
    const [sign, name] = [key[0], key.slice(1)];
    if (sign === "#") return this.byId.get(name) ?? NONE;
    let elements = this.byKey.get(key);
    if (!elements) {
      if (sign === ".") elements = this.kindsByClass.get(name)?.flatMap((kind) => kind.elements) ?? NONE;
      else if (sign === "[")
        elements = this.all.filter((element) => attributeOf(element, name) !== undefined);
      else elements = NONE;
      this.byKey.set(key, elements);
    }
    return elements;
  }

  /** Those with a class whose name matches. */
  withClass(pattern: RegExp): Element[] {
    return [...this.kindsByClass.keys()]
      .filter((name) => pattern.test(name))
      .flatMap((name) => this.withKey(`.${name}`));
  }

  scopeOf(element: Element): Element | undefined {
    return this.scopes.get(element);
  }

  shadowOf(host: Element): Element | undefined {
    return this.shadows.get(host);
  }

  classesOf({ className }: Element): string[] {
    return (className && this.kinds.get(className)?.names) || NONE;
  }

  /** Its classes and id, as `.a` and `#b`. */
  namesOf(element: Element): string[] {
    const names = Array.from(this.classesOf(element), (name) => `.${name}`);
    if (element.id) names.push(`#${element.id}`);
    return names;
  }

  private add(element: Element, scope: Element | undefined): void {
    const { tag, id, className, parent, children } = element;
    this.all.push(element);
    addTo(this.byKey, tag, element);
    if (id) addTo(this.byId, id, element);
    if (className) {
      const kind = this.kinds.get(className) ?? this.addKind(className);
      kind.elements.push(element);
      // One string for all, which later steps look up and compare much faster than equal slices of the page.
      element.className = kind.className;
    }
    if (scope) this.scopes.set(element, scope);
    if (isShadowRoot(element) && parent && !this.shadows.has(parent)) {
      this.shadows.set(parent, element);
      addTo(this.byKey, HOST, parent);
    }
    if (isOpaque(element)) return;
    for (const child of children) if (isElement(child)) this.add(child, tag === "template" ? element : scope);
  }

  private addKind(className: string): Kind {
    const kind = new Kind(className);
    for (const name of kind.names) addTo(this.kindsByClass, name, kind);
    this.kinds.set(className, kind);
    return kind;
  }
}

export const attributeOf = (element: Element, name: string): string | undefined =>
  name === "class" || name === "id"
    ? (name === "id" ? element.id : element.className) || undefined
    : element.attributes[name];
