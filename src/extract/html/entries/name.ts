// What tells the head of a reference's entry from any other heading, and which symbol it defines.
import { isCodeLike, type SymbolName, symbolsIn } from "../../../text/symbols.js";

/** What generators put before a name in an id, to say what kind of thing it is. */
const KIND = /^(?:(?:ty)?method|variant|structfield|associated[a-z]+|[ctv])[.:]/;
/** Node's manual says in the heading what it defines. */
const LABEL = /^(?:static )?(?:class|method|event|property|interface): (?=\S+(?:\(.*)?$)/i;
const MAX_ID_CHARS = 300;

export interface Head {
  text: string;
  /** The ids at or just before it, the outermost first. */
  ids: string[];
  /** Whether all of its text is set as code. */
  isCode: boolean;
  /** Whether an id that names a word of it, in whatever form, is proof enough. */
  trustsIds: boolean;
  /** The text of the block after it, if that may be a signature. */
  next?: { text: string; isMarked: boolean };
}

export interface Definition extends Omit<SymbolName, "typed"> {
  anchor: string;
  /** Whether the block after the head is its signature. */
  hasSignature: boolean;
  /** Whether it has parameters, and its id or its signature names it too. */
  isSure: boolean;
}

const nameOf = ({ path }: Pick<SymbolName, "path">): string => path.at(-1) ?? "";
const bare = (text: string): string => text.replace(/[^a-z\d]/gi, "").toLowerCase();

/** The symbol in a head that an id names, as `method.retain`, `dict.get`, `charAt(int)` and `foldl-3` do. */
export function namedBy(id: string, symbols: SymbolName[]): SymbolName | undefined {
  const words = (id.length <= MAX_ID_CHARS && id.replace(/\(.*/, "").match(/[A-Za-z_$][\w$]*/g)) || [];
  return symbols.find((symbol) => nameOf(symbol) === words.at(-1));
}

/** A slug joins words with hyphens. An id with a dot, a colon or brackets is a programmer's name. */
const isQualified = (id: string): boolean => /^[\w$]+(?:[.:#][\w$]+)+(?:-\d+)?$|\w\(/.test(id);

export function definitionIn({ text, ids, isCode, trustsIds, next }: Head): Definition | undefined {
  const isDeclared = (id: string): boolean => !!next?.isMarked && next.text.split(/\W+/).includes(id);
  const telling = ids.filter((id) => trustsIds || isQualified(id) || isDeclared(id));
  // A sentence may mention a function. A signature has few plain words, or is set as code.
  const isTerse = isCode || text.replace(/\(.*/, "").split(" ").length <= 3;
  if (telling.length === 0 && !isTerse) return undefined;
  const symbols = symbolsIn(text.replace(LABEL, ""), "printed");
  const id = telling.find((each) => namedBy(each, symbols));
  const called = symbols.find(
    (symbol) =>
      symbol.parameters !== undefined &&
      (!/^[^(]* \(/.test(symbol.typed) || isCodeLike({ ...symbol, parameters: undefined })),
  );
  const symbol = id ? namedBy(id, symbols) : isTerse ? (called ?? symbols[0]) : undefined;
  if (!symbol || ids.length === 0) return undefined;

  const name = nameOf(symbol);
  const declared = symbolsIn(next?.text ?? "", "printed").filter((other) => nameOf(other) === name);
  const signature =
    declared.findLast(({ parameters }) => parameters !== undefined) ??
    (next?.isMarked ? declared.at(-1) : undefined);
  const isAlone = symbols.length === 1 && (isCode || isCodeLike(symbol) || LABEL.test(text));
  if (!id && !called && !isAlone && !(signature && symbols.length === 1)) return undefined;

  const inId = id && symbolsIn(id.replace(KIND, ""), "typed")[0];
  const paths = [symbol, signature, inId].flatMap((each) =>
    each && nameOf(each) === name ? [each.path] : [],
  );
  return {
    anchor: id ?? ids.find((each) => bare(each).includes(bare(name))) ?? ids.at(-1) ?? "",
    path: paths.sort((one, other) => other.length - one.length)[0] ?? [name],
    parameters: signature?.parameters ?? symbol.parameters,
    hasSignature: signature !== undefined,
    isSure: !!(id ?? signature) && (signature?.parameters ?? symbol.parameters) !== undefined,
  };
}
