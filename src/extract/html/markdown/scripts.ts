import {
  type Element,
  find,
  isBlank,
  isElement,
  isScript,
  type Node,
  setOf,
  shortTextOf,
  textOf,
  withChildren,
} from "../dom/tree.js";

/** Longer text is small print, and no exponent or index. */
const MAX_SCRIPT_CHARS = 24;
const ONE_TERM = /^(?:[-−–+]?\d[\d.]*|\p{L})$/u;
/** The ends of ordinals, trade marks, and marks of notes that are plain as they are. */
const NO_EXPONENT = /^(?:st|nd|rd|th|er|re|ère|[eè]me|nde?|tm|sm|mc|md)$|^[[(].*[\])]$|^[^\p{L}\p{N}]*$/iu;

const HEXADECIMAL = /\b(?:[\dA-F]{2,}|[\da-f]{2,}|[ADE])$/;
const MAX_BASE_CHARS = 40;

/** A whole amount of money, before its raised cents. */
const WHOLE_AMOUNT = /\p{Sc} ?\d{1,3}(?:([,.]?)\d{3})*$/u;

export const STRIKE_TAGS: ReadonlySet<string> = setOf("s del strike");

const isMarked = (node: Node): node is Element =>
  isElement(node) && (isScript(node) || STRIKE_TAGS.has(node.tag));

/** The children of a piece of code, with marks around those that are raised, lowered or struck. */
export function markedChildren(code: Element): Node[] {
  const children = withFractions(code.children);
  if (!children.some(isMarked)) return children;
  return children.flatMap((child, at) => {
    if (!isMarked(child)) return child;
    const [before, after] = isScript(child)
      ? scriptMarks(child, textOf(children[at - 1] ?? ""), children[at + 1])
      : ["~~", "~~"];
    return [before, child, after];
  });
}

/** The tag that raises or lowers all of a node's text, if one does. */
function shiftOf(node: Node | undefined): string | undefined {
  if (!isElement(node)) return undefined;
  if (isScript(node)) return node.tag;
  const [only, more] = node.children.filter((child) => !isBlank(child));
  return more === undefined ? shiftOf(only) : undefined;
}

function levelled(node: Node): Node {
  if (!isElement(node)) return node;
  if (!isScript(node)) return withChildren(node, Array.from(node.children, levelled));
  const isOneTerm = /^[\p{L}\d.]+$/u.test(textOf(node).trim());
  return Object.assign(withChildren(node, isOneTerm ? node.children : ["(", ...node.children, ")"]), {
    tag: "span",
  });
}

/** Something raised, a stroke and something lowered are a fraction, and no exponent. This puts both on the line. */
export function withFractions(nodes: Node[]): Node[] {
  if (nodes.length < 3) return nodes;
  const startsAt = (at: number): boolean =>
    shiftOf(nodes[at]) === "sup" &&
    shiftOf(nodes[at + 2]) === "sub" &&
    /^[/⁄]$/.test(textOf(nodes[at + 1] ?? "").trim());
  if (!nodes.some((_, at) => startsAt(at))) return nodes;
  return nodes.flatMap((node, at) => {
    if (!startsAt(at)) return startsAt(at - 2) ? levelled(node) : node;
    // The whole part of 1 1/2 must not join it.
    return /\D$/.test(textOf(nodes[at - 1] ?? "")) ? levelled(node) : [" ", levelled(node)];
  });
}

/**
 * The marks around raised or lowered text, given the text before it. Without them, ten cubed would read as 103, and 101
 * in base two as 1012.
 */
export function scriptMarks(script: Element, before: string, next: Node | undefined): [string, string] {
  const text = shortTextOf(script, MAX_SCRIPT_CHARS);
  if (!text || find(script, ({ tag }) => tag === "math")) return ["", ""];
  const isRaised = script.tag === "sup";
  const beforeDigit = /\d/.test(firstCharacterOf(next));
  const gap = beforeDigit ? " " : "";
  if (isRaised) {
    const point = find(script, ({ tag }) => tag === "a")
      ? undefined
      : pointBefore(text, before.slice(-MAX_BASE_CHARS), next);
    if (point !== undefined) return [point, gap];
    // In `2<sup>(n+1)</sup>` the brackets are the exponent's own.
    if (/^\(.*[-−+*/].*\)$/.test(text)) return ["^", ""];
    if (NO_EXPONENT.test(text)) return ["", ""];
    return ONE_TERM.test(text) ? ["^", gap] : ["^(", ")"];
  }
  // A formula such as H2O is read, and searched for, without marks.
  const last = before.slice(-1);
  const isBase = text === "16" && HEXADECIMAL.test(before.slice(-MAX_BASE_CHARS));
  const isCount = /^\d+$/.test(text) && /[\p{L})\]]/u.test(last) && !beforeDigit && !isBase;
  if (isCount || !/[\p{L}\p{N}]/u.test(text) || !last.trim()) return ["", ""];
  return /^[\p{L}\p{N}.]+$/u.test(text) ? ["_", gap] : ["_(", ")"];
}

/** Shops raise the cents of a price, with or without the point. Nothing if the raised text is no cents. */
function pointBefore(raised: string, before: string, next: Node | undefined): string | undefined {
  if (/^(?:[.,]\d\d ?\p{Sc}?|\p{Sc}\d\d)$/u.test(raised)) return "";
  const isPowerOfTen = /(?<!\d)10$/.test(before) && raised.startsWith("1");
  if (!/^\d\d$/.test(raised) || isPowerOfTen) return undefined;
  const amount = WHOLE_AMOUNT.exec(before);
  if (amount) return amount[1] === "." ? "," : ".";
  return /\d$/.test(before) && typeof next === "string" && /^\s?€/.test(next) ? "," : undefined;
}

function firstCharacterOf(node: Node | undefined): string {
  if (!isElement(node)) return node?.charAt(0) ?? "";
  return node.breaks || isScript(node) ? "" : firstCharacterOf(node.children[0]);
}
