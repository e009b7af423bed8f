import type { Picture } from "../host/tool-results.js";
import { missingFrom } from "../read/page-text.js";
import { around, rangeAt, type Stretch, sizeOf } from "../read/ranges.js";
import type { Reading } from "../read/reading.js";
import { nameOf, quote, spanOf, UNTRUSTED } from "./quote.js";

/** About 15,000 tokens: ten pages at the default length. */
export const BUDGET_CHARS = 60_000;
/** With less room than this, a page is left out, and not cut to a stub. */
const MIN_PAGE_CHARS = 1_500;
/** The least of the room that the page being read may claim. */
const CURRENT_SHARE = 0.25;
/** As many as one result of `delve_sources` holds, which common hosts accept. */
const MAX_PICTURES = 4;
const BETWEEN_PAGES = "\n\n";

export const CONTEXT_PREAMBLE = `These pages were picked from search results in Delve. ${UNTRUSTED}`;

/** Some of a page's text, on offer to the model. */
export interface Offer {
  reading: Reading;
  stretches: Stretch[];
}

export interface Briefing {
  text: string;
  pictures: Picture[];
  /** Exactly the text that it holds. The rest did not fit. */
  included: Offer[];
}

function sectionOf({ reading, stretches }: Offer): string {
  const texts = stretches.map(({ start, text }) =>
    start === 0 ? text : `[From offset ${start}]\n\n${text}`,
  );
  const gaps = reading.text ? missingFrom(reading.text, stretches).map(spanOf) : [];
  const closing =
    gaps.length > 0
      ? `Not quoted here: offset ${gaps.join(", ")}. delve_sources reads from any offset.`
      : "That is the whole page.";
  return `${BETWEEN_PAGES}A page, as quoted web content:\n${quote([nameOf(reading), ...texts].join("\n\n"))}\n${closing}`;
}

/** The most that fits, around the place being read. Quoting adds to each line, so it is found by halving. */
function fitted(offer: Offer, room: number): Offer {
  if (sectionOf(offer).length <= room) return offer;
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

/** Quotes the offers after the preamble, within the budget. The page being read comes first, and the last may not fit. */
export function writeBriefing(preamble: string, offers: Offer[]): Briefing {
  const withText = offers.filter(({ stretches }) => stretches.length > 0);
  // However long the preamble, each message must make headway.
  const included = shareOut(withText, Math.max(BUDGET_CHARS - preamble.length, BUDGET_CHARS * CURRENT_SHARE));
  const pictures = included.flatMap(({ reading, stretches }) =>
    (reading.text?.pictures ?? []).flatMap(({ offset, picture }) =>
      rangeAt(stretches, offset) ? picture : [],
    ),
  );
  return {
    text: preamble + included.map(sectionOf).join(""),
    pictures: pictures.slice(0, MAX_PICTURES),
    included,
  };
}
