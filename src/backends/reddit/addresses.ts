import type { Addresses } from "../../text/url-key.js";

const THREAD_PATH = /^(?:\/(?:r|u|user)\/[^/]+)?\/comments\/([a-z\d]+)(?:\/[^/]*(?:\/([a-z\d]+))?)?\/?$/i;

export const DOMAINS: string[] = ["reddit.com"];

/** The thread at a path, and the one comment in it that the link is to, if any. */
export function threadAt(path: string): { thread?: string; comment?: string } {
  const [, thread, comment] = THREAD_PATH.exec(path) ?? [];
  return { thread, comment };
}

export const addresses: Addresses = {
  hostOf: (hostname) => (/^(?:(?:old|new|np|m)\.)?reddit\.com$/.test(hostname) ? "reddit.com" : undefined),
  pageOf(path): string | undefined {
    const { thread, comment } = threadAt(path);
    return comment ? undefined : thread;
  },
};
