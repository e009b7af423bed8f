import { termsOf } from "../../text/sites.js";
import { isTopical, wordsIn } from "../common/filler.js";
import { PAPER_ID } from "./addresses.js";

/** Every term must match, so each one past the first few mostly makes an empty answer likelier. */
const MAX_TERMS = 8;
const FIELD_TERM = /^\(*(all|ti|abs|au|cat|co|jr|rn|id):([^\s"()]+|"[^"]+")\)*$/;
const BARE_ID = new RegExp(`^(?:arxiv:)?(${PAPER_ID}(?:v\\d+)?)$`, "i");

interface ArxivQuery {
  fields: { search_query?: string; id_list?: string };
  /** Terms past the limit were left out. */
  isCut: boolean;
  /** The plain words that every hit must have. */
  keywords?: string;
}

const count = (text: string, character: string): number => text.split(character).length - 1;

function isArxivSyntax(text: string): boolean {
  const isInPlace = (term: string, index: number): boolean =>
    index % 2 === 0 ? FIELD_TERM.test(term) : /^(AND|OR|ANDNOT)$/.test(term);
  const terms = termsOf(text);
  return terms.length % 2 === 1 && terms.every(isInPlace) && count(text, "(") === count(text, ")");
}

function clauseOf(term: string): string {
  if (FIELD_TERM.test(term) && !/[()]/.test(term)) return term;
  const words = wordsIn(term);
  return /^[\p{L}\p{N}]+$/u.test(words) && !/^(AND|OR|ANDNOT|NOT)$/.test(words)
    ? `all:${words}`
    : `all:"${words}"`;
}

const isExcluded = (term: string): boolean => /^-[^-\d]/.test(term);

/** One clause for each term, or for each run of terms joined by OR. */
function clausesOf(terms: string[]): string[] {
  const hasTopic = terms.some(isTopical);
  const groups: string[][] = [];
  for (const [index, term] of terms.entries()) {
    if (hasTopic && !isTopical(term)) continue;
    const group = terms[index - 1] === "OR" ? groups.at(-1) : undefined;
    if (group) group.push(clauseOf(term));
    else groups.push([clauseOf(term)]);
  }
  return [...new Set(groups.map((group) => (group.length > 1 ? `(${group.join(" OR ")})` : group.join())))];
}

/**
 * Turns plain words into arXiv's syntax, in which bare words would be joined by OR and stray punctuation is an error.
 * A paper's id, and a query already in that syntax, go as they are. Undefined when there is no word to search for.
 */
export function toArxivQuery(text: string): ArxivQuery | undefined {
  const id = BARE_ID.exec(text)?.[1];
  if (id) return { fields: { id_list: id }, isCut: false };
  if (isArxivSyntax(text)) return { fields: { search_query: text }, isCut: false };

  const terms = termsOf(text).filter(wordsIn);
  const clauses = clausesOf(terms.filter((term) => !isExcluded(term)));
  if (clauses.length === 0) return undefined;
  const sent = clauses.slice(0, MAX_TERMS);
  const wanted = sent.join(" AND ");
  const required = sent.filter((clause) => clause.startsWith("all:"));
  return {
    fields: { search_query: [wanted, ...terms.filter(isExcluded).map(clauseOf)].join(" ANDNOT ") },
    isCut: clauses.length > MAX_TERMS,
    keywords: required.join(" ").replaceAll("all:", ""),
  };
}
