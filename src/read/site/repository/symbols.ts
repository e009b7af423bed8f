// The names of a program's parts in a question, and the definitions that they mean.
import type { Question, Word } from "../../../text/question.js";
import { isCodeLike, isSameName, type SymbolName, symbolsIn } from "../../../text/symbols.js";
import type { Definition } from "./definitions.js";

/** A pasted stack trace names more than a question has requests for. */
const MAX_SYMBOLS = 6;
const HUMP = /([a-z\d])([A-Z])|([A-Z])([A-Z][a-z]{2})/g;
const FILE_NAME = /\.(?:c|cc|conf|cpp|go|h|java|js|json|md|py|rb|rs|rst|sh|toml|ts|txt|ya?ml)$/;
const SORT = "(?:class|constant|enum|function|interface|macro|method|struct|trait|type)";

/** `staleTimeout` as "stale Timeout", since words are found only between signs and spaces. */
export const spaced = (text: string): string => text.replace(HUMP, "$1$3 $2$4");

/** The names in a text that are written with humps, as words. */
export const humpedWords = (text: string): string =>
  spaced(
    [...new Set(text.match(/\w+/g))].filter((word) => /[a-z][A-Z]|[A-Z]{2}[a-z]{2}/.test(word)).join(" "),
  );

/** The last name in a text such as `Class.method`, with its owners before it. */
const pathOf = (name: string): string[] => symbolsIn(name, "typed").at(-1)?.path ?? [];

/** In a repository, `ExpirePolicy` is a type more often than a product. */
export const isWrittenAsCode = (symbol: SymbolName): boolean =>
  isCodeLike(symbol) || /\$|[a-z\d][A-Z]/.test(symbol.typed);

/** With no index to refute it, "Cooling rate" is two words, and not a type and its member. */
const mayBeDefined = ({ typed }: SymbolName): boolean =>
  typed.length > 1 && !FILE_NAME.test(typed) && !/^\w+ \w+$/.test(typed);

/** A flag or a phrase only holds names. */
const wholeNames = (words: Word[]): SymbolName[] =>
  words
    .flatMap((word) => symbolsIn(word.typed, "typed").filter(({ typed }) => typed === word.typed))
    .filter(mayBeDefined);

/** Those that are written as code, or that the query calls a function, a class or the like. */
export function symbolsAsked(query: string, { words, symbols }: Question): SymbolName[] {
  const isMarked = ({ typed }: SymbolName): boolean => {
    const name = typed.replace(/\W/g, "\\$&");
    const marks = `\`${name}\`|\\b(?:${SORT}|definition of) ${name}\\b|\\b${name} (?:${SORT}|(?:is )?(?:defined|implemented))\\b`;
    return !new RegExp(`^(?:${SORT}|defin\\w+|implement\\w+)$`).test(typed) && new RegExp(marks).test(query);
  };
  const named = symbols.filter(mayBeDefined);
  const others = wholeNames(words).filter(
    (symbol) =>
      !named.some(({ typed }) => typed.includes(symbol.typed)) &&
      (words.length === 1 || isWrittenAsCode(symbol) || isMarked(symbol)),
  );
  return [...named, ...others].slice(0, MAX_SYMBOLS);
}

export const likelySymbolsIn = ({ likely }: Question): SymbolName[] =>
  wholeNames(likely).filter(isWrittenAsCode);

/** What is left when only the letter case differs, or when the symbol names an owner that this definition lacks. */
const OTHER_CASE = 0.5;
const OTHER_OWNER = 0.6;
/** For a member of another type in the owner's file. It is the least that counts as the symbol's definition. */
export const FILES_OWNER = 0.8;

/** How surely a definition in the file at `filePath` is the symbol's, from 0 to 1. */
export function likeness({ path }: SymbolName, definition: Definition, filePath: string): number {
  const [name = "", owner] = path.toReversed();
  const own = definition.names.map(pathOf).find((each) => isSameName(each.at(-1), name));
  if (!own) return 0;
  const isOwner = (each: string): boolean => isSameName(each, owner?.replace(/^\$/, "")) || each === owner;
  const isOwned =
    !owner || [...own.slice(0, -1), ...(definition.parent?.names.flatMap(pathOf) ?? [])].some(isOwner);
  // A module or a package is named after its file or folder.
  const byFile = definition.parent ? FILES_OWNER : 1;
  const ownership = isOwned ? 1 : filePath.split(/[/.]/).some(isOwner) ? byFile : OTHER_OWNER;
  return (own.at(-1) === name ? 1 : OTHER_CASE) * ownership;
}
