import { oneLine } from "../../text/clean.js";
import type { Source, SourceContext, SourceQuery, SourceReply } from "../source.js";

/** Web servers commonly refuse a request past 4 KB, and one CJK character takes nine in an address. */
const MAX_ENCODED_LENGTH = 3000;
const SITE_OPERATOR = /^site:(?:https?:\/\/)?(?:\*\.|www\.)?([^/\s"]+)/i;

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
export type FittedQuery = SourceQuery & { sites: string[] };

type FittedSource = Omit<Source, "search"> & {
  search(query: FittedQuery, context: SourceContext): Promise<SourceReply>;
};

/** Words, and quoted phrases with whatever is attached to them, as in `-"a b"` or `title:"a b"`. */
export const termsOf = (text: string): string[] => text.match(/(?:"[^"]*"|\S)+/g) ?? [];

const siteOf = (term: string): string | undefined => SITE_OPERATOR.exec(term)?.[1]?.toLowerCase();
const isWithin = (host: string, domain: string): boolean => `.${host}`.endsWith(`.${domain}`);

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
  const sitesFirst = [...terms.filter(siteOf), ...terms.filter((term) => !siteOf(term))].join(" ");
  const words = sitesFirst.split(" ").slice(0, maxWords).join(" ");
  const head = fittingStart(words, maxLength);
  const lastSpace = words.lastIndexOf(" ", head.length);
  const cut = head !== words && lastSpace > head.length / 2 ? head.slice(0, lastSpace) : head;
  const isQuoteOpen = cut.split('"').length % 2 === 0;
  return isQuoteOpen ? cut.replace(/"([^"]*)$/, "$1") : cut;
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

function fit(terms: string[], { maxLength, maxWords = Infinity, commands }: QueryRules): [string, boolean] {
  const safe = commands ? terms.map((term) => defuse(term, commands)) : terms;
  const text = safe.join(" ");
  if (!maxLength || (fittingStart(text, maxLength) === text && text.split(" ").length <= maxWords)) {
    return [text, false];
  }
  return [shortenQuery(safe, maxLength, maxWords), true];
}

/** Gives the source each query in a form that its backend takes, and tells the caller what that changed. */
export function withQueryRules(rules: QueryRules, source: FittedSource): Source {
  const { label } = source;
  return {
    ...source,
    async search(query, context) {
      if (query.verbatim) return source.search({ ...query, sites: [] }, context);
      const terms = termsOf(oneLine(query.text));
      const sites = rules.sites ? terms.flatMap((term) => siteOf(term) ?? []) : [];
      const covers = (domain: string): boolean =>
        sites.some((site) => isWithin(site, domain) || isWithin(domain, site));
      if (sites.length > 0 && Array.isArray(rules.sites) && !rules.sites.some(covers)) {
        return { hits: [], notes: [`${label} was not asked, as the query names another site.`] };
      }
      const words = sites.length > 0 ? terms.filter((term) => !siteOf(term)) : terms;
      const [text, isShortened] = fit(words.length > 0 ? words : sites, rules);
      const reply = await source.search({ ...query, text, sites }, context);
      if (isShortened) {
        reply.notes = [
          ...(reply.notes ?? []),
          `The query was cut to ${text.length} characters for ${label}.`,
        ];
      }
      if (sites.length > 0 && rules.sites === "filter") {
        reply.hits = reply.hits.filter(({ url }) =>
          sites.some((site) => isWithin(new URL(url).hostname, site)),
        );
      }
      return reply;
    },
  };
}
