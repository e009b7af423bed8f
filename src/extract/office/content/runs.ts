// Text with its formatting, as nodes of the HTML tree.
import { createElement, type Element, isElement, type Node, setAttribute } from "../../html/dom/tree.js";

/** What is left unset is inherited. */
export interface Look {
  bold?: boolean;
  italic?: boolean;
  strike?: boolean;
  code?: boolean;
  script?: "sup" | "sub" | "level";
  href?: string;
  font?: string;
  /** The font of the codes for private use, where that is another. */
  symbolFont?: string;
  hidden?: boolean;
  /** By a tracked change. */
  deleted?: boolean;
}

export type Run = { text: string; look: Look } | Element;

export function element(tag: string, children: Node[] = [], attributes?: Record<string, string>): Element {
  const made = createElement(tag);
  made.children = children;
  for (const node of children) if (isElement(node)) node.parent = made;
  for (const name in attributes) setAttribute(made, name, attributes[name]);
  return made;
}

/** Later layers override earlier ones, where they are set. */
export function layered<Layer extends object>(...layers: (Layer | undefined)[]): Layer {
  const merged = {} as Layer;
  for (const layer of layers) for (const key in layer) merged[key] = layer[key] ?? merged[key];
  return merged;
}

/** From how far text is moved up, where less than `least` only evens out a line. */
export const scriptOf = (rise: number, least = 1): Look["script"] =>
  rise >= least ? "sup" : rise <= -least ? "sub" : "level";

export const plain = (text: string): Run => ({ text, look: {} });
export const formula = (tex: string, display = "inline"): Element => element("math", [tex], { display });

export const textOfRuns = (runs: Run[]): string =>
  runs.map((run) => ("text" in run ? run.text : "")).join("");

const shiftOf = ({ script }: Look): string | undefined => (script === "level" ? undefined : script);

function nodeOf(text: string, look: Look): Node {
  const shift = shiftOf(look);
  const lines = text.split("\n").flatMap((line, at) => (at > 0 ? [element("br"), line] : line));
  let node: Node = lines.length === 1 ? text : element("span", lines);
  if (shift) {
    const [, before = "", core = "", after = ""] = /^(\s?)(.*?)(\s?)$/s.exec(text.replace(/\s+/g, " ")) ?? [];
    node = core ? element("span", [before, element(shift, [core]), after].filter(Boolean)) : node;
  } else if (look.code) node = element("code", [node]);
  if (look.italic && !shift) node = element("i", [node]);
  if (look.bold) node = element("b", [node]);
  if (look.strike) node = element("s", [node]);
  return look.href ? element("a", [node], { href: look.href }) : node;
}

/** Programs cut text anywhere, so the sign and the digits of one exponent are joined first. */
export function nodesOf(runs: Run[]): Node[] {
  const joined: Run[] = [];
  for (const run of runs) {
    const last = joined.at(-1);
    const goesOn =
      last &&
      "text" in last &&
      "text" in run &&
      shiftOf(run.look) &&
      shiftOf(run.look) === shiftOf(last.look);
    if (goesOn) joined[joined.length - 1] = { text: last.text + run.text, look: last.look };
    else joined.push(run);
  }
  return joined.map((run) => ("text" in run ? nodeOf(run.text, run.look) : run));
}
