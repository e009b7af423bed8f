// Which of a site's pages define the names that a question holds, by what its indexes and links call them.
import { isSameName, type SymbolName } from "../../text/symbols.js";
import type { Known, Observer } from "./catalogue.js";

const FIT = {
  /** A label is the whole name, the name of its owner, or its last part. */
  whole: 3,
  owner: 2,
  lastPart: 1,
  /** What is left of that in another letter case. */
  otherCase: 0.6,
  /** Added for each further qualifier, and for a bare name that has no owner on the site either. */
  qualifier: 0.1,
};
const MAX_LABEL_CHARS = 300;

export interface Definers {
  observe: Observer;
  /** The likeliest unread pages, all equally so. `byLastPart` gives those that a link calls only by that. */
  best(pages: Known[], byLastPart?: boolean): Known[];
  /** The unread pages that are as likely as the likeliest that was read. */
  rivals(pages: Known[]): Known[];
}

function fitOf({ path }: SymbolName, parts: string[]): number {
  const endsWith = (wanted: string[]): number => {
    const [name, owner] = wanted.toReversed();
    if (!isSameName(name, parts.at(-1))) return 0;
    const further =
      wanted.slice(0, -1).filter((part) => parts.includes(part)).length +
      Number(!owner && parts.length === 1);
    return (name === parts.at(-1) ? 1 : FIT.otherCase) * (1 + FIT.qualifier * further);
  };
  const owner = path.at(-2);
  if (!owner || isSameName(owner, parts.at(-2)))
    return Math.max(FIT.whole * endsWith(path), owner ? FIT.owner * endsWith(path.slice(0, -1)) : 0);
  return (
    FIT.owner * endsWith(path.slice(0, -1)) ||
    FIT.lastPart * Number(parts.length === 1 && parts[0] === path.at(-1))
  );
}

export function createDefiners(symbols: SymbolName[]): Definers {
  const fits = symbols.map(() => new Map<Known, number>());
  const sought = symbols.flatMap(({ path }) => path.slice(-2)).map((part) => part.toLowerCase());
  return {
    observe(page, labels, _texts, names = []): void {
      for (const label of symbols.length > 0 ? [...labels, ...names] : []) {
        const name = label.length > MAX_LABEL_CHARS ? "" : label.replace(/\(.*/s, "").trim();
        const lower = name.toLowerCase();
        if (name.includes(" ") || !sought.some((part) => lower.includes(part))) continue;
        const parts = name.split(/[.:/#]+/).filter(Boolean);
        symbols.forEach((symbol, at) => {
          const fit = fitOf(symbol, parts);
          if (fit > (fits[at]?.get(page) ?? 0)) fits[at]?.set(page, fit);
        });
      }
    },
    rivals: (pages) =>
      pages.filter((page) =>
        fits.some((own) => !page.isTried && own.has(page) && own.get(page) === Math.max(...own.values())),
      ),
    best(pages, byLastPart = false): Known[] {
      const best = fits.flatMap((own) => {
        const fitOn = (page: Known): number => own.get(page) ?? 0;
        const unread = pages.filter(
          (page) => !page.isTried && (byLastPart ? fitOn(page) === FIT.lastPart : fitOn(page) > FIT.lastPart),
        );
        const most = unread.reduce((most, page) => Math.max(most, fitOn(page)), 0);
        // Of two that are named alike, the more basic tends to have the shorter address.
        return unread
          .filter((page) => fitOn(page) === most)
          .sort((one, other) => other.mentions - one.mentions || one.url.length - other.url.length)
          .map((page, place) => ({ page, place }));
      });
      return [...new Set(best.sort((one, other) => one.place - other.place).map(({ page }) => page))];
    },
  };
}
