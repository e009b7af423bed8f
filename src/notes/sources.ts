// What a source says about its own hits. `search/notes.ts` tells of the sources together.
import { counted } from "../text/clean.js";

export const SOURCE_NOTES = {
  searchShortened: (hadFactBoxes: boolean) =>
    `To fit this host, text that ends in "…" was shortened${hadFactBoxes ? ", and fact boxes were left out" : ""}.`,
  hitsLeftOut: (count: number, shown: number, page: number) =>
    `It has no room for ${counted(count, "more hit")}. To see ${count === 1 ? "it" : "them"}, search again with max_results ${shown}${page === 1 ? " and page 2" : ", page by page"}.`,
  hitsCutOff: (count: number) =>
    `This host has no room for ${counted(count, "more hit")}. Ask a narrower query for others.`,
  queryCut: (label: string, chars: number) => `The query was cut to ${chars} characters for ${label}.`,
  firstKeywords: () => "arXiv was asked for the first keywords of the query only.",
  oneSiteOnly: (label: string, site: string) =>
    `${label} searches one site at a time, and was asked only about ${site}.`,
  allOffSite: (label: string) => `None of the hits from ${label} was on a site that was asked for.`,
  unrelatedHits: (label: string, count: number) =>
    `Left out as unrelated: ${counted(count, "hit")} from ${label}.`,
  mayHaveMore: (cause: string) => `${cause} It may have more hits.`,
  lastBravePage: (pages: number) => `Brave gives only ${pages} pages.`,
  lastRedditPost: (posts: number) => `Reddit gives only the first ${posts} posts.`,
  incompleteSearch: () => "GitHub ran out of time, so better matches may exist.",
  fromCrossref: (cause: string) => `${cause} The results come from Crossref instead.`,
  incompleteAnswer: () => "Perplexity stopped before the end of its answer.",
  uncitedAnswer: () => "Perplexity answered without citing a page.",
  failedEngines: (engines: string) => `Some of SearXNG's engines failed: ${engines}.`,
  jsonIsOff: () =>
    "This SearXNG instance refuses JSON, so its HTML pages are read. To allow JSON, add json to search.formats in its settings.yml.",
};
