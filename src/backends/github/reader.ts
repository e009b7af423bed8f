import type { Fetched, Site } from "../site.js";

const FILE_PATH = /^(\/[^/]+\/[^/]+)\/blob(\/[^/]+\/.+)$/;

/** GITHUB_TOKEN is not sent: it is for the search quota, and a pick must not reach private repositories with it. */
export const github: Site = {
  label: "GitHub's raw file server",
  throttleStatuses: [429],
  idOf: ({ host, pathname }) =>
    /^(?:www\.)?github\.com$/.test(host) ? FILE_PATH.exec(pathname)?.slice(1).join("") : undefined,
  async fetch(id, _url, { get }): Promise<Fetched> {
    return { document: await get(`https://raw.githubusercontent.com${id}`), extractor: "builtin" };
  },
};
