import type { Addresses } from "../../text/url-key.js";

export const addresses: Addresses = {
  hostOf: (hostname) => (/^(?:m\.)?youtube\.com$/.test(hostname) ? "youtube.com" : undefined),
};
