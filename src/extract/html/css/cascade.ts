import type { ParsedPage, StyleSheet } from "../dom/parse.js";
import { type Element, isShadowRoot, listOf } from "../dom/tree.js";
import { hintsOf } from "./attributes.js";
import { Declarations } from "./declarations.js";
import { addTo, ElementIndex } from "./elements.js";
import { ASSUMED_SHEET, lacksSheets } from "./linked.js";
import { Matcher } from "./matcher.js";
import { ALL_SCREENS } from "./media.js";
import { HOST, outlineSelectors } from "./outline.js";
import { createRemovalTest } from "./removed.js";
import { Rule } from "./rule.js";
import { OPENED_NAME } from "./selector.js";
import { conditionsOf, parseSheet } from "./sheet.js";
import { type Source, Style } from "./style.js";

const MAX_RELATED = 200;
const NONE: never[] = listOf();

const listsUnder = (keys: Iterable<string>, lists: Map<string, Rule[]>): Rule[][] =>
  Array.from(keys, (key) => lists.get(key)).filter((rules) => rules !== undefined);

/**
 * Applies the style sheets that the page itself holds, and its `style` attributes. Styling every element would take
 * half as long as all extraction, so it works out only what it is asked. Ask before changing the tree.
 */
export class Cascade {
  /** The page has style sheets that were not fetched, and that may say anything. */
  readonly isPartial: boolean;
  private readonly page: ParsedPage;
  private readonly matcher: Matcher;
  private readonly elements: ElementIndex;
  /** The rules that could match now, by their key. */
  private readonly byKey = new Map<string, Rule[]>();
  /** Those of each list that set a property. */
  private readonly setters = new Map<Rule[], Map<string, Rule[]>>();
  /** All rules, by each name of the element that they style, or else by their key. */
  private readonly byName = new Map<string, Rule[]>();
  /** The rules for the `::before` and `::after` of elements, by a class or an id. */
  private readonly decorations: Rule[] = listOf();
  /** What an element's own attributes declare. */
  private readonly inline = new Map<Element, Source>();
  private readonly hints = new Map<Element, Source>();
  /** The elements that have each of those. Many share one. */
  private readonly holders = new Map<Declarations, Element[]>();
  /** The shadow roots with styles for more than their hosts. */
  private readonly styledScopes = new Set<Element | undefined>();
  private readonly styles = new Map<Element, Style>();
  private ruleCount = 0;

  constructor(page: ParsedPage) {
    this.page = page;
    this.isPartial = lacksSheets(page);
    this.elements = new ElementIndex([page.html, page.root]);
    this.matcher = new Matcher(page, this.elements);
    this.readAttributes();
    this.readSheets([{ text: ASSUMED_SHEET, media: "" }, ...page.styleSheets]);
  }

  /** Whether some rules were too costly to apply. */
  get gaveUp(): boolean {
    return this.matcher.gaveUp;
  }

  /** The declarations of some kind, by the elements that they reach, be they overridden there or not. */
  reachedBy(
    isOfKind: (declarations: Declarations, isInline: boolean) => boolean,
  ): Map<Element, Declarations[]> {
    const reached = new Map<Element, Declarations[]>();
    for (const [declarations, elements] of this.holders)
      if (isOfKind(declarations, true)) for (const element of elements) addTo(reached, element, declarations);
    for (const [key, rules] of this.byKey) {
      for (const rule of rules) {
        if (this.matcher.isSpent || !isOfKind(rule.declarations, false) || rule.isDoubtful) continue;
        if (key[0] === "[") this.matcher.spend(this.elements.all.length);
        for (const element of this.elements.withKey(key))
          if (this.matches(rule, element)) addTo(reached, element, rule.declarations);
      }
    }
    return reached;
  }

  /** The elements whose `::before` or the like has declarations of some kind. */
  decoratedBy(isOfKind: (declarations: Declarations) => boolean): Element[] {
    return this.decorations
      .filter((rule) => isOfKind(rule.declarations))
      .flatMap((rule) =>
        this.matcher.isSpent
          ? NONE
          : this.elements.withKey(rule.outline.key).filter((element) => this.matches(rule, element)),
      );
  }

  withTag(tag: string): Element[] {
    return this.elements.withKey(tag);
  }

  withClass(pattern: RegExp): Element[] {
    return this.elements.withClass(pattern);
  }

  /** Whether a host's shadow root may style its children otherwise than the host is. */
  restylesSlots(host: Element): boolean {
    const shadow = this.elements.shadowOf(host);
    return shadow !== undefined && this.styledScopes.has(shadow);
  }

  styleOf(element: Element): Style {
    let style = this.styles.get(element);
    if (!style) {
      const { root, html } = this.page;
      const parent = element === root ? html : element.parent;
      const lists = this.listsFor(element);
      style = new Style(
        (property) => this.sourcesOf(element, lists, property),
        () => parent && this.styleOf(parent),
      );
      this.styles.set(element, style);
    }
    return style;
  }

  /** The rules that set some properties for its `::before` and the like, the strongest first. */
  decorationsOf(element: Element, properties: string[]): Source[] {
    return this.settersIn(this.listsFor(element), properties)
      .filter((rule) => rule.isDecoration && this.matches(rule, element))
      .sort(Rule.byStrength);
  }

  /**
   * The rules for some properties that a reader or a script may bring to bear on an element: those for states such as
   * `:hover`, and those that lack only a class, as `.tab.active` does beside `.tab`. `cause` matches the declarations
   * whose effect is to be undone.
   */
  laterSources(element: Element, properties: string[], cause: RegExp): Source[] {
    const style = this.styleOf(element);
    const now = properties.flatMap((property) => style.sourcesOf(property));
    const causes = now.flatMap((source) =>
      source instanceof Rule && source.declarations.mayHold(cause) ? source.outline : NONE,
    );
    const undoes = ({ outline: { names, ownNames, key } }: Rule): boolean =>
      (ownNames.length > 0 && names.some((name) => OPENED_NAME.test(name))) ||
      causes.some((other) =>
        other.ownNames.length > 0 && ownNames.length > 0
          ? other.ownNames.some((name) => ownNames.includes(name))
          : other.names.length > 0 && key === other.key && other.names.every((name) => names.includes(name)),
      );
    const keys =
      causes.length > 0 ? [...this.elements.namesOf(element), ...causes.map(({ key }) => key)] : NONE;
    const related = this.settersIn(listsUnder(new Set(keys), this.byName), properties);
    const later = [
      ...this.settersIn(this.listsFor(element), properties).filter((rule) =>
        // A component's script sets the attributes that its other rules wait for.
        rule.isForHost
          ? rule.scope === this.elements.shadowOf(element) && !now.includes(rule)
          : rule.isDoubtful && this.matches(rule, element),
      ),
      ...related.filter((rule) => undoes(rule) && !now.includes(rule)),
    ];
    return later.slice(0, MAX_RELATED).filter(({ isDecoration }) => !isDecoration);
  }

  private readAttributes(): void {
    const parsed = new Map<string, Source>();
    for (const element of this.elements.all) {
      const { style } = element.attributes;
      if (style) {
        const source = parsed.get(style) ?? {
          declarations: new Declarations(style),
          screens: ALL_SCREENS,
        };
        parsed.set(style, source);
        this.inline.set(element, source);
        this.styledScopes.add(this.elements.scopeOf(element));
        addTo(this.holders, source.declarations, element);
      }
      const declarations = hintsOf(element);
      if (!declarations) continue;
      this.hints.set(element, { declarations, screens: ALL_SCREENS });
      this.holders.set(declarations, [element]);
    }
  }

  private readSheets(sheets: StyleSheet[]): void {
    const layers = new Map<string, number>();
    const isRemoved = createRemovalTest(this.page.scripts);
    for (const { text, media, scope, isFallback, names = NONE } of sheets) {
      const conditions = conditionsOf(media, isFallback || names.some(isRemoved));
      parseSheet(text, conditions, layers, {
        spend: (steps) => this.matcher.spend(steps),
        rule: (written) => {
          for (const outline of outlineSelectors(written.selectors, this.elements))
            this.addRule(new Rule(outline, written, scope, this.ruleCount++));
        },
      });
    }
  }

  private addRule(rule: Rule): void {
    const { text, names, ownNames, key } = rule.outline;
    // Each level of brackets goes over the selector again.
    if (text.includes("(")) this.matcher.spend(text.length * text.split("(").length);
    if (rule.scope && !rule.isForHost) this.styledScopes.add(rule.scope);
    if (names.every((name) => this.elements.has(name))) {
      addTo(this.byKey, key, rule);
      if (names.length > 0 && /:(?:before|after)\s*$/.test(text)) this.decorations.push(rule);
    }
    for (const name of ownNames.length > 0 ? ownNames : [key]) addTo(this.byName, name, rule);
  }

  private matches(rule: Rule, element: Element): boolean {
    const { elements, matcher } = this;
    // A browser has no element for a shadow root's template.
    if (!matcher.spend() || isShadowRoot(element)) return false;
    if (!rule.isForHost) return rule.scope === elements.scopeOf(element) && rule.matches(element, matcher);
    const shadow = elements.shadowOf(element);
    return shadow !== undefined && rule.scope === shadow && rule.matches(shadow, matcher);
  }

  /** The lists of the rules whose key the element has. */
  private listsFor(element: Element): Rule[][] {
    const keys = ["*", element.tag].concat(this.elements.namesOf(element));
    if (element.className) keys.push("[class");
    if (element.id) keys.push("[id");
    if (this.elements.shadowOf(element)) keys.push(HOST);
    for (const name in element.attributes) keys.push(`[${name}`);
    return listsUnder(keys, this.byKey);
  }

  private settersIn(lists: Rule[][], properties: string[]): Rule[] {
    const found: Rule[] = listOf();
    for (const rules of lists) {
      const byProperty = this.setters.get(rules) ?? new Map<string, Rule[]>();
      if (byProperty.size === 0) this.setters.set(rules, byProperty);
      for (const property of properties) {
        let setters = byProperty.get(property);
        if (!setters && this.matcher.spend(rules.length)) {
          setters = rules.filter(({ declarations }) => declarations.sets(property));
          byProperty.set(property, setters);
        }
        if (setters && this.matcher.spend(setters.length)) for (const rule of setters) found.push(rule);
      }
    }
    return found;
  }

  private sourcesOf(element: Element, lists: Rule[][], property: string): Source[] {
    const rules = this.settersIn(lists, [property]).filter(
      (rule) => !rule.isDoubtful && this.matches(rule, element),
    );
    const sources: Source[] = rules.sort(Rule.byStrength);
    const [inline, hints] = [this.inline.get(element), this.hints.get(element)];
    if (inline) sources.unshift(inline);
    if (hints) sources.push(hints);
    return sources;
  }
}
