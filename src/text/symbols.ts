// The names of functions, types and their members, as programmers type them and as references print them.

export interface SymbolName {
  /** As it was written. */
  typed: string;
  /** `Vec<T>::retain` is Vec and retain. */
  path: string[];
  /** What stands between its brackets, if it has any. */
  parameters?: string;
}

/** One entry of an API reference. */
export interface ApiEntry {
  /** Its own `#fragment`. */
  anchor: string;
  /** With as many of its owners' names as the entry itself gives. */
  path: string[];
  parameters?: string;
  /** The letters with which its heading begins, by which it is found in the Markdown. Empty if it shares the one before. */
  heading: string;
}

export const HEADING_LETTERS = 60;

const PART = String.raw`operator ?(?:\(\)|\[\]|[^\w\s(]{1,3})|~?[A-Za-z_$][\w$]*`;
/** Printed signatures have spaces inside the angle brackets. One level of nesting will do. */
const GENERICS = "(?:(?:::)?<[^<>()]{0,80}(?:<[^<>()]{0,80}>[^<>()]{0,40})?>)?";
const PATH = String.raw`(?:${PART})${GENERICS}(?:(?:::|->|[.#:\\])(?:${PART})${GENERICS}){0,12}`;
const PARAMETERS = String.raw`\(((?:[^()]|\((?:[^()]|\([^()]{0,200}\)){0,200}\)){0,1000})\)`;
const TYPED = new RegExp(
  String.raw`(?<![\p{L}\p{N}_$])(${PATH})(?![\p{L}\p{N}])!?(?:${PARAMETERS}|/(\d)\b)?`,
  "gu",
);
const PRINTED = new RegExp(
  String.raw`(?<![\p{L}\p{N}_$])(${PATH})(?![\p{L}\p{N}])!?(?: ?${PARAMETERS})?`,
  "gu",
);
const PARTS = new RegExp(`(${PART})${GENERICS}`, "g");

/** In a query, a bracket after a space holds a remark. In print, it holds the parameters. */
export function symbolsIn(text: string, form: "typed" | "printed"): SymbolName[] {
  return [...text.matchAll(form === "typed" ? TYPED : PRINTED)].map(
    ([typed, path = "", parameters, arity]) => ({
      typed,
      path: [...path.matchAll(PARTS)]
        .map(([, part = ""]) => part.replace(" ", ""))
        .filter((part, at) => at === 0 || part !== "prototype"),
      // Erlang and Elixir give only the number of parameters.
      parameters: arity ? Array(Number(arity)).fill("?").join() : parameters?.trim(),
    }),
  );
}

/** Whether no ordinary word, and no product's name, is written so. */
export const isCodeLike = ({ path, parameters }: SymbolName): boolean =>
  parameters !== undefined ||
  (path.length > 1
    ? !/^(?:js|com|org|net|html?|[a-z])$/.test(path.at(-1) ?? "")
    : /_|^[a-z]{2,}[A-Z]/.test(path[0] ?? ""));

export const isSameName = (one = "", other = ""): boolean => one.toLowerCase() === other.toLowerCase();

/** Each parameter's words, without the packages of its types. An array, however it is written, has the word `[]`. */
function parameterWords(parameters: string): string[][] {
  let depth = 0;
  const marked = parameters.replace(/[-=]>|[<({]|[>)}]|,/g, (sign) => {
    if (sign.length === 1) depth += Number("<({".includes(sign)) - Number(">)}".includes(sign));
    return sign === "," && depth === 0 ? "\n" : sign;
  });
  return marked
    .replaceAll("...", "[]")
    .split("\n")
    .filter((parameter) => /[\w?]/.test(parameter))
    .map((parameter) => parameter.match(/\[\]|[\w$]+(?![\w$]*(?:\.|::))/g) ?? []);
}

/** 0 when the typed parameters are not those printed. Otherwise more for a closer match, up to 1. */
export function parameterFit(typed: string, printed: string): number {
  const [asked, own] = [parameterWords(typed), parameterWords(printed)];
  const fits = (words: string[], at: number): boolean =>
    words.every((word) => own[at]?.includes(word)) &&
    (words.length === 0 || words.includes("[]") === own[at]?.includes("[]"));
  if (asked.length !== own.length || !asked.every(fits)) return 0;
  return asked.flat().length === 0 ? 1 : asked.flat().length / own.flat().length;
}
