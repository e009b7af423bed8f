import type { Config } from "../../config/config.js";
import type { NetResponse } from "../../net/network.js";
import { serviceHost } from "../../text/url-key.js";
import { accepted, type Fields } from "../common/ask.js";
import type { Fetched, SiteRoute } from "../site.js";
import { addresses, questionAt } from "./addresses.js";
import { callApi, LABEL, limitsOf, refusal } from "./api.js";

const MAX_ANSWERS = 30;

export const createStackExchangeReader = (config: Config): SiteRoute => ({
  label: "The Stack Exchange API",
  limits: limitsOf(config),
  lack: "Answers may be missing.",
  idOf: (url) => serviceHost(addresses, url) && questionAt(url.pathname).question,
  async fetch(id, url, context): Promise<Fetched> {
    // The API's name for a site is its domain without the ending: stackoverflow, unix, mathoverflow.net.
    const site = serviceHost(addresses, url)?.replace(/(?<!^meta)\.stackexchange\.com$|\.com$/, "");
    const get = async (path: string, fields?: Fields): Promise<NetResponse> =>
      accepted(
        await callApi(path, { site, ...fields }, config, context),
        { label: LABEL, refusal },
        context.now(),
      );
    const replies = await Promise.all([
      get(`/questions/${id}`),
      get(`/questions/${id}/answers`, { sort: "votes", order: "desc", pagesize: MAX_ANSWERS }),
    ]);
    return { site: "stackexchange", url: url.href, replies };
  },
});
