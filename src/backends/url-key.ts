import { keyAmong } from "../text/url-key.js";
import { addresses as arxiv } from "./arxiv/addresses.js";
import { addresses as reddit } from "./reddit/addresses.js";
import { addresses as stackExchange } from "./stackexchange/addresses.js";
import { addresses as wikipedia } from "./wikipedia/addresses.js";
import { addresses as x } from "./x/addresses.js";
import { addresses as youtube } from "./youtube/addresses.js";

const SERVICES = [arxiv, reddit, stackExchange, wikipedia, x, youtube];

/**
 * Equal for two addresses of the same page. It is only for comparing results: a paper's abstract and its PDF share a
 * key, so it can be neither fetched nor used to cache a page. The picker imports it, so it uses nothing of Node.
 */
export const urlKey = (url: string): string => keyAmong(SERVICES, url);

/** The name by which a host is best known, as x.com is for twitter.com. */
export const usualHost = (host: string): string =>
  SERVICES.map(({ hostOf }) => hostOf(host)).find(Boolean) ?? host;
