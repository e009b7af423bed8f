import { unescape as decodePercents } from "node:querystring";
import { isElement, type Node, textOf } from "../../dom/tree.js";
import { type Block, blockText, nodesOf } from "../layout.js";

/** Something in the text that points to a note. */
export interface Marker {
  /** Such as "1" or "†", or `CITATION`. */
  label: string;
  /** The id that it links to. */
  fragment?: string;
}

/** Stands for any "(Example 2019)" that is no link. */
export const CITATION = "citation";

const MAX_LABEL_CHARS = 60;
/** "1", "[a]", "note 2", "†" or "Example 2019". */
const LABEL =
  /^[^\p{L}\p{N}]*(?:(?:\p{L}{1,10}\.?\s?)?\d[\d,–\s-]*\p{L}?|\p{L}{1,3}|.*\b(?:1[5-9]|20)\d\d\p{L}?)?[^\p{L}\p{N}]*$/u;
/** In plain text: "[1]", a sign after a word, or the year that ends a citation. */
const WRITTEN = /\[(\d{1,3})\]|([*†‡¹²³⁴-⁹])(?![\w*])|\d\d[a-z]?\)/g;
const CITED = /\p{Lu}\p{L}+(?: et al\.)?,? \(?(?:19|20)$/u;

export function markersIn(nodes: Node[], markers: Marker[] = []): Marker[] {
  for (const node of nodes) {
    if (!isElement(node)) {
      if (node.search(WRITTEN) >= 0) addWritten(node, markers);
      continue;
    }
    const { tag, attributes, children } = node;
    const fragment = tag === "a" ? attributes.href?.split("#")[1] : undefined;
    if (fragment || (tag === "sup" && !children.some(isElement))) {
      const label = textOf(node).trim();
      if (label.length > MAX_LABEL_CHARS || !LABEL.test(label)) continue;
      markers.push({ label: label.replace(/[[\]()]/g, ""), fragment: fragment && decodePercents(fragment) });
    } else if (tag !== "code" && tag !== "math") markersIn(children, markers);
  }
  return markers;
}

function addWritten(text: string, markers: Marker[]): void {
  for (const { 1: number, 2: sign, index } of text.matchAll(WRITTEN)) {
    const before = text.slice(Math.max(index - MAX_LABEL_CHARS, 0), index);
    if (number) markers.push({ label: number });
    else if (sign && /[^\s*]$/.test(before)) markers.push({ label: sign.normalize("NFKC") });
    else if (!sign && CITED.test(before)) markers.push({ label: CITATION });
  }
}

/** The label that a note begins with. */
export function openingLabel(block: Block): string | undefined {
  const first = nodesOf(block).find((node) => textOf(node).trim());
  if (isElement(first) && first.tag === "sup") return textOf(first).trim();
  const [, number, sign] = /^\s*(?:\[(\d{1,3})\]|([*†‡¹²³⁴-⁹]))/.exec(blockText(block)) ?? [];
  return number ?? sign?.normalize("NFKC");
}
