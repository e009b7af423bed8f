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

const NO_LAYER = Number.MAX_SAFE_INTEGER;
const MAX_NESTED_SELECTOR_CHARS = 2000;
const STEPS_A_NESTED_CHAR = 30;
const COMMENT = /\/\*.*?(?:\*\/|$)|<!--|-->/gs;

/** Those of a whole sheet. */
export const conditionsOf = (media: string, isDoubtful: boolean): Conditions =>
  narrowed({ screens: ALL_SCREENS, isDoubtful, layer: NO_LAYER }, screensOf(media));

/** To these screens, or to ones that are not known. */
const narrowed = ({ screens, isDoubtful, layer }: Conditions, to: number | undefined): Conditions => ({
  screens: screens & (to ?? ALL_SCREENS),
  isDoubtful: isDoubtful || to === undefined,
  layer,
});

interface SheetHandler {
  rule(rule: StyleRule): void;
  /** Undoing nesting can multiply a sheet's size, so this is asked for each nested selector, and may refuse it. */
  spend(steps: number): boolean;
}

/** Reads the rules of a style sheet in order, with nesting undone. `layers` gathers the page's layers, by name. */
export function parseSheet(
  css: string,
  conditions: Conditions,
  layers: Map<string, number>,
  { rule, spend }: SheetHandler,
): void {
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
      rule({ selectors, conditions, declarations: new Declarations(css.slice(from, end)) });
    from = statement = brace + 1;
  }

  readBlocks(css, {
    open(at) {
      around.push(block);
      if (block.selectors && !spend(block.selectors.length * STEPS_A_NESTED_CHAR))
        block = { selectors: "", conditions: block.conditions };
      const prelude = textUpTo(at);
      const isShared = around.length === 1 && prelude.startsWith("@");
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
}

function blockWithin(outer: Block, prelude: string, layers: Map<string, number>): Block {
  const { selectors, conditions } = outer;
  if (!prelude.startsWith("@"))
    return { selectors: selectors ? nest(selectors, prelude) : prelude, conditions };
  const root = /^@scope\s*\(([^()@]*)\)$/i.exec(prelude)?.[1];
  if (root) return blockWithin(outer, root, layers);
  return { selectors, conditions: conditionsWithin(conditions, prelude.toLowerCase(), layers) };
}

function conditionsWithin(outer: Conditions, prelude: string, layers: Map<string, number>): Conditions {
  const [, name = "", rest = ""] = /^@([\w-]*)\s*(.*)$/s.exec(prelude) ?? [];
  if (name === "media") return narrowed(outer, screensOf(rest));
  if (name === "layer")
    return { screens: outer.screens, isDoubtful: outer.isDoubtful, layer: layerOf(rest, layers) };
  if (name === "supports" && !/\bnot\b|-(?:moz|ms)-|touch-callout/.test(rest)) return outer;
  return narrowed(outer, /^(?:supports|container|scope)$/.test(name) ? undefined : 0);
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
