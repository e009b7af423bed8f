import { addresses as wikimedia } from "../../backends/wikipedia/addresses.js";
import type { Config } from "../../config/config.js";
import { acceptLanguage, productAgent } from "../../net/headers.js";
import { serviceHost } from "../../text/url-key.js";

const ACCEPT = "text/markdown, text/html;q=0.9, application/xhtml+xml;q=0.9, */*;q=0.8";

/** Of the sites whose pages are read as they are, only Wikimedia's ask for a contact. */
function agentFor(url: URL, { userAgent, contact }: Config): string {
  return userAgent ?? productAgent(serviceHost(wikimedia, url) && contact);
}

export const pageHeaders = (url: URL, config: Config): Record<string, string> => ({
  "user-agent": agentFor(url, config),
  accept: ACCEPT,
  "accept-language": acceptLanguage(config.language),
});
