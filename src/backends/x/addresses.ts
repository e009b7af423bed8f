import type { Addresses } from "../../text/url-key.js";

export const DOMAINS: string[] = ["x.com", "twitter.com"];

export const addresses: Addresses = {
  hostOf: (hostname) => (/^(?:mobile\.)?(?:twitter|x)\.com$/.test(hostname) ? "x.com" : undefined),
  pageOf: (path) => /^\/(?:i\/web|[^/]+)\/status\/(\d+)$/.exec(path)?.[1],
};
