import type { Citation } from "../../contract/generated/types.js";
import { type Composition, compose } from "../../excerpt/compose.js";
import { firstShown } from "../../excerpt/lookup.js";
import type { Passage } from "../../excerpt/passages.js";
import { matchesAmong, placesOf } from "../../excerpt/places.js";
import { escapeLabel } from "../../extract/html/markdown/escape.js";
import { shorten } from "../../text/clean.js";
import { citationOf, createAnchorFinder } from "../anchors.js";
import type { Findings, Found, ReadPage } from "./read-pages.js";

const BETWEEN_PAGES = "\n\n";
const MAX_TITLE_CHARS = 100;
/** Choosing stops after this many passages have not fitted. */
const MAX_MISSES = 12;
const MAX_TRIES = 300;
/** A passage is left out when more of it than this is already shown from another page. */
const MAX_REPEATED_SHARE = 0.6;

export interface Arrangement {
  content: string;
  /** The best page's first. */
  passages: Citation[];
  pages: ReadPage[];
}

function headOf({ page }: ReadPage): string {
  const address = page.finalUrl.replace(/#.*/s, "");
  return `# ${escapeLabel(shorten(page.title, MAX_TITLE_CHARS)) || "Untitled"}\n<${address}>\n\n`;
}

function composed(
  { view, page, companionsOf }: ReadPage,
  passages: Passage[],
  maxChars: number,
  linkUrls: boolean,
): Composition {
  const range = { start: 0, end: view.text.length };
  return compose(
    { view, range, companionsOf, linked: linkUrls ? page.markdown : undefined },
    passages,
    maxChars,
  );
}

/** Takes passages from any page, the best first, while they fit. A text that several pages have is taken once. */
function choose(found: Found[], maxChars: number): Map<ReadPage, { passages: Passage[]; chars: number }> {
  const chosen = new Map<ReadPage, { passages: Passage[]; chars: number }>();
  const shownOn = new Map<string, ReadPage>();
  let room = maxChars + BETWEEN_PAGES.length;
  let misses = 0;
  for (const { from, passage } of found.slice(0, MAX_TRIES)) {
    const lines = from.view.text.slice(passage.start, passage.end).match(/.+/g) ?? [];
    const repeated = lines.filter((line) => (shownOn.get(line) ?? from) !== from);
    if (!from.lookup && repeated.join("").length > MAX_REPEATED_SHARE * lines.join("").length) continue;
    const own = chosen.get(from);
    if (own?.passages.includes(passage)) continue;
    const passages = [...(own?.passages ?? []), passage];
    const available = own ? room + own.chars : room - headOf(from).length - BETWEEN_PAGES.length;
    // Only the very best passage is worth showing without its headings.
    const { content, chosen: fitting } = composed(
      from,
      passages,
      chosen.size > 0 ? Infinity : available,
      false,
    );
    if (passages.every((each) => fitting.includes(each)) && content.length <= available) {
      chosen.set(from, { passages, chars: content.length });
      for (const line of content.split("\n")) shownOn.set(line, from);
      room = available - content.length;
    } else if (++misses >= MAX_MISSES) break;
  }
  return chosen;
}

/** The best passages within `maxChars`, each under its page's title and address. Links get the room that text leaves. */
export function arrange(
  { found, areEntriesAll }: Findings,
  maxChars: number,
  linkUrls: boolean,
): Arrangement {
  const chosen = choose(found, maxChars);
  let spare = maxChars + BETWEEN_PAGES.length;
  for (const [from, { chars }] of chosen) spare -= headOf(from).length + chars + BETWEEN_PAGES.length;

  let content = "";
  const passages: Citation[] = [];
  for (const [from, own] of chosen) {
    const linked = composed(from, own.passages, own.chars + spare, linkUrls);
    const isWhole = own.passages.every((each) => linked.chosen.includes(each));
    const composition = isWhole ? linked : composed(from, own.passages, own.chars, false);
    spare -= composition.content.length - own.chars;
    content += (content && BETWEEN_PAGES) + headOf(from);
    const { page, view } = from;
    const entries = from.lookup ? firstShown(from.lookup, composition.chosen) : [];
    const matches = areEntriesAll
      ? entries
      : [...new Set([...entries, ...matchesAmong(composition.chosen, found)])];
    for (const { anchor, offset, index = 0 } of placesOf(
      view,
      composition,
      matches,
      createAnchorFinder(page),
    )) {
      const place = { anchor, offset: page.isApart ? 0 : offset, index: content.length + index };
      passages.push(from.cite?.(place, composition.chosen) ?? citationOf(page.finalUrl, place));
    }
    content += composition.content;
  }
  return { content, passages, pages: [...chosen.keys()] };
}
