import type { Picture } from "../host/tool-results.js";
import { around, sizeOf } from "../read/ranges.js";
import { accountOf, figuresOf, type Offer } from "./account.js";
import { UNTRUSTED } from "./quote.js";

/** About 15,000 tokens: ten pages at the default length. */
export const BUDGET_CHARS = 60_000;
/** With less room than this, a page is left out, and not cut to a stub. */
const MIN_PAGE_CHARS = 1_500;
/** A page that is cut to less than this goes without its outline. */
const MIN_CHARS_FOR_OUTLINE = 6_000;
/** The least of the room that the page being read may claim. */
const CURRENT_SHARE = 0.25;
/** As many as one result of `delve_sources` holds, which common hosts accept. */
const MAX_PICTURES = 4;
const BETWEEN_PAGES = "\n\n";

export const CONTEXT_PREAMBLE = `These pages were picked from search results in Delve. ${UNTRUSTED}`;

export interface Briefing {
  text: string;
  pictures: Picture[];
  /** Exactly the text that it holds. The rest did not fit. */
  included: Offer[];
}

const sectionOf = (offer: Offer): string => BETWEEN_PAGES + accountOf(offer);

/** The most that fits, around the place being read. Quoting adds to each line, so it is found by halving. */
function fitted(whole: Offer, room: number): Offer {
  if (sectionOf(whole).length <= room) return whole;
  const offer = { ...whole, isBare: room < MIN_CHARS_FOR_OUTLINE };
  let best: Offer = { ...offer, stretches: [] };
  for (let low = 1, high = Math.min(room, sizeOf(offer.stretches)); low <= high; ) {
    const size = Math.floor((low + high) / 2);
    const tried = { ...offer, stretches: around(offer.stretches, offer.reading.place, size) };
    if (sectionOf(tried).length > room) high = size - 1;
    else [best, low] = [tried, size + 1];
  }
  return best;
}

/** Shares the room evenly, but for the first offer's larger claim. What a short page leaves goes to the others. */
function shareOut(offers: Offer[], room: number): Offer[] {
  const served = offers.slice(0, Math.max(1, Math.floor((room * (1 - CURRENT_SHARE)) / MIN_PAGE_CHARS)));
  const firstWeight = Math.max(1, ((served.length - 1) * CURRENT_SHARE) / (1 - CURRENT_SHARE));
  const claims = served.map((offer, index) => ({
    offer,
    weight: index === 0 ? firstWeight : 1,
    need: sectionOf(offer).length,
  }));
  let left = room;
  let weights = firstWeight + served.length - 1;
  for (const claim of claims.toSorted((one, other) => one.need / one.weight - other.need / other.weight)) {
    claim.offer = fitted(claim.offer, Math.min(left, Math.round((left * claim.weight) / weights)));
    if (claim.offer.stretches.length > 0) left -= sectionOf(claim.offer).length;
    weights -= claim.weight;
  }
  return claims.map(({ offer }) => offer).filter(({ stretches }) => stretches.length > 0);
}

/** Gives each offer in turn the pictures nearest to the place being read, for as long as there is room. */
function withPictures(offers: Offer[]): Offer[] {
  let room = MAX_PICTURES;
  return offers.map((offer) => {
    const distance = ({ offset }: { offset: number }): number => Math.abs(offset - offer.reading.place);
    const shown = figuresOf(offer).filter(({ picture }) => picture);
    const nearest = shown.toSorted((one, other) => distance(one) - distance(other)).slice(0, room);
    room -= nearest.length;
    return { ...offer, attached: shown.filter((figure) => nearest.includes(figure)) };
  });
}

/** Quotes the offers after the preamble, within the budget. The page being read comes first, and the last may not fit. */
export function writeBriefing(preamble: string, offers: Offer[]): Briefing {
  const withText = withPictures(offers.filter(({ stretches }) => stretches.length > 0));
  // However long the preamble, each message must make headway.
  const included = shareOut(withText, Math.max(BUDGET_CHARS - preamble.length, BUDGET_CHARS * CURRENT_SHARE));
  return {
    text: preamble + included.map(sectionOf).join(""),
    pictures: included.flatMap(({ attached = [] }) => attached.flatMap(({ picture }) => picture ?? [])),
    included,
  };
}
