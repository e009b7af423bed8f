import { NAME } from "../../config/package.js";
import { Failure } from "../../contract/failure.js";
import { createSharedWork } from "../../throttle/shared-work.js";
import type { Network } from "../network.js";
import { parseWebUrl } from "../redirects.js";
import { isAllowed, parseRobots, type RobotsRule } from "./rules.js";

const RULES_TTL_MS = 10 * 60_000;
const RULES_CACHE_BYTES = 4 * 1024 * 1024;
const RULE_OVERHEAD_BYTES = 64;
const NEXT_STEP = "Pick another result, or open the page in a browser. SEARCH_RESPECT_ROBOTS is on.";

/** Rejects with `blocked` when the site's robots.txt forbids the page, or with whatever kept it from being fetched. */
type RobotsCheck = (url: string, signal: AbortSignal) => Promise<void>;

export function createRobotsCheck(network: Network): RobotsCheck {
  const shared = createSharedWork<RobotsRule[]>({
    ttlMs: RULES_TTL_MS,
    maxBytes: RULES_CACHE_BYTES,
    sizeOf: (rules) => rules.reduce((bytes, { pattern }) => bytes + pattern.length + RULE_OVERHEAD_BYTES, 0),
  });

  async function fetchRules({ origin, host }: URL, signal: AbortSignal): Promise<RobotsRule[]> {
    const { status, body } = await network.request({ url: `${origin}/robots.txt`, signal });
    // RFC 9309: a file that is absent forbids nothing, and one that the server fails to give forbids everything.
    if (status >= 500 || status === 429) {
      throw new Failure("blocked", `The robots.txt of ${host} could not be read (HTTP ${status}).`, {
        nextStep: NEXT_STEP,
      });
    }
    return status < 300 ? parseRobots(new TextDecoder().decode(body), NAME) : [];
  }

  return async (address, signal) => {
    const url = parseWebUrl(address);
    if (url.pathname === "/robots.txt") return;
    const rules = await shared(url.origin, signal, (signal) => fetchRules(url, signal));
    if (isAllowed(rules, url)) return;
    throw new Failure("blocked", `The robots.txt of ${url.host} forbids this page.`, { nextStep: NEXT_STEP });
  };
}
