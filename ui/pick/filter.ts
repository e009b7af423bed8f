import type { Result, SourceId } from "../../src/contract/generated/types.js";
import { siteOf } from "../parts/links.js";
import { folded, sourceName } from "../parts/words.js";
import { detailsOf } from "./details.js";
import { sourcesOf } from "./listing.js";

export interface Filter {
  /** A source, or the results that were selected in earlier searches. */
  chip?: SourceId | "earlier";
  text: string;
}

/** A result counts once for every source that found it. */
export function countBySource(results: Result[]): Map<SourceId, number> {
  const counts = new Map<SourceId, number>();
  for (const source of results.flatMap(sourcesOf)) counts.set(source, (counts.get(source) ?? 0) + 1);
  return counts;
}

/** Keeps the results of the chip whose cards show every word of the text. */
export function applyFilter(results: Result[], earlier: Result[], { chip, text }: Filter): Result[] {
  const words = folded(text).split(/\s+/);
  const ofChip =
    chip === "earlier" ? earlier : results.filter((result) => !chip || sourcesOf(result).includes(chip));
  return ofChip.filter((result) => {
    const { title, url, snippet } = result;
    const shown = [
      title || url,
      siteOf(url),
      snippet,
      ...detailsOf(result),
      ...sourcesOf(result).map(sourceName),
    ];
    const all = folded(shown.join(" "));
    return words.every((word) => all.includes(word));
  });
}
