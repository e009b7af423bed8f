import type { Addresses } from "../../text/url-key.js";

/** Ids from before 2007 hold a slash, as in astro-ph/0601001. */
export const PAPER_ID = "(?:\\d{4}\\.\\d{4,5}|[a-z-]+(?:\\.[a-z-]+)?/\\d{7})";
const PAPER_PATH = new RegExp(`^/(?:abs|pdf|html)/(${PAPER_ID})(?:v\\d+)?(?:\\.pdf)?$`, "i");

export const DOMAINS: string[] = ["arxiv.org"];

export const addresses: Addresses = {
  hostOf: (hostname) => (/^(?:export\.)?arxiv\.org$/.test(hostname) ? "arxiv.org" : undefined),
  pageOf: (path) => PAPER_PATH.exec(path)?.[1],
};
