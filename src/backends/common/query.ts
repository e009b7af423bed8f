import { oneLine } from "../../text/clean.js";
import { isOnSite, isUnderPath, isWithin, type Site, splitSites, termsOf } from "../../text/sites.js";
import { type Source, type SourceContext, type SourceQuery, type SourceReply, skipped } from "../source.js";

/** Web servers commonly refuse a request past 4 KB, and one CJK character takes nine in an address. */
const MAX_ENCODED_LENGTH = 3000;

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

/** A query as one backend may be sent it. `sites` holds what `site:` named, if the rules took it out of the text. */
type FittedQuery = SourceQuery & { sites: Site[] };

type FittedSource = Omit<Source, "search"> & {
  search(query: FittedQuery, context: SourceContext): Promise<SourceReply>;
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

/** Gives the source each query in a form that its backend takes, and tells the caller what that changed. */
export function withQueryRules(rules: QueryRules, source: FittedSource): Source {
  const domains = Array.isArray(rules.sites) ? rules.sites : undefined;
  const covers = ({ host }: Site): boolean =>
    domains?.some((domain) => isWithin(host, domain) || isWithin(domain, host)) ?? true;
  // A backend's own site goes by several hosts, such as old.reddit.com, so there only the path counts.
  const isWanted = domains ? isUnderPath : isOnSite;

  async function search(query: SourceQuery, context: SourceContext): Promise<SourceReply> {
    if (query.verbatim) return source.search({ ...query, sites: [] }, context);
    const terms = termsOf(oneLine(query.text));
    const { sites: named, rest } = rules.sites ? splitSites(terms) : { sites: [], rest: terms };
    const sites = named.filter(covers);
    if (named.length > 0 && sites.length === 0) return skipped(source.label, "the query names another site");
    const { text, isCut } = fitText(rest.length > 0 ? rest : sites.map(({ host }) => host), rules);
    const reply = await source.search({ ...query, text, sites }, context);
    const hits = reply.hits.filter(
      ({ url }) => sites.length === 0 || sites.some((site) => isWanted(url, site)),
    );
    const notes = [...(reply.notes ?? [])];
    if (isCut) notes.push(`The query was cut to ${text.length} characters for ${source.label}.`);
    if (hits.length === 0 && reply.hits.length > 0) {
      notes.push(`None of the hits from ${source.label} was on the site that the query names.`);
    }
    return { ...reply, hits, notes };
  }

  return { ...source, search };
}
