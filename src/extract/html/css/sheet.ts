import { readBlocks } from "./blocks.js";
import { Declarations } from "./declarations.js";
import { ALL_SCREENS, screensOf } from "./media.js";

/** When a rule applies. */
export interface Conditions {
  screens: number;
  /** It depends on something unknown too, such as a setting. It can then show text, but not hide it. */
  isDoubtful: boolean;
  /** Rules in a cascade layer yield to those in a later one, and to those in none. */
  layer: number;
}

export interface StyleRule {
  selectors: string;
  declarations: Declarations;
  conditions: Conditions;
}

/** What lies within a pair of braces. Outside any rule, it has no selectors. */
type Block = Omit<StyleRule, "declarations">;

export const ALWAYS: Conditions = { screens: ALL_SCREENS, isDoubtful: false, layer: Number.MAX_SAFE_INTEGER };
const MAX_NESTED_SELECTOR_CHARS = 2000;
const STEPS_A_NESTED_CHAR = 30;
const COMMENT = /\/\*.*?(?:\*\/|$)|<!--|-->/gs;

export function underMedia(outer: Conditions, query: string): Conditions {
  const screens = screensOf(query);
  return screens === undefined
    ? { ...outer, isDoubtful: true }
    : { ...outer, screens: outer.screens & screens };
}

/**
 * The rules of a style sheet in order, with nesting undone. `layers` gathers the page's layers, by name. Undoing can
 * multiply a sheet's size, so `spend` is asked for each nested selector, and may refuse it.
 */
export function parseSheet(
  css: string,
  conditions: Conditions,
  layers: Map<string, number>,
  spend: (steps: number) => boolean,
): StyleRule[] {
  const rules: StyleRule[] = [];
  const around: Block[] = [];
  let block: Block = { selectors: "", conditions };
  // Where the text after the last brace begins, and where its last statement does.
  let [from, statement] = [0, 0];
  // A sheet repeats a few media queries hundreds of times.
  const outermost = new Map<string, Block>();

  function textUpTo(end: number): string {
    const text = css.slice(statement, end);
    return (/[/<]|->/.test(text) ? text.replace(COMMENT, "") : text).trim();
  }

  function endDeclarations(end: number, brace: number): void {
    const { selectors, conditions } = block;
    if (selectors && conditions.screens && end > from)
      rules.push({ selectors, conditions, declarations: new Declarations(css.slice(from, end)) });
    from = statement = brace + 1;
  }

  readBlocks(css, {
    open(at) {
      around.push(block);
      if (block.selectors && !spend(block.selectors.length * STEPS_A_NESTED_CHAR))
        block = { ...block, selectors: "" };
      const prelude = textUpTo(at);
      const isShared = around.length === 1 && prelude[0] === "@";
      const inner = (isShared && outermost.get(prelude)) || blockWithin(block, prelude, layers);
      if (isShared) outermost.set(prelude, inner);
      endDeclarations(statement, at);
      block = inner;
    },
    close(at) {
      endDeclarations(at, at);
      block = around.pop() ?? block;
    },
    semicolon(at) {
      const names = block.selectors ? undefined : /^@layer\s(.*)/s.exec(textUpTo(at))?.[1];
      if (names) for (const name of names.split(",")) layerOf(name.trim(), layers);
      statement = at + 1;
    },
  });
  endDeclarations(css.length, css.length);
  return rules;
}

function blockWithin(outer: Block, prelude: string, layers: Map<string, number>): Block {
  const { selectors, conditions } = outer;
  if (prelude[0] !== "@") return { selectors: selectors ? nest(selectors, prelude) : prelude, conditions };
  const root = /^@scope\s*\(([^()@]*)\)$/i.exec(prelude)?.[1];
  if (root) return blockWithin(outer, root, layers);
  return { selectors, conditions: conditionsWithin(conditions, prelude.toLowerCase(), layers) };
}

function conditionsWithin(outer: Conditions, prelude: string, layers: Map<string, number>): Conditions {
  const [, name = "", rest = ""] = /^@([\w-]*)\s*(.*)$/s.exec(prelude) ?? [];
  if (name === "media") return underMedia(outer, rest);
  if (name === "layer") return { ...outer, layer: layerOf(rest, layers) };
  if (name === "supports" && !/\bnot\b|-(?:moz|ms)-|touch-callout/.test(rest)) return outer;
  return /^(?:supports|container|scope)$/.test(name)
    ? { ...outer, isDoubtful: true }
    : { ...outer, screens: 0 };
}

function nest(outer: string, inner: string): string {
  const parts = inner.split(/,(?![^(]{0,200}\))/).map((part) => (part.includes("&") ? part : `& ${part}`));
  const pieces = parts.join(",").split("&");
  if (pieces.length * outer.length > MAX_NESTED_SELECTOR_CHARS) return ":not(*)";
  return pieces.join(/^[.#][\w-]+$/.test(outer) ? outer : `:is(${outer})`);
}

function layerOf(name: string, layers: Map<string, number>): number {
  const layer = layers.get(name) ?? layers.size;
  layers.set(name, layer);
  return layer;
}
