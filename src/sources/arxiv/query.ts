import { termsOf } from "../common/query.js";

/** Every term must match, so each one past the first few mostly makes an empty answer likelier. */
const MAX_TERMS = 8;
const FIELD_TERM = /^\(*(all|ti|abs|au|cat|co|jr|rn|id):\S/;
const PAPER_ID = /^(?:arxiv:)?(\d{4}\.\d{4,5}(?:v\d+)?|[a-z-]+(?:\.[a-z]{2})?\/\d{7}(?:v\d+)?)$/i;

/** The words that make a question of a topic. */
const FILLER = new Set(
  `a about an and any are as at be been between but by can could did do does explain find for from had has have how i
  if in into is it its latest me my not of on or our paper papers please recent should show so some tell than that the
  their there these this to us use versus vs was we were what what's when where which who why will with would you your`.split(
    /\s+/,
  ),
);

export interface ArxivQuery {
  fields: { search_query: string } | { id_list: string };
  /** Terms past the limit were left out. */
  isCut: boolean;
}

interface Term {
  words: string;
  isExcluded: boolean;
  isPhrase: boolean;
}

function readTerm(term: string): Term {
  // Anything else is syntax to arXiv, or is not in its index.
  const kept = term.match(/[\p{L}\p{N}\p{M}]+(?:[-.'’][\p{L}\p{N}\p{M}]+)*[+#]*/gu) ?? [];
  return { words: kept.join(" "), isExcluded: /^-[^-\d]/.test(term), isPhrase: term.includes('"') };
}

const clauseOf = ({ words }: Term): string =>
  /^[\p{L}\p{N}]+$/u.test(words) && !/^(AND|OR|ANDNOT|NOT)$/.test(words) ? `all:${words}` : `all:"${words}"`;

const count = (text: string, character: string): number => text.split(character).length - 1;

function isArxivSyntax(text: string): boolean {
  const isOperand = (term: string): boolean => FIELD_TERM.test(term) || /^(AND|OR|ANDNOT)$/.test(term);
  return (
    termsOf(text).every(isOperand) && count(text, "(") === count(text, ")") && count(text, '"') % 2 === 0
  );
}

/**
 * Turns plain words into arXiv's syntax, in which bare words would be joined by OR and stray punctuation is an error.
 * A paper's id, and a query already in that syntax, go as they are. Undefined when there is no word to search for.
 */
export function toArxivQuery(text: string): ArxivQuery | undefined {
  const id = PAPER_ID.exec(text)?.[1];
  if (id) return { fields: { id_list: id }, isCut: false };
  if (FIELD_TERM.test(text) && isArxivSyntax(text)) return { fields: { search_query: text }, isCut: false };

  const terms = termsOf(text)
    .map(readTerm)
    .filter(({ words }) => words);
  const wanted = terms.filter(({ isExcluded }) => !isExcluded);
  const topical = wanted.filter(({ words, isPhrase }) => isPhrase || !FILLER.has(words.toLowerCase()));
  const clauses = [...new Set((topical.length > 0 ? topical : wanted).map(clauseOf))];
  if (clauses.length === 0) return undefined;
  const excluded = terms.filter(({ isExcluded }) => isExcluded).map(clauseOf);
  return {
    fields: { search_query: [clauses.slice(0, MAX_TERMS).join(" AND "), ...excluded].join(" ANDNOT ") },
    isCut: clauses.length > MAX_TERMS,
  };
}
