import { Failure } from "../../contract/failure.js";
import type { Network } from "../../net/network.js";
import { parseWebUrl } from "../../net/redirects.js";
import { fetchRobots, forbiddenBy } from "../../net/robots/robots.js";
import { isAllowed, type Robots } from "../../net/robots/rules.js";
import { createSharedWork } from "../../throttle/shared-work.js";

const ROBOTS_TTL_MS = 10 * 60_000;
const ROBOTS_CACHE_BYTES = 4 * 1024 * 1024;
const LINE_OVERHEAD_BYTES = 64;

const NEXT_STEP = "Pick another result, or open the page in a browser. SEARCH_RESPECT_ROBOTS is on.";

/** Gives the robots.txt that is kept under `key`, or has it fetched. */
export type RobotsCache = (
  key: string,
  signal: AbortSignal,
  fetch: (signal: AbortSignal) => Promise<Robots>,
) => Promise<Robots>;

/** Rejects with `blocked` when the site's robots.txt forbids the page, or with whatever kept it from being fetched. */
type RobotsCheck = (url: string, signal: AbortSignal) => Promise<void>;

const sizeOf = ({ rules, sitemaps }: Robots): number =>
  [...rules.map(({ pattern }) => pattern), ...sitemaps].reduce(
    (bytes, { length }) => bytes + length + LINE_OVERHEAD_BYTES,
    LINE_OVERHEAD_BYTES,
  );

export const createRobotsCache = (ttlMs: number = ROBOTS_TTL_MS): RobotsCache =>
  createSharedWork({ ttlMs, maxBytes: ROBOTS_CACHE_BYTES, sizeOf });

export function createRobotsCheck(network: Network): RobotsCheck {
  const cached = createRobotsCache();
  return async (address, signal) => {
    const url = parseWebUrl(address);
    if (url.pathname === "/robots.txt") return;
    const { rules } = await cached(url.origin, signal, (signal) =>
      fetchRobots(network, url, signal, NEXT_STEP),
    );
    if (!isAllowed(rules, url)) throw new Failure("blocked", forbiddenBy(url), { nextStep: NEXT_STEP });
  };
}
