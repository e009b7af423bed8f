import type { ParsedPage, StyleSheet } from "../dom/parse.js";
import type { Element } from "../dom/tree.js";
import { hintsOf } from "./attributes.js";
import { type Declarations, declares } from "./declarations.js";
import { addTo, ElementIndex } from "./elements.js";
import { ASSUMED_SHEET, lacksSheets } from "./linked.js";
import { Matcher, type Test } from "./matcher.js";
import { ALL_SCREENS } from "./media.js";
import { isForOtherPages, OPENED_NAME, parseSelectors, type Selector, withStatesMet } from "./selector.js";
import { ALWAYS, parseSheet, parseStyleAttribute, underMedia } from "./sheet.js";
import { type Source, Style } from "./style.js";

interface Rule extends Source {
  selector: Selector;
  layer: number;
  order: number;
  /** The shadow root whose sheet it is in. */
  scope: Element | undefined;
  /** It may apply at some time, but cannot be counted on. */
  isDoubtful: boolean;
  test: Test;
}

const MAX_RELATED = 200;
const MAX_SOURCES = 100;
const NONE: never[] = [];

const byStrength = (a: Rule, b: Rule): number =>
  b.layer - a.layer || b.selector.specificity - a.selector.specificity || b.order - a.order;

/**
 * Applies the style sheets that the page itself holds, and its `style` attributes. Styling every element would take
 * half as long as all extraction, so it styles those that it is asked about. Ask before changing the tree.
 */
export class Cascade {
  /** The page has style sheets that were not fetched, and that may say anything. */
  readonly isPartial: boolean;
  private readonly page: ParsedPage;
  private readonly matcher: Matcher;
  private readonly elements: ElementIndex;
  /** The rules that could match now, by their key. */
  private readonly byKey = new Map<string, Rule[]>();
  /** All rules, by each name of the element that they style, or else by their key. */
  private readonly byName = new Map<string, Rule[]>();
  /** What an element's own attributes declare. */
  private readonly inline = new Map<Element, Source>();
  private readonly hints = new Map<Element, Source>();
  private readonly styles = new Map<Element, Style>();
  /** The rules that may come to apply to an element, or that style its `::before` and `::after`. */
  private readonly doubtful = new Map<Element, Rule[]>();

  constructor(page: ParsedPage) {
    this.page = page;
    this.isPartial = lacksSheets(page);
    this.matcher = new Matcher(page);
    this.elements = new ElementIndex([page.html, page.root]);
    this.readAttributes();
    this.readSheets([{ text: ASSUMED_SHEET, media: "", isFallback: false }, ...page.styleSheets]);
  }

  /** Whether some rules were too costly to apply. */
  get gaveUp(): boolean {
    return this.matcher.gaveUp;
  }

  /** The elements that get a declaration of this kind, be it overridden or not. */
  reachedBy(isOfKind: (declarations: Declarations) => boolean): Set<Element> {
    const reached = new Set<Element>();
    for (const sources of [this.inline, this.hints])
      for (const [element, { declarations }] of sources) if (isOfKind(declarations)) reached.add(element);
    for (const [key, rules] of this.byKey) {
      for (const rule of rules) {
        if (rule.isDoubtful || this.matcher.isSpent || !isOfKind(rule.declarations)) continue;
        for (const element of this.elements.withKey(key))
          if (this.matches(rule, element)) reached.add(element);
      }
    }
    return reached;
  }

  styleOf(element: Element): Style {
    let style = this.styles.get(element);
    if (!style) {
      const { root, html } = this.page;
      const parent = element === root ? html : element.parent;
      const sources = [this.inline.get(element), ...this.rulesFor(element), this.hints.get(element)];
      style = new Style(
        sources.filter((source) => source !== undefined),
        () => parent && this.styleOf(parent),
      );
      this.styles.set(element, style);
    }
    return style;
  }

  /** Whether a `::before` or `::after` may paint something behind its text. */
  isDecorated(element: Element): boolean {
    this.styleOf(element);
    return this.doubtful.get(element)?.some(({ selector }) => selector.isDecoration) ?? false;
  }

  /**
   * The rules that a reader or a script may bring to bear on an element: those for states such as `:hover`, and those
   * that lack only a class, as `.tab.active` does beside `.tab`. `isCause` tells the rules whose effect is to be undone.
   */
  laterSources(element: Element, isCause: (declarations: Declarations) => boolean): Source[] {
    const now = this.styleOf(element).sources;
    const causes = now.flatMap(({ selector, declarations }) =>
      selector && isCause(declarations) ? selector : NONE,
    );
    const undoes = ({ names, ownNames, key }: Selector): boolean =>
      (ownNames.length > 0 && names.some((name) => OPENED_NAME.test(name))) ||
      causes.some((cause) =>
        cause.ownNames.length > 0 && ownNames.length > 0
          ? cause.ownNames.some((name) => ownNames.includes(name))
          : cause.names.length > 0 && key === cause.key && cause.names.every((name) => names.includes(name)),
      );
    const later = [...(this.doubtful.get(element) ?? NONE)];
    const keys =
      causes.length > 0 ? [...this.elements.namesOf(element), ...causes.map(({ key }) => key)] : NONE;
    for (const key of new Set(keys)) {
      for (const rule of this.byName.get(key) ?? NONE) {
        if (!this.matcher.spend()) break;
        if (undoes(rule.selector) && !now.includes(rule)) later.push(rule);
      }
    }
    return later.filter(({ selector }) => !selector.isDecoration).slice(0, MAX_RELATED);
  }

  private readAttributes(): void {
    const parsed = new Map<string, Source>();
    for (const element of this.elements.all) {
      const { style } = element.attributes;
      if (style) {
        const source = parsed.get(style) ?? {
          declarations: parseStyleAttribute(style),
          screens: ALL_SCREENS,
        };
        parsed.set(style, source);
        this.inline.set(element, source);
      }
      const declarations = hintsOf(element);
      if (declarations) this.hints.set(element, { declarations, screens: ALL_SCREENS });
    }
  }

  private readSheets(sheets: StyleSheet[]): void {
    const isPresent = (name: string): boolean => this.elements.has(name);
    const reading = {
      layers: new Map<string, number>(),
      skips: (selectors: string) => isForOtherPages(selectors, isPresent),
    };
    let order = 0;
    for (const { text, media, scope, isFallback } of sheets) {
      const rules = parseSheet(text, underMedia({ ...ALWAYS, isDoubtful: isFallback }, media), reading);
      for (const { selectors, declarations, screens, layer, isDoubtful } of rules) {
        for (const selector of parseSelectors(selectors)) {
          const { tokens, names, ownNames, key, isPassing, isDecoration } = selector;
          if (isDecoration && !declares(declarations, (name) => name.startsWith("background"))) continue;
          const rule: Rule = {
            declarations,
            screens,
            selector,
            layer,
            order: order++,
            scope,
            isDoubtful: isDoubtful || isPassing || isDecoration,
            test: this.matcher.compile(isPassing ? withStatesMet(tokens) : tokens),
          };
          if (names.every(isPresent)) addTo(this.byKey, key, rule);
          for (const name of ownNames.length > 0 ? ownNames : [key]) addTo(this.byName, name, rule);
        }
      }
    }
  }

  private matches(rule: Rule, element: Element): boolean {
    return this.matcher.spend() && rule.scope === this.elements.scopeOf(element) && rule.test(element);
  }

  private rulesFor(element: Element): Rule[] {
    const rules: Rule[] = [];
    const tryKey = (key: string): void => {
      for (const rule of (!this.matcher.isSpent && this.byKey.get(key)) || NONE) {
        if (!this.matches(rule, element)) continue;
        if (rule.isDoubtful) addTo(this.doubtful, element, rule);
        else rules.push(rule);
      }
    };
    for (const key of ["*", element.tag, "[class", "[id"]) tryKey(key);
    for (const name of this.elements.namesOf(element)) tryKey(name);
    for (const name in element.attributes) tryKey(`[${name}`);
    this.matcher.gaveUp ||= rules.length > MAX_SOURCES;
    return rules.sort(byStrength).slice(0, MAX_SOURCES);
  }
}
