import type { Fetched, Site } from "../site.js";

/** Ids from before 2007 hold a slash, as in astro-ph/0601001. */
const ABSTRACT_PATH = /^\/abs\/((?:[a-z.-]+\/\d{7}|\d{4}\.\d{4,5})(?:v\d+)?)\/?$/i;

export const arxiv: Site = {
  label: "arXiv's API",
  gapMs: 3000,
  throttleStatuses: [403, 406, 429, 503],
  preface: (id) => `Full text (PDF): <https://arxiv.org/pdf/${id}>`,
  idOf: ({ host, pathname }) =>
    /^(?:www\.|export\.)?arxiv\.org$/.test(host) ? ABSTRACT_PATH.exec(pathname)?.[1] : undefined,
  async fetch(id, url, { get }): Promise<Fetched> {
    return {
      site: "arxiv",
      url: url.href,
      replies: [await get(`https://export.arxiv.org/api/query?id_list=${id}`)],
    };
  },
};
