import { type Element, find, isElement, type Node, shortTextOf, textOf } from "../dom/tree.js";

/** Longer text is small print, and no exponent or index. */
const MAX_SCRIPT_CHARS = 24;
const ONE_TERM = /^(?:[-−–+]?\d[\d.]*|\p{L})$/u;
/** The ends of ordinals, trade marks, and marks of notes that are plain as they are. */
const NO_EXPONENT = /^(?:st|nd|rd|th|er|re|ère|[eè]me|nde?|tm|sm|mc|md)$|^[[(].*[\])]$|^[^\p{L}\p{N}]*$/iu;

const HEXADECIMAL = /\b(?:[\dA-F]{2,}|[\da-f]{2,}|[ADE])$/;
const MAX_BASE_CHARS = 40;

const isScript = (node: Node): node is Element & { tag: "sup" | "sub" } =>
  isElement(node) && (node.tag === "sup" || node.tag === "sub");

/** The children of a piece of code, with marks around those that are raised or lowered. */
export function markedChildren({ children }: Element): Node[] {
  if (!children.some(isScript)) return children;
  return children.flatMap((child, at) => {
    if (!isScript(child)) return child;
    const [before, after] = scriptMarks(child, textOf(children[at - 1] ?? ""), children[at + 1]);
    return [before, child, after];
  });
}

/** Raised digits, a stroke and lowered digits are a fraction, so the text before those loses its mark of an exponent. */
export function beforeLowered(before: string, script: Element): string {
  const [whole, digit, top] = /(\d?)\^(\d+[/⁄])$/.exec(before.slice(-MAX_SCRIPT_CHARS)) ?? [];
  if (!whole || !/^\d+$/.test(shortTextOf(script, MAX_SCRIPT_CHARS) ?? "")) return before;
  return `${before.slice(0, -whole.length)}${digit && `${digit} `}${top}`;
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
    // In `2<sup>(n+1)</sup>` the brackets are the exponent's own.
    if (/^\(.*[-−+*/].*\)$/.test(text)) return ["^", ""];
    if (NO_EXPONENT.test(text)) return ["", ""];
    return ONE_TERM.test(text) ? ["^", gap] : ["^(", ")"];
  }
  // A formula such as H2O is read, and searched for, without marks.
  const last = before.slice(-1);
  const isBase = text === "16" && HEXADECIMAL.test(before.slice(-MAX_BASE_CHARS));
  const isCount = /^\d+$/.test(text) && /[\p{L})\]/⁄]/u.test(last) && !beforeDigit && !isBase;
  if (isCount || !/[\p{L}\p{N}]/u.test(text) || !last.trim()) return ["", ""];
  return /^[\p{L}\p{N}.]+$/u.test(text) ? ["_", gap] : ["_(", ")"];
}

function firstCharacterOf(node: Node | undefined): string {
  if (!isElement(node)) return node?.charAt(0) ?? "";
  return node.breaks || node.tag === "sup" || node.tag === "sub" ? "" : firstCharacterOf(node.children[0]);
}
