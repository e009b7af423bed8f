// Text with its formatting, as nodes of the HTML tree.
import { createElement, type Element, isElement, type Node, setAttribute } from "../../html/dom/tree.js";

/** What is left unset is inherited. */
export interface Look {
  bold?: boolean;
  italic?: boolean;
  strike?: boolean;
  underline?: boolean;
  code?: boolean;
  script?: "sup" | "sub" | "level";
  href?: string;
  font?: string;
  /** The font of the codes for private use, where that is another. */
  symbolFont?: string;
  hidden?: boolean;
  isWhite?: boolean;
  /** It may have a colour behind it: its own, or that of its paragraph. */
  isShaded?: boolean;
  /** By a tracked change. */
  deleted?: boolean;
}

export type Run = { text: string; look: Look } | Element;

const MAX_TABS = 10;
const UNDERLINED_SIGNS = new Map(Object.entries({ "<": "≤", ">": "≥", "+": "±" }));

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

/** A tab becomes a space, which would make one number of two. It may be in the middle of a run, or be one. */
function withTabbedFiguresApart(runs: Run[]): Run[] {
  let before = "";
  return runs.map((run, at) => {
    if (!("text" in run)) return run;
    const last = before;
    before = run.text.replaceAll(" ", "").slice(-1) || before;
    if (!run.text.includes("\t")) return run;
    const first = textOfRuns(runs.slice(at + 1, at + MAX_TABS))
      .trimStart()
      .charAt(0);
    const text = run.text.replace(/\t[\t ]*/g, (gap, index: number) =>
      /^\d\d$/.test((run.text[index - 1] ?? last) + (run.text[index + gap.length] ?? first)) ? "; " : gap,
    );
    return { ...run, text };
  });
}

/** On a typewriter, and still in many files, these signs are made by underlining. */
function withUnderlinedSigns(runs: Run[]): Run[] {
  const isUnderlined = (run: Run | undefined): boolean => Boolean(run && "text" in run && run.look.underline);
  return runs.map((run, at) => {
    const sign = "text" in run && run.look.underline && UNDERLINED_SIGNS.get(run.text.trim());
    const isAlone = sign && !isUnderlined(runs[at - 1]) && !isUnderlined(runs[at + 1]);
    return isAlone && /^\s*[\d.]/.test(textOfRuns(runs.slice(at + 1, at + 3)))
      ? { ...run, text: run.text.replace(/\S/, sign) }
      : run;
  });
}

/** Programs cut text anywhere, so the sign and the digits of one exponent are joined first. */
export function nodesOf(runs: Run[]): Node[] {
  const joined: Run[] = [];
  for (const run of withUnderlinedSigns(withTabbedFiguresApart(runs))) {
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
