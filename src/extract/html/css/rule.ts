import type { Element } from "../dom/tree.js";
import type { Declarations } from "./declarations.js";
import type { Matcher, Test } from "./matcher.js";
import { HOST, type SelectorOutline } from "./outline.js";
import { parseSelector, type Selector } from "./selector.js";
import type { Conditions, StyleRule } from "./sheet.js";
import type { Source } from "./style.js";

/** A rule with one of its selectors, which is parsed and compiled when first needed. */
export class Rule implements Source {
  readonly outline: SelectorOutline;
  readonly declarations: Declarations;
  /** The shadow root whose sheet it is in. */
  readonly scope: Element | undefined;
  private readonly conditions: Conditions;
  private readonly order: number;
  private parsed: Selector | null | undefined;
  private test: Test | undefined;

  constructor(
    outline: SelectorOutline,
    { declarations, conditions }: StyleRule,
    scope: Element | undefined,
    order: number,
  ) {
    this.outline = outline;
    this.declarations = declarations;
    this.scope = scope;
    this.conditions = conditions;
    this.order = order;
  }

  static byStrength(a: Rule, b: Rule): number {
    return (
      Number(a.isForHost) - Number(b.isForHost) ||
      b.conditions.layer - a.conditions.layer ||
      b.specificity - a.specificity ||
      b.order - a.order
    );
  }

  get screens(): number {
    return this.conditions.screens;
  }

  /** Such a rule yields to any that the page around the host has. */
  get isForHost(): boolean {
    return this.outline.key === HOST;
  }

  get specificity(): number {
    return this.selector?.specificity ?? 0;
  }

  get isDecoration(): boolean {
    return this.selector?.isDecoration ?? true;
  }

  /** It may apply at some time, but cannot be counted on. */
  get isDoubtful(): boolean {
    return this.conditions.isDoubtful || this.isDecoration || Boolean(this.selector?.isPassing);
  }

  /** For an element that has the rule's key. */
  matches(element: Element, matcher: Matcher): boolean {
    const { selector, outline } = this;
    if (!selector) return false;
    if (selector.tokens.length === 1 && (outline.names.length === 1 || selector.tokens[0]?.type === "tag"))
      return true;
    this.test ??= matcher.compile(selector.tokens, this.scope);
    return this.test(element);
  }

  private get selector(): Selector | null {
    if (this.parsed === undefined) this.parsed = parseSelector(this.outline.text) ?? null;
    return this.parsed;
  }
}
