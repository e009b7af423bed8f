import type { Config } from "../../config/config.js";
import { serviceHost } from "../../text/url-key.js";
import { download } from "../common/ask.js";
import type { Fetched, SiteRoute } from "../site.js";
import { addresses, PAPER_ID } from "./addresses.js";
import { LABEL, LIMITS, refusal, requestFor } from "./api.js";

const ABSTRACT_PATH = new RegExp(`^/abs/(${PAPER_ID}(?:v\\d+)?)/?$`, "i");

export const createArxivReader = (config: Config): SiteRoute => ({
  label: "arXiv's API",
  limits: LIMITS,
  preface: (id) => `Full text (PDF): <https://arxiv.org/pdf/${id}>`,
  idOf: (url) => (serviceHost(addresses, url) ? ABSTRACT_PATH.exec(url.pathname)?.[1] : undefined),
  async fetch(id, url, context): Promise<Fetched> {
    const reply = await download(requestFor({ id_list: id }, config), { label: LABEL, refusal }, context);
    return { site: "arxiv", url: url.href, replies: [reply] };
  },
});
