import { createElement, type Element, isBlank, isElement, type Node, shortTextOf } from "../dom/tree.js";

const MAX_FACT_CHARS = 120;

/** Puts a label such as "Deadline:" on one line with its only value, in the children of a definition list. */
export function pairFacts(nodes: Node[]): Node[] {
  const parts = nodes.filter((node) => !isBlank(node));
  const paired: Node[] = [];
  for (let at = 0; at < parts.length; at++) {
    const [term = "", value, after] = parts.slice(at, at + 3);
    if (
      isLine(term, "dt") &&
      isLine(value, "dd") &&
      isLabel(term) &&
      !(isElement(after) && after.tag === "dd")
    ) {
      const [line, label] = [createElement("p"), Object.assign(createElement("dt"), term, { breaks: false })];
      line.children = [label, " ", ...value.children];
      paired.push(line);
      at++;
    } else paired.push(term);
  }
  return paired;
}

const isLabel = (term: Element): boolean =>
  !term.id && /[:：]$/.test(shortTextOf(term, MAX_FACT_CHARS) ?? "");

function isLine(node: Node | undefined, tag: string): node is Element {
  if (!isElement(node) || node.tag !== tag) return false;
  return (
    Boolean(shortTextOf(node, MAX_FACT_CHARS)) &&
    !node.children.some((child) => isElement(child) && child.breaks)
  );
}
