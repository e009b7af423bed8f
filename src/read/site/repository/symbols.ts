// The names of a program's parts in a question, and the definitions that they mean.
import { FLAG } from "../../../excerpt/exact.js";
import type { Question } from "../../../excerpt/question.js";
import type { Definition } from "./definitions.js";

/** A pasted stack trace names more than a question has requests for. */
const MAX_SYMBOLS = 6;
const HUMP = /([a-z\d])([A-Z])|([A-Z])([A-Z][a-z]{2})/g;
const NAME = /^[a-z_$][\w$]*(?:(?:\.|::)[a-z_$][\w$]*)*$/i;
const FILE_NAME = /\.(?:c|cc|conf|cpp|go|h|java|js|json|md|py|rb|rs|rst|sh|toml|ts|txt|ya?ml)$/;
const SORT = "(?:class|constant|enum|function|interface|macro|method|struct|trait|type)";

/** `staleTimeout` as "stale Timeout", since words are found only between signs and spaces. */
export const spaced = (text: string): string => text.replace(HUMP, "$1$3 $2$4");

/** The names in a text that are written with humps, as words. */
export const humpedWords = (text: string): string =>
  spaced(
    [...new Set(text.match(/\w+/g))].filter((word) => /[a-z][A-Z]|[A-Z]{2}[a-z]{2}/.test(word)).join(" "),
  );

/** `Class.method` is the path ["Class", "method"]. */
export const pathOf = (name: string): string[] =>
  name.split(/\.|::?/).filter((part) => part && part !== "prototype");

export const isWrittenAsCode = (word: string): boolean => /[_$.:]|[a-z\d][A-Z]/.test(word);
const mayBeSymbol = (word: string): boolean =>
  NAME.test(word) && !FLAG.test(word) && !FILE_NAME.test(word) && word.length > 1;

/** The query's words that are written as code, or that it calls a function, a class or the like. */
export function symbolsIn(query: string, { words }: Question): string[] {
  const isMarked = (word: string): boolean => {
    const name = word.replace(/[$.]/g, "\\$&");
    const marks = `\`${name}\\W{0,2}\`|\\b${name}\\(|\\b(?:${SORT}|definition of) ${name}\\b|\\b${name} (?:${SORT}|(?:is )?(?:defined|implemented))\\b`;
    return !new RegExp(`^(?:${SORT}|defin\\w+|implement\\w+)$`).test(word) && new RegExp(marks).test(query);
  };
  return words
    .map(({ typed }) => typed)
    .filter((word) => mayBeSymbol(word) && (words.length === 1 || isWrittenAsCode(word) || isMarked(word)))
    .slice(0, MAX_SYMBOLS);
}

export const likelySymbolsIn = ({ likely }: Question): string[] =>
  likely.map(({ typed }) => typed).filter((word) => mayBeSymbol(word) && isWrittenAsCode(word));

/** What is left when only the letter case differs, or when the symbol names an owner that this definition lacks. */
const OTHER_CASE = 0.5;
const OTHER_OWNER = 0.6;

/** How surely a definition in the file at `filePath` is the symbol's, from 0 to 1. */
export function likeness(symbol: string, definition: Definition, filePath: string): number {
  const [name = "", owner] = pathOf(symbol).reverse();
  const own = definition.names.map(pathOf).find((path) => path.at(-1)?.toLowerCase() === name.toLowerCase());
  if (!own) return 0;
  // A module or a package is named after its file or folder.
  const owners = [
    ...own.slice(0, -1),
    ...(definition.parent?.names.flatMap(pathOf) ?? []),
    ...filePath.split(/[/.]/),
  ];
  const isOwned = !owner || owners.some((each) => each.toLowerCase() === owner.toLowerCase());
  return (own.at(-1) === name ? 1 : OTHER_CASE) * (isOwned ? 1 : OTHER_OWNER);
}
