import { HASH_SEED, mixHash } from "./hash.js";
import type { Block } from "./layout.js";

/** Where a block's first link leads. Addresses are much alike in every language. */
export interface Destination {
  isElsewhere: boolean;
  /** The length of its longest step: short for a section of the site, long for an article's slug. */
  slug: number;
  /** Hashes of its first words, for the learned lexicon. */
  hashes: number[];
}

const MAX_ADDRESS_CHARS = 160;
const LEXICON_WORDS = 5;
const HOST = /^(?:https?:)?\/\/(?:www\.)?([^/?#]*)/;

/** The page's address is not always known, so its site is the host that most of its links name or imply. */
export function findDestinations(blocks: Block[]): (Destination | undefined)[] {
  const hosts = blocks.map(({ href }) => (href ? HOST.exec(href) : null));
  const counts = new Map<string, number>();
  for (const host of hosts) if (host?.[1]) counts.set(host[1], (counts.get(host[1]) ?? 0) + 1);
  const relative = blocks.filter(({ href, index }) => href && !hosts[index] && href[0] !== "#").length;
  let [site, most] = ["", relative / 4];
  for (const [host, count] of counts) if (count > most) [site, most] = [host, count];

  return blocks.map(({ href, index }) => {
    if (href === undefined) return undefined;
    const host = hosts[index];
    const isElsewhere = host ? host[1] !== site : false;
    return readAddress(
      href,
      host ? host[0].length - (isElsewhere ? (host[1]?.length ?? 0) : 0) : 0,
      isElsewhere,
    );
  });
}

const [SLASH, SMALL_A, SMALL_Z, CASE_BIT] = [47, 97, 122, 32];

function readAddress(href: string, start: number, isElsewhere: boolean): Destination {
  const end = Math.min(href.length, MAX_ADDRESS_CHARS);
  const hashes: number[] = [];
  let word = HASH_SEED;
  let stepStart = start;
  let slug = 0;
  for (let at = start; at <= end; at++) {
    const code = at < end ? href.charCodeAt(at) | CASE_BIT : SLASH;
    if (code >= SMALL_A && code <= SMALL_Z) {
      word = mixHash(word, code);
      continue;
    }
    if (word !== HASH_SEED && hashes.length < LEXICON_WORDS) hashes.push(word);
    word = HASH_SEED;
    if (code !== SLASH) continue;
    slug = Math.max(slug, at - stepStart);
    stepStart = at;
  }
  return { isElsewhere, slug, hashes };
}
