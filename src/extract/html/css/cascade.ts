import type { ParsedPage, StyleSheet } from "../dom/parse.js";
import { type Element, isElement, walk } from "../dom/tree.js";
import { type Declarations, declare, noDeclarations } from "./declarations.js";
import { Matcher, type Test } from "./matcher.js";
import { ALL_SCREENS } from "./media.js";
import { OPENED_NAME, parseSelectors, type Selector, withStatesMet } from "./selector.js";
import { ALWAYS, parseSheet, parseStyleAttribute, underMedia } from "./sheet.js";
import { type Source, Style } from "./style.js";

interface Rule extends Source {
  selector: Selector;
  layer: number;
  order: number;
  /** It may apply at some time, but cannot be counted on. */
  isDoubtful: boolean;
  test: Test;
}

/** The rules of the page, or of one shadow root. */
interface Index {
  /** Those that could match now, by their key. */
  byKey: Map<string, Rule[]>;
  /** All, by each name of the element that they style, or else by their key. */
  byName: Map<string, Rule[]>;
}

/** Old attributes that say what a style would. */
const HINTS = Object.entries({ bgcolor: "background-color", background: "background-image" });
/** The class or id that a selector ends with, when it has no parts that could hold a comma. */
const LAST_NAME = /[.#][\w-]+(?=(?:::?[\w-]+)*\s*$)/;
const MAX_RELATED = 200;
const MAX_SOURCES = 100;
const NONE: never[] = [];

function addTo<Value>(lists: Map<string, Value[]>, key: string, value: Value): void {
  if (!lists.get(key)?.push(value)) lists.set(key, [value]);
}

const byStrength = (a: Rule, b: Rule): number =>
  b.layer - a.layer || b.selector.specificity - a.selector.specificity || b.order - a.order;

/** Applies the style sheets that the page itself holds, and its `style` attributes. */
export class Cascade {
  /** The page has style sheets that were not fetched, and that may say anything. */
  readonly isPartial: boolean;
  private readonly matcher: Matcher;
  private readonly styles = new Map<Element, Style>();
  /** The rules that may come to apply to an element, or that style its `::before` and `::after`. */
  private readonly doubtful = new Map<Element, Rule[]>();
  private readonly indexes = new Map<Element | undefined, Index>();
  private readonly attributes = new Map<string, Source>();
  private readonly classLists = new Map<string, string[]>();

  constructor(page: ParsedPage) {
    const { html, root, styleSheets, relations } = page;
    this.matcher = new Matcher(page);
    this.isPartial =
      relations.has("stylesheet") ||
      /\.css\b/.test(relations.get("preload") ?? "") ||
      styleSheets.some(({ text }) => text.includes("@import"));
    if (styleSheets.length > 0) this.index(styleSheets, page);
    const index = this.indexes.get(undefined);
    this.visit(root, index, this.visit(html, index, undefined));
  }

  /** Whether some rules were too costly to apply. */
  get gaveUp(): boolean {
    return this.matcher.gaveUp;
  }

  /** Nothing if no rule that matters reaches the element. */
  styleOf(element: Element): Style | undefined {
    return this.styles.get(element);
  }

  /** Whether a `::before` or `::after` may paint something behind its text. */
  isDecorated(element: Element): boolean {
    return this.doubtful.get(element)?.some(({ selector }) => selector.isDecoration) ?? false;
  }

  /**
   * The rules that a reader or a script may bring to bear on an element: those for states such as `:hover`, and those
   * that lack only a class, as `.tab.active` does beside `.tab`. `isCause` tells the rules whose effect is to be undone.
   */
  laterSources(element: Element, isCause: (source: Source) => boolean): Source[] {
    const now = this.styles.get(element)?.sources ?? NONE;
    const causes = now.filter(isCause).flatMap(({ selector }) => selector ?? NONE);
    const undoes = ({ names, ownNames, key }: Selector): boolean =>
      (ownNames.length > 0 && names.some((name) => OPENED_NAME.test(name))) ||
      causes.some((cause) =>
        cause.ownNames.length > 0 && ownNames.length > 0
          ? cause.ownNames.some((name) => ownNames.includes(name))
          : cause.names.length > 0 && key === cause.key && cause.names.every((name) => names.includes(name)),
      );
    const keys = [...this.namesOf(element), ...causes.map(({ key }) => key)];
    const related = [...this.indexes.values()]
      .slice(0, MAX_RELATED)
      .flatMap(({ byName }) => keys.flatMap((key) => byName.get(key)?.slice(0, MAX_RELATED) ?? NONE))
      .filter((rule) => causes.length > 0 && !now.includes(rule) && undoes(rule.selector));
    return [...(this.doubtful.get(element) ?? NONE), ...related].filter(
      ({ selector }) => !selector.isDecoration,
    );
  }

  private namesOf({ id, className }: Element): string[] {
    let names = this.classLists.get(className);
    if (!names) {
      names = [...new Set(className.match(/\S+/g))].map((name) => `.${name}`);
      this.classLists.set(className, names);
    }
    return id ? [...names, `#${id}`] : names;
  }

  private index(sheets: StyleSheet[], { html, root }: ParsedPage): void {
    const present = new Set([...this.namesOf(html), ...this.namesOf(root)]);
    walk(root, (element) => {
      for (const name of this.namesOf(element)) present.add(name);
    });
    const layers = new Map<string, number>();
    let order = 0;
    for (const { text, media, scope, isFallback } of sheets) {
      const index = this.indexes.get(scope) ?? { byKey: new Map(), byName: new Map() };
      this.indexes.set(scope, index);
      const rules = parseSheet(text, underMedia({ ...ALWAYS, isDoubtful: isFallback }, media), layers);
      for (const { selectors, declarations, screens, layer, isDoubtful } of rules) {
        if (isForOtherPages(selectors, present)) continue;
        for (const selector of parseSelectors(selectors)) {
          const { tokens, names, ownNames, key, isPassing, isDecoration } = selector;
          if (isDecoration && !paints(declarations)) continue;
          const rule: Rule = {
            declarations,
            screens,
            selector,
            layer,
            order: order++,
            isDoubtful: isDoubtful || isPassing || isDecoration,
            test: this.matcher.compile(isPassing ? withStatesMet(tokens) : tokens),
          };
          if (names.every((name) => present.has(name))) addTo(index.byKey, key, rule);
          for (const name of ownNames.length > 0 ? ownNames : [key]) addTo(index.byName, name, rule);
        }
      }
    }
  }

  private visit(element: Element, index: Index | undefined, outer: Style | undefined): Style | undefined {
    const sources: Source[] = index && !this.matcher.isSpent ? this.rulesFor(element, index) : [];
    const { style } = element.attributes;
    if (style) sources.unshift(this.attributeSource(style));
    const hints = hintsOf(element);
    if (hints) sources.push({ declarations: hints, screens: ALL_SCREENS });
    const own = sources.length > 0 ? new Style(sources, outer) : undefined;
    if (own) this.styles.set(element, own);
    const within = element.tag === "template" ? this.indexes.get(element) : index;
    for (const child of element.children) if (isElement(child)) this.visit(child, within, own ?? outer);
    return own ?? outer;
  }

  private rulesFor(element: Element, { byKey }: Index): Rule[] {
    const rules: Rule[] = [];
    const doubtful: Rule[] = [];
    const tryKey = (key: string): void => {
      for (const rule of byKey.get(key) ?? NONE) {
        if (!this.matcher.isSpent && rule.test(element)) (rule.isDoubtful ? doubtful : rules).push(rule);
      }
    };
    tryKey("*");
    tryKey(element.tag);
    for (const name of this.namesOf(element)) tryKey(name);
    for (const name in element.attributes) tryKey(`[${name}`);
    if (element.className) tryKey("[class");
    if (element.id) tryKey("[id");
    if (doubtful.length > 0) this.doubtful.set(element, doubtful.slice(0, MAX_SOURCES));
    this.matcher.gaveUp ||= rules.length > MAX_SOURCES;
    return rules.sort(byStrength).slice(0, MAX_SOURCES);
  }

  private attributeSource(style: string): Source {
    const source = this.attributes.get(style) ?? {
      declarations: parseStyleAttribute(style),
      screens: ALL_SCREENS,
    };
    this.attributes.set(style, source);
    return source;
  }
}

/** Most of a framework's rules are, and parsing their selectors would be most of the work. */
function isForOtherPages(selectors: string, present: Set<string>): boolean {
  if (/[(\\"'[]/.test(selectors)) return false;
  return selectors.split(",").every((selector) => {
    const tail = selector.slice(-200);
    const name = LAST_NAME.exec(tail);
    // In `.tab.active`, the page may have the first class alone.
    return name !== null && !present.has(name[0]) && !/[.#][\w-]+$/.test(tail.slice(0, name.index));
  });
}

function paints({ normal, important }: Declarations): boolean {
  return [normal, important].some(
    (values) => values?.has("background-color") || values?.has("background-image"),
  );
}

function hintsOf({ tag, attributes }: Element): Declarations | undefined {
  const colour = tag === "font" ? attributes.color : tag === "body" ? attributes.text : undefined;
  if (!colour && !attributes.bgcolor && !attributes.background) return undefined;
  const declarations = noDeclarations();
  const add = (property: string, value = ""): void =>
    declare(declarations, property, /^[\da-f]{6}$/i.test(value) ? `#${value}` : value);
  add("color", colour);
  for (const [attribute, property] of HINTS) add(property, attributes[attribute]);
  return declarations;
}
