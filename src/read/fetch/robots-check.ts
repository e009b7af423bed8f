import type { Network } from "../../net/network.js";
import { parseWebUrl } from "../../net/redirects.js";
import { checkRules, fetchRules } from "../../net/robots/robots.js";
import type { RobotsRule } from "../../net/robots/rules.js";
import { createSharedWork } from "../../throttle/shared-work.js";

const RULES_TTL_MS = 10 * 60_000;
const RULES_CACHE_BYTES = 4 * 1024 * 1024;
const RULE_OVERHEAD_BYTES = 64;

/** Rejects with `blocked` when the site's robots.txt forbids the page, or with whatever kept it from being fetched. */
type RobotsCheck = (url: string, signal: AbortSignal) => Promise<void>;

export function createRobotsCheck(network: Network): RobotsCheck {
  const shared = createSharedWork<RobotsRule[]>({
    ttlMs: RULES_TTL_MS,
    maxBytes: RULES_CACHE_BYTES,
    sizeOf: (rules) => rules.reduce((bytes, { pattern }) => bytes + pattern.length + RULE_OVERHEAD_BYTES, 0),
  });

  return async (address, signal) => {
    const url = parseWebUrl(address);
    if (url.pathname === "/robots.txt") return;
    checkRules(await shared(url.origin, signal, (signal) => fetchRules(network, url, signal)), url);
  };
}
