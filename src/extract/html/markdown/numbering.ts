import { isBlank, isElement, type Node, withChildren } from "../dom/tree.js";

const ROMAN = Object.entries({
  m: 1000,
  cm: 900,
  d: 500,
  cd: 400,
  c: 100,
  xc: 90,
  l: 50,
  xl: 40,
  x: 10,
  ix: 9,
  v: 5,
  iv: 4,
  i: 1,
});
const MAX_ROMAN = 3999;
const LATIN = "abcdefghijklmnopqrstuvwxyz";
const GREEK = "αβγδεζηθικλμνξοπρστυφχψω";

/** The letter or roman numeral of an item, by its list's `type`. Nothing where a browser shows a number. */
export function labelOf(number: number, type: string | undefined): string | undefined {
  if (number < 1 || !type || !/^[aiα]$/i.test(type) || (/i/i.test(type) && number > MAX_ROMAN))
    return undefined;
  const label = /i/i.test(type) ? romanOf(number) : lettersOf(number, type === "α" ? GREEK : LATIN);
  return type === type.toUpperCase() ? label.toUpperCase() : label;
}

function lettersOf(number: number, alphabet: string): string {
  if (number < 1) return "";
  return (
    lettersOf(Math.floor((number - 1) / alphabet.length), alphabet) +
    alphabet.charAt((number - 1) % alphabet.length)
  );
}

function romanOf(number: number): string {
  const [numeral, value] = ROMAN.find(([, value]) => value <= number) ?? [];
  return value ? numeral + romanOf(number - value) : "";
}

/** Markdown counts only in digits, so such a label becomes the start of the item's text. */
export function withLabel(nodes: Node[], label: string): Node[] {
  const at = nodes.findIndex((node) => !isBlank(node));
  const first = nodes[at];
  if (first === undefined) return nodes;
  if (!isElement(first) || (first.tag !== "p" && first.tag !== "div")) return [label, ...nodes];
  return nodes.with(at, withChildren(first, withLabel(first.children, label)));
}
