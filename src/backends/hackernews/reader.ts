import { download } from "../common/ask.js";
import type { Fetched, SiteRoute } from "../site.js";
import { API, HOST, LABEL, LIMITS } from "./api.js";

export const hackerNewsReader: SiteRoute = {
  label: "The Hacker News API",
  limits: LIMITS,
  lack: "Comments may be missing.",
  idOf: ({ host, pathname, search }) =>
    host === HOST && pathname === "/item" ? /[?&]id=(\d+)(?:&|$)/.exec(search)?.[1] : undefined,
  async fetch(id, url, context): Promise<Fetched> {
    const reply = await download({ url: `${API}/items/${id}` }, { label: LABEL }, context);
    return { site: "hackernews", url: url.href, replies: [reply] };
  },
};
