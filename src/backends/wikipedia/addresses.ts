import type { Addresses } from "../../text/url-key.js";

export const DOMAINS: string[] = ["wikipedia.org"];

/** Wikipedia and its sister projects, which share their servers, their limits and their mobile hosts. */
const HOST =
  /^(?:[a-z-]+\.)*(?:wik(?:ipedia|ibooks|idata|imedia|inews|iquote|isource|iversity|ivoyage|tionary)|mediawiki)\.org$/;

export const addresses: Addresses = {
  hostOf: (hostname) => (HOST.test(hostname) ? hostname.replace(".m.", ".") : undefined),
};
