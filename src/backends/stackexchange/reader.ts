import type { Fetched, Site } from "../site.js";

const HOST =
  /^(?:[a-z\d]+\.)*(?:(?:stackoverflow|serverfault|superuser|askubuntu|stackapps|[a-z\d]+\.stackexchange)\.com|mathoverflow\.net)$/;
const QUESTION_PATH = /^\/(?:questions|q)\/(\d+)(?:\/|$)/;
const MAX_ANSWERS = 30;

export const stackExchange: Site = {
  label: "The Stack Exchange API",
  throttleStatuses: [400, 429],
  idOf: ({ host, pathname }) => (HOST.test(host) ? QUESTION_PATH.exec(pathname)?.[1] : undefined),
  async fetch(id, url, { get }): Promise<Fetched> {
    // The API's name for a site is its domain without the ending: stackoverflow, unix, mathoverflow.net.
    const site = url.host.replace(/^www\./, "").replace(/(?<!^meta)\.stackexchange\.com$|\.com$/, "");
    const question = `https://api.stackexchange.com/2.3/questions/${id}`;
    const query = `site=${site}&filter=withbody`;
    const replies = await Promise.all([
      get(`${question}?${query}`),
      get(`${question}/answers?${query}&sort=votes&order=desc&pagesize=${MAX_ANSWERS}`),
    ]);
    return { site: "stackexchange", url: url.href, replies };
  },
};
