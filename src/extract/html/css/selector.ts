import { parse, SelectorType, type Selector as Token } from "css-what";

export interface Selector {
  tokens: Token[];
  specificity: number;
  /** It styles the element's `::before`, `::after` or `::marker`. */
  isDecoration: boolean;
  /** It holds only while a reader points, clicks or types, or only until a script has run. */
  isPassing: boolean;
}

const [ID, CLASS, TAG] = [1e6, 1e3, 1];
const MAX_TOKENS = 60;
const ANYTHING: Token = { type: SelectorType.Universal, namespace: null };
const PASSING_PSEUDO =
  /^(?:hover|focus|active|checked|target|visited|open|popover-open|defined|placeholder-shown)/;
/** Names for a state that a script ends, or for a part that it opens. */
const PASSING_NAME =
  /(?:^|[-_])(?:no-?js|nojs|loading|preload|lazy\w*|cloak|collapsed|closed|inactive|not-active|toggle|accordion|unloaded|pending)(?:$|[-_])|^(?:aria-(?:expanded|selected)|data-state)$/i;
/** Names for a state that a script begins. */
export const OPENED_NAME =
  /(?:^|[-_.#])(?:js|in|on|active|open(?:ed)?|show[n]?|visible|loaded|ready|selected|current|expanded|checked|animated|initiali[sz]ed|hydrated|revealed|toggled)(?:$|[-_])/i;

/** Nothing if it is malformed, or styles some other part than the element or its decoration. */
export function parseSelector(text: string): Selector | undefined {
  let written: Token[];
  try {
    [written = []] = parse(text);
  } catch {
    return undefined;
  }
  const last = written.at(-1);
  const isDecoration = last?.type === "pseudo-element";
  if (!last || written.length > MAX_TOKENS || (isDecoration && !/^(?:before|after|marker)$/.test(last.name)))
    return undefined;
  const tokens: Token[] = isDecoration ? written.with(-1, ANYTHING) : written;
  const passes = isPassing(tokens, false);
  return {
    tokens: passes ? withStatesMet(tokens) : tokens,
    specificity: specificityOf(tokens),
    isDecoration,
    isPassing: passes,
  };
}

/** css-what gives `.a` and `#b` as tests of attributes, and marks them as following the page's mode. */
export function nameOf(token: Token): string | undefined {
  if (token.type !== "attribute" || token.ignoreCase !== "quirks") return undefined;
  return (token.name === "id" ? "#" : ".") + token.value;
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
      return [token.name, token.value].some(
        (name) => PASSING_NAME.test(name) || (isNegated && OPENED_NAME.test(name)),
      );
    }
    if (token.type !== "pseudo") return false;
    if (!Array.isArray(token.data)) return PASSING_PSEUDO.test(token.name);
    return token.data.some((inner) => isPassing(inner, isNegated !== (token.name === "not")));
  });
}

/** The tokens with each passing state taken as met: for finding what a reader's doing could style. */
function withStatesMet(tokens: Token[]): Token[] {
  return tokens.map((token) => (token.type === "pseudo" && isPassing([token], false) ? ANYTHING : token));
}
