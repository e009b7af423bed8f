import { tokenize, tokenTypes } from "css-tree/tokenizer";
import { type Declarations, declare, noDeclarations } from "./declarations.js";
import { ALL_SCREENS, screensOf } from "./media.js";

/** When a rule applies. */
export interface Conditions {
  screens: number;
  /** It depends on something unknown too, such as a setting. It can then show text, but not hide it. */
  isDoubtful: boolean;
  /** Rules in a cascade layer yield to those in a later one, and to those in none. */
  layer: number;
}

export interface StyleRule extends Conditions {
  selectors: string;
  declarations: Declarations;
}

/** What the sheets of one page share. */
export interface Reading {
  /** The page's cascade layers, by name. */
  layers: Map<string, number>;
  /** Whether the rule with these selectors is of no use. */
  skips(selectors: string): boolean;
}

export const ALWAYS: Conditions = { screens: ALL_SCREENS, isDoubtful: false, layer: Number.MAX_SAFE_INTEGER };
const MAX_NESTED_SELECTOR_CHARS = 2000;

const { Colon, Semicolon, Comment, CDO, CDC, LeftCurlyBracket, RightCurlyBracket } = tokenTypes;
const {
  Function: Call,
  LeftParenthesis,
  RightParenthesis,
  LeftSquareBracket,
  RightSquareBracket,
} = tokenTypes;

export function underMedia<Outer extends Conditions>(outer: Outer, query: string): Outer {
  const screens = screensOf(query);
  return screens === undefined
    ? { ...outer, isDoubtful: true }
    : { ...outer, screens: outer.screens & screens };
}

/** The rules of a style sheet in order, with nesting undone. */
export function parseSheet(css: string, conditions: Conditions, reading: Reading): StyleRule[] {
  const rules = readRules(css, { ...conditions, selectors: "", declarations: noDeclarations() }, reading);
  return rules.filter(({ declarations }) => declarations.normal.size > 0 || declarations.important);
}

export function parseStyleAttribute(css: string): Declarations {
  const declarations = noDeclarations();
  readRules(css, { ...ALWAYS, selectors: "*", declarations }, { layers: new Map(), skips: () => false });
  return declarations;
}

/** Groups css-tree's tokens as the standard does. Its parser builds a whole tree, which takes half as long as all extraction. */
function readRules(css: string, outermost: StyleRule, reading: Reading): StyleRule[] {
  const rules: StyleRule[] = [];
  const around: StyleRule[] = [];
  const closers: number[] = [];
  let rule = outermost;
  // The statement so far is `before`, and then the source from `from` on. Comments are cut out between the two.
  let [before, from, colon] = ["", 0, -1];

  function takeStatement(end: number, next: number): string {
    const statement = before + css.slice(from, end);
    [before, from, colon] = ["", next, -1];
    return statement;
  }

  function endStatement(end: number): void {
    const at = colon;
    const statement = takeStatement(rule.screens ? end : from, end + 1);
    if (!statement) return;
    if (rule.selectors && at > 0) declare(rule.declarations, statement.slice(0, at), statement.slice(at + 1));
    else if (/^\s*@layer\s/.test(statement))
      for (const name of statement.replace("@layer", "").split(",")) layerOf(name.trim(), reading);
  }

  tokenize(css, (type, start, end) => {
    if (type === Comment || ((type === CDO || type === CDC) && !rule.selectors)) {
      before += css.slice(from, start);
      from = end;
    } else if (type === Call || type === LeftParenthesis) closers.push(RightParenthesis);
    else if (type === LeftSquareBracket) closers.push(RightSquareBracket);
    else if (closers.length > 0) {
      if (type === closers.at(-1)) closers.pop();
    } else if (type === Colon && colon < 0) colon = before.length + start - from;
    else if (type === Semicolon) endStatement(start);
    else if (type === LeftCurlyBracket) {
      around.push(rule);
      rule = ruleWithin(rule, takeStatement(start, end).trim(), reading);
      if (rule.selectors && rule.screens) rules.push(rule);
    } else if (type === RightCurlyBracket) {
      endStatement(start);
      rule = around.pop() ?? outermost;
    }
  });
  endStatement(css.length);
  return rules;
}

function ruleWithin(outer: StyleRule, prelude: string, reading: Reading): StyleRule {
  const { screens, isDoubtful, layer, selectors } = outer;
  const rule = { screens, isDoubtful, layer, selectors, declarations: noDeclarations() };
  if (prelude[0] !== "@") {
    rule.selectors = selectors ? nest(selectors, prelude) : prelude;
    if (screens && reading.skips(rule.selectors)) rule.screens = 0;
    return rule;
  }
  const [, name = "", rest = ""] = /^@([\w-]*)\s*(.*)$/s.exec(prelude.toLowerCase()) ?? [];
  const root = name === "scope" ? /^@scope\s*\(([^()]*)\)$/i.exec(prelude)?.[1] : undefined;
  if (root) return ruleWithin(outer, root, reading);
  if (name === "media") return underMedia(rule, rest);
  if (name === "layer") rule.layer = layerOf(rest, reading);
  else if (name === "supports") rule.isDoubtful ||= /\bnot\b|-(?:moz|ms)-|touch-callout/.test(rest);
  else if (name === "container" || name === "scope") rule.isDoubtful = true;
  else rule.screens = 0;
  return rule;
}

function nest(outer: string, inner: string): string {
  const parts = inner.split(/,(?![^(]{0,200}\))/).map((part) => (part.includes("&") ? part : `& ${part}`));
  const pieces = parts.join(",").split("&");
  return pieces.length * outer.length > MAX_NESTED_SELECTOR_CHARS ? ":not(*)" : pieces.join(`:is(${outer})`);
}

function layerOf(name: string, { layers }: Reading): number {
  const layer = layers.get(name) ?? layers.size;
  layers.set(name, layer);
  return layer;
}
