import { isTraversal, parse, SelectorType, type Selector as Token } from "css-what";

/** One of a rule's selectors. */
export interface Selector {
  tokens: Token[];
  specificity: number;
  /** The classes and ids that it needs, as `.a` and `#b`: all, and those of the element that it styles. */
  names: string[];
  ownNames: string[];
  /** What the styled element must have: one of those, else `[attribute`, else its tag, else `*`. */
  key: string;
  /** It styles the element's `::before` or `::after`. */
  isDecoration: boolean;
  /** It holds only while a reader points, clicks or types, or only until a script has run. */
  isPassing: boolean;
}

const [ID, CLASS, TAG] = [1e6, 1e3, 1];
const MAX_TOKENS = 60;
const ANYTHING: Token = { type: SelectorType.Universal, namespace: null };
const PASSING_PSEUDO =
  /^(?:hover|focus|active|checked|target|visited|open|popover-open|defined|placeholder-shown)/;
/** Names for a state that a script ends. */
const PASSING_NAME =
  /(?:^|[-_])(?:no-?js|nojs|loading|preload|lazy\w*|cloak|collapsed|closed|inactive|unloaded|pending)(?:$|[-_])|^(?:aria-(?:expanded|selected)|data-state)$/i;
/** Names for a state that a script begins. */
export const OPENED_NAME =
  /(?:^|[-_.#])(?:js|in|on|active|open(?:ed)?|show[n]?|visible|loaded|ready|selected|current|expanded|checked|animated|initiali[sz]ed|hydrated|revealed|toggled)(?:$|[-_])/i;

/** The class or id that a selector ends with, and the one that it may be joined to. */
const LAST_NAMES = /([.#][\w-]+)?([.#][\w-]+)(?:::?[\w-]+)*\s*$/;
const MAX_TAIL_CHARS = 200;

/** Most of a framework's rules are, and parsing them would be most of the work. */
export function isForOtherPages(list: string, isPresent: (name: string) => boolean): boolean {
  // These could hold a comma.
  if (/[(\\"'[]/.test(list)) return false;
  return list.split(",").every((selector) => {
    const [, joined, last] =
      LAST_NAMES.exec(selector.slice(selector.trimEnd().lastIndexOf(" ") + 1).slice(-MAX_TAIL_CHARS)) ?? [];
    // In `.tab.active`, the page may have the first class alone.
    return last !== undefined && !isPresent(last) && !(joined && isPresent(joined));
  });
}

/** A browser drops a rule if any of its selectors is malformed. */
export function parseSelectors(list: string): Selector[] {
  try {
    return parse(list).flatMap((tokens) => describe(tokens) ?? []);
  } catch {
    return [];
  }
}

function describe(written: Token[]): Selector | undefined {
  const last = written.at(-1);
  const isDecoration = last?.type === "pseudo-element";
  if (!last || written.length > MAX_TOKENS || (isDecoration && !/^(?:before|after)$/.test(last.name)))
    return undefined;
  const tokens: Token[] = isDecoration ? written.with(-1, ANYTHING) : written;
  const own = tokens.slice(tokens.findLastIndex(isTraversal) + 1);
  const ownNames = namesIn(own);
  const attribute = own.find((token) => token.type === "attribute");
  const tag = own.find((token) => token.type === "tag");
  return {
    tokens,
    specificity: specificityOf(tokens),
    names: namesIn(tokens),
    ownNames,
    key:
      ownNames.at(-1) ?? (attribute ? `[${attribute.name.toLowerCase()}` : (tag?.name.toLowerCase() ?? "*")),
    isDecoration,
    isPassing: isPassing(tokens, false),
  };
}

/** css-what gives `.a` and `#b` as tests of attributes, and marks them as following the page's mode. */
function nameOf(token: Token): string | undefined {
  if (token.type !== "attribute" || token.ignoreCase !== "quirks") return undefined;
  return (token.name === "id" ? "#" : ".") + token.value;
}

function namesIn(tokens: Token[]): string[] {
  return tokens.map(nameOf).filter((name) => name !== undefined);
}

function specificityOf(tokens: Token[]): number {
  let sum = 0;
  for (const token of tokens) {
    if (token.type === "tag") sum += TAG;
    else if (token.type === "attribute") sum += nameOf(token)?.[0] === "#" ? ID : CLASS;
    else if (token.type === "pseudo" && token.name !== "where")
      sum += Array.isArray(token.data) ? Math.max(...token.data.map(specificityOf)) : CLASS;
  }
  return sum;
}

function isPassing(tokens: Token[], isNegated: boolean): boolean {
  return tokens.some((token) => {
    if (token.type === "attribute") {
      const name = nameOf(token) ? token.value : token.name;
      return PASSING_NAME.test(name) || (isNegated && OPENED_NAME.test(name));
    }
    if (token.type !== "pseudo") return false;
    if (!Array.isArray(token.data)) return PASSING_PSEUDO.test(token.name);
    return token.data.some((inner) => isPassing(inner, isNegated !== (token.name === "not")));
  });
}

/** The tokens with each passing state taken as met: for finding what a reader's doing could style. */
export function withStatesMet(tokens: Token[]): Token[] {
  return tokens.map((token) => (token.type === "pseudo" && isPassing([token], false) ? ANYTHING : token));
}
