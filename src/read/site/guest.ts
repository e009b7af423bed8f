import { setTimeout as sleep } from "node:timers/promises";
import { Failure } from "../../contract/failure.js";
import type { NetRequest, NetResponse, Network } from "../../net/network.js";
import { createQueue } from "../../net/queue.js";
import { fetchRobots, forbiddenBy } from "../../net/robots/robots.js";
import { isAllowed, type Robots } from "../../net/robots/rules.js";
import type { RobotsCache } from "../fetch/robots-check.js";
import { AT_ONCE, MAX_REQUESTS } from "./limits.js";

const FORBIDDEN_STEP = 'Scope "site" always obeys robots.txt. Pick single pages without it, or search.';

/** A request that Delve chose not to send, which says nothing about the page or the site. */
export class Withheld extends Failure {}

export const isForbidden = (error: unknown): boolean => error instanceof Withheld && error.code === "blocked";

/** Sends the requests of one question, within its limits. */
export interface Guest {
  /** Those that have left, with redirects and second tries. */
  readonly requests: number;
  /** Why no more are sent, if the site has refused one. */
  readonly refusal: Failure | undefined;
  robots(url: URL, signal: AbortSignal): Promise<Robots>;
  /** Rejects with Withheld when robots.txt forbids the address. */
  check(url: URL, signal: AbortSignal): Promise<void>;
  /** A network that sends only what robots.txt and `allows` permit, at first and after each redirect. */
  within(allows: (url: URL) => boolean, maxBytes: NetRequest["maxBytes"]): Network;
  refuse(failure: Failure): void;
}

/** Questions that are put to one origin at the same time share its four places. */
const lanes = createQueue(AT_ONCE);

export function createGuest(network: Network, cache: RobotsCache, onRequest?: () => void): Guest {
  const known = new Map<string, Promise<Robots>>();
  let requests = 0;
  let refusal: Failure | undefined;
  let lastTurn = -Infinity;

  /** The network tells of each hop and each second try as it is queued, which is the last moment to stop it. */
  function counted(request: NetRequest): Promise<NetResponse> {
    const onStage: NetRequest["onStage"] = (stage) => {
      request.onStage?.(stage);
      if (stage !== "queued") return;
      if (refusal || requests === MAX_REQUESTS)
        throw new Withheld("rate_limited", "The question has had its requests.");
      requests++;
      onRequest?.();
    };
    return network.request({ ...request, onStage });
  }

  const inLane = (request: NetRequest): Promise<NetResponse> =>
    lanes.add(() => counted(request), { key: new URL(request.url).origin, signal: request.signal });

  function robots(url: URL, signal: AbortSignal): Promise<Robots> {
    const file =
      known.get(url.origin) ??
      cache(url.origin, signal, (signal) =>
        fetchRobots({ ...network, request: inLane }, url, signal, FORBIDDEN_STEP),
      );
    known.set(url.origin, file);
    return file;
  }

  async function check(url: URL, signal: AbortSignal): Promise<void> {
    const { rules } = await robots(url, signal);
    if (!isAllowed(rules, url)) throw new Withheld("blocked", forbiddenBy(url), { nextStep: FORBIDDEN_STEP });
  }

  async function waitForTurn(url: URL, signal: AbortSignal): Promise<void> {
    const { delayMs } = await robots(url, signal);
    const now = performance.now();
    lastTurn = Math.max(now, lastTurn + delayMs);
    if (lastTurn > now) await sleep(lastTurn - now, undefined, { signal });
  }

  return {
    get requests(): number {
      return requests;
    },
    get refusal(): Failure | undefined {
      return refusal;
    },
    robots,
    check,
    within: (allows, maxBytes) => ({
      ...network,
      async request(request): Promise<NetResponse> {
        const admit = async (url: URL): Promise<void> => {
          if (!allows(url)) throw new Withheld("http_error", "The page leads out of the site.");
          await check(url, request.signal);
          await waitForTurn(url, request.signal);
        };
        await admit(new URL(request.url));
        let hops = 0;
        return inLane({ ...request, maxBytes, admit: async (url) => void (hops++ && (await admit(url))) });
      },
    }),
    refuse(failure): void {
      refusal ??= failure;
    },
  };
}
