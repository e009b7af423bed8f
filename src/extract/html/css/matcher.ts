import { compile, type Options } from "css-select";
import { SelectorType, type Selector as Token } from "css-what";
import type { ParsedPage } from "../dom/parse.js";
import { type Element, isElement, isShadowRoot, type Node, textOf } from "../dom/tree.js";
import { attributeOf, type ElementIndex } from "./elements.js";
import { nameOf } from "./selector.js";

/** A selector such as `* * * * * a` takes exponential time. The heaviest real pages take a tenth of this. */
const MAX_STEPS = 8_000_000;
/** What one selector may take over one element, so that a costly one cannot use up the others' share. */
const MAX_STEPS_A_TEST = 50_000;

export type Test = (element: Element) => boolean;

const HAS_CLASS = "has-class";

/** css-select would build a regular expression for each class, which takes longer than all the matching. */
function withQuickClass(token: Token): Token {
  const name = nameOf(token);
  return name?.[0] === "." ? { type: SelectorType.Pseudo, name: HAS_CLASS, data: name.slice(1) } : token;
}

/** Runs css-select on our tree, within a budget. */
export class Matcher {
  /** Whether any selector was given up for its cost. */
  gaveUp = false;
  private steps = 0;
  private limit = 0;
  private readonly options: Options<Node, Element>;

  constructor({ root, html }: ParsedPage, elements: ElementIndex) {
    const parentOf = (element: Element): Element | null => {
      this.step();
      if (element === root) return html;
      // To the rules within it, a shadow root stands for its host, and nothing lies beyond.
      return (element.tag !== "template" && element.parent) || null;
    };
    this.options = {
      relativeSelector: false,
      pseudos: {
        host: isShadowRoot,
        [HAS_CLASS]: (element, name) => elements.classesOf(element).includes(name ?? ""),
      },
      adapter: {
        isTag: (node): node is Element => this.step() && isElement(node),
        getAttributeValue: attributeOf,
        hasAttrib: (element, name) => attributeOf(element, name) !== undefined,
        getName: ({ tag }) => tag,
        getParent: parentOf,
        getChildren: (node) => (node === html ? [root] : isElement(node) ? node.children : []),
        getSiblings: (node) => (isElement(node) && node.parent?.children) || [node],
        prevElementSibling: (node) => (isElement(node) && this.elementBefore(node)) || null,
        getText: textOf,
        removeSubsets: (nodes) => nodes,
      },
    };
  }

  get isSpent(): boolean {
    return this.steps > MAX_STEPS;
  }

  /** Counts other work on the page's styles. Returns whether the budget allows it. */
  spend(steps = 1): boolean {
    this.steps += steps;
    if (this.isSpent) this.gaveUp = true;
    return !this.isSpent;
  }

  /** A selector that css-select does not know matches nothing. */
  compile(tokens: Token[], scope?: Element): Test {
    const [first, ...rest] = tokens;
    if (first?.type === "pseudo" && first.name === "host" && Array.isArray(first.data)) {
      const isMet = scope?.parent && this.compile([{ ...first, name: "is" }])(scope.parent);
      return isMet ? this.compile([{ ...first, data: null }, ...rest]) : () => false;
    }
    let test: Test | undefined;
    return (element) => {
      this.limit = Math.min(this.steps + MAX_STEPS_A_TEST, MAX_STEPS);
      try {
        test ??= compile<Node, Element>([tokens.map(withQuickClass)], this.options);
        return test(element);
      } catch {
        test = () => false;
        return false;
      }
    };
  }

  /** Counts a step of a selector. Returns true, or throws past the budget. */
  private step(): true {
    if (++this.steps <= this.limit) return true;
    this.gaveUp = true;
    throw new RangeError("The selector takes too long.");
  }

  private elementBefore({ parent, index }: Element): Element | undefined {
    for (let at = index - 1; at >= 0 && this.step(); at--) {
      const node = parent?.children[at];
      if (isElement(node)) return node;
    }
    return undefined;
  }
}
