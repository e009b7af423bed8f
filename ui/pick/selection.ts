import { urlKey } from "../../src/backends/url-key.js";
import type { Result } from "../../src/contract/generated/types.js";
import type { PagePick } from "../read/reading.js";

/** The results that the person has ticked, over all searches. */
export interface Selection {
  results(): Result[];
  has(result: Result): boolean;
  /** `query` is the search that found it. */
  add(result: Result, query: string): void;
  /** Takes these out, and gives them as picks. One that was not selected counts as found by `query`. */
  take(results: Result[], query: string): PagePick[];
}

export function createSelection(): Selection {
  const selected = new Map<string, { result: Result; query: string }>();
  return {
    results: () => [...selected.values()].map(({ result }) => result),
    has: ({ url }) => selected.has(urlKey(url)),
    add: (result, query) => void selected.set(urlKey(result.url), { result, query }),
    take: (results, query) =>
      results.map(({ url, title, passages }) => {
        const pick = {
          url,
          title,
          query: selected.get(urlKey(url))?.query ?? query,
          atPassage: Boolean(passages),
        };
        selected.delete(urlKey(url));
        return pick;
      }),
  };
}
