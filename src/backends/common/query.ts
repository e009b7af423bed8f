import { type Note, note } from "../../notes/notes.js";
import { oneLine } from "../../text/clean.js";
import {
  allOf,
  isUnderPath,
  passes,
  type SiteFilter,
  type SitePattern,
  splitSites,
  termsOf,
  wholeSite,
} from "../../text/sites.js";
import type { BackendContext } from "../context.js";
import { type Source, type SourceQuery, type SourceReply, skipped } from "../source.js";

/** Web servers commonly refuse a request past 4 KB, and one CJK character takes nine in an address. */
const MAX_ENCODED_LENGTH = 3000;
/** More operators than this would crowd out the words, so the hits are only filtered afterwards. */
const MAX_OPERATORS = 6;

export interface QueryRules {
  /** In characters. A backend with no limit gets the whole query. */
  maxLength?: number;
  maxWords?: number;
  /** Matches the words that the backend would take for commands. They are sent in quotes. */
  commands?: RegExp;
  /**
   * For a backend that does not know `site:`. With the domains that it covers, it is not asked about any other.
   * With `filter`, hits from other sites are dropped. Either way it gets the query without the operator.
   */
  sites?: string[] | "filter";
}

/** A query as one backend may be sent it. Its filter holds what `site:` named, if the rules took that out of the text. */
type FittedQuery = SourceQuery & { filter: SiteFilter };

type FittedSource = Omit<Source, "search"> & {
  search(query: FittedQuery, context: BackendContext): Promise<SourceReply>;
};

function defuse(term: string, commands: RegExp): string {
  // Backends look for commands inside a phrase too, where a second pair of quotes would break it.
  if (term.includes(" ")) {
    const bare = (word: string): string => word.replace(/[!:<?\\]/g, "");
    return term.replace(/\S+/g, (word) => (commands.test(word) ? bare(word) : word));
  }
  return commands.test(term) ? `"${term.replaceAll('"', "")}"` : term;
}

/** The longest start of the query that fits. `site:` is kept wherever it stood, since it changes the meaning most. */
function shortenQuery(terms: string[], maxLength: number, maxWords: number): string {
  const { clause, rest } = splitSites(terms);
  const words = [...clause, ...rest].join(" ").split(" ").slice(0, maxWords).join(" ");
  // One character is kept for a closing quote.
  const head = fittingStart(words, maxLength - 1);
  const lastSpace = words.lastIndexOf(" ", head.length);
  const cut = head !== words && lastSpace > head.length / 2 ? head.slice(0, lastSpace) : head;
  // A word that the cut left ending in ! would be a bang.
  const text = cut.replace(/[ !]+$/, "");
  const isQuoteOpen = text.split('"').length % 2 === 0;
  return isQuoteOpen ? `${text}"` : text;
}

function fittingStart(text: string, maxLength: number): string {
  let head = "";
  let encodedLength = 0;
  for (const character of text) {
    encodedLength += /[\w ]/.test(character) ? 1 : 3 * Buffer.byteLength(character);
    if (head.length + character.length > maxLength || encodedLength > MAX_ENCODED_LENGTH) break;
    head += character;
  }
  return head;
}

function fitText(terms: string[], rules: QueryRules): { text: string; isCut: boolean } {
  const { maxLength, maxWords = Infinity, commands } = rules;
  const safe = commands ? terms.map((term) => defuse(term, commands)) : terms;
  const text = safe.join(" ");
  const fits = !maxLength || (fittingStart(text, maxLength) === text && text.split(" ").length <= maxWords);
  return { text: fits ? text : shortenQuery(safe, maxLength, maxWords), isCut: !fits };
}

/** A filter as the operators that an engine knows. A `site:` of the query's own is not given a rival. */
function operatorsFor({ include, exclude }: SiteFilter, terms: string[]): string[] {
  const operator = ({ host, path }: SitePattern): string => `site:${host}${path}`;
  const wanted =
    include.length > MAX_OPERATORS || splitSites(terms).include.length > 0 ? [] : include.map(operator);
  return [
    ...(wanted.length > 1 ? termsOf(`(${wanted.join(" OR ")})`) : wanted),
    ...exclude.slice(0, MAX_OPERATORS - wanted.length).map((site) => `-${operator(site)}`),
  ];
}

/** Gives the source each query in a form that its backend takes, and tells the caller what that changed. */
export function withQueryRules(rules: QueryRules, source: FittedSource): Source {
  const domains = Array.isArray(rules.sites) ? rules.sites.map(wholeSite) : undefined;

  /** A backend's own site goes by several hosts, such as old.reddit.com, so there only the path counts. */
  const isWanted = (url: string, filter: SiteFilter): boolean =>
    domains
      ? passes(url, { ...filter, include: [] }) &&
        (filter.include.length === 0 || filter.include.some((site) => isUnderPath(url, site)))
      : passes(url, filter);

  async function search(query: SourceQuery, context: BackendContext): Promise<SourceReply> {
    const { filter: given = { include: [], exclude: [] } } = query;
    if (query.verbatim) return source.search({ ...query, filter: given }, context);
    const terms = termsOf(oneLine(query.text));
    const named = splitSites(terms);
    const asked = allOf(given, named);
    const covered = asked && allOf(asked, { include: domains });
    if (!asked || !covered) return skipped("the search is for other sites");
    const filter = asked.include.length > 0 ? covered : asked;

    const words = named.rest.length > 0 ? named.rest : filter.include.map(({ host }) => host);
    const { text, isCut } = fitText(rules.sites ? words : [...operatorsFor(given, terms), ...terms], rules);
    if (!text) return skipped("the query has no words");
    const reply = await source.search({ ...query, text, filter }, context);
    const hits = rules.sites ? reply.hits.filter(({ url }) => isWanted(url, filter)) : reply.hits;
    const notes = [...(reply.notes ?? [])];
    if (isCut) notes.push(note("queryCut", source.label, text.length));
    return { ...reply, hits, notes, ...(hits.length === 0 && reply.hits.length > 0 && { isOffSite: true }) };
  }

  return { ...source, search };
}

/** For a backend of many sites that searches one in a request. `named` are those that the filter names. */
export const oneSiteNotes = (label: string, asked: string, named: string[]): Note[] =>
  named.some((host) => host !== asked) ? [note("oneSiteOnly", label, asked)] : [];
