import { statusFailure } from "../../net/status.js";
import type { Fetched, Site } from "../site.js";

const LABEL = "GitHub's raw file server";
const FILE_PATH = /^(\/[^/]+\/[^/]+)\/blob(\/[^/]+\/.+)$/;

/** GITHUB_TOKEN is not sent: it is for the search quota, and a pick must not reach private repositories with it. */
export const gitHubFileReader: Site = {
  label: LABEL,
  // It publishes no rate, and is counted apart from the API.
  limits: { id: "github-raw", label: LABEL, quotas: [] },
  idOf: ({ host, pathname }) =>
    /^(?:www\.)?github\.com$/.test(host) ? FILE_PATH.exec(pathname)?.slice(1).join("") : undefined,
  async fetch(id, _url, { network, signal }): Promise<Fetched> {
    const document = await network.request({ url: `https://raw.githubusercontent.com${id}`, signal });
    const failure = statusFailure(LABEL, document);
    if (failure) throw failure;
    return { document, extractor: "builtin" };
  },
};
