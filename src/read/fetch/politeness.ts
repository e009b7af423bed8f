// What Delve owes an origin: to obey its robots.txt and its Crawl-delay, and to leave it alone after a refusal.
import { setTimeout as sleep } from "node:timers/promises";
import { NAME } from "../../config/package.js";
import { Failure } from "../../contract/failure.js";
import { untilAborted, withDeadline } from "../../net/deadline.js";
import type { NetRequest, NetResponse, Network } from "../../net/network.js";
import { type Asker, createQueue } from "../../net/queue.js";
import { isAllowed, parseRobots, type Robots } from "../../net/robots.js";
import { statusFailure } from "../../net/status.js";
import { HeldBack, NoTurn } from "../../throttle/held-back.js";
import { inWords } from "../../throttle/limits.js";
import { restAfterRefusal } from "../../throttle/rest.js";
import { createFlights } from "../../throttle/shared-work.js";
import { type Cache, keyOf } from "../cache.js";
import type { Crawl, Policy } from "./policy.js";

const ROBOTS_LIMIT_MS = 20_000;

/** A page that robots.txt forbids. */
export class Forbidden extends HeldBack {}

/** A redirect that a crawl may not follow. */
export class LeadsOutside extends HeldBack {
  constructor(readonly target: string) {
    super("http_error", "The page leads out of the site.");
  }
}

export interface Politeness {
  /** Rejects with `blocked` when the server fails to give it, or with whatever kept it from being asked. */
  robots(url: URL, policy: Policy, signal: AbortSignal): Promise<Robots>;
  /** Rejects with HeldBack when the policy does not allow the address. */
  check(url: URL, policy: Policy, signal: AbortSignal): Promise<void>;
  /** Has `next` send the request, and holds each of its hops to the policy. */
  send(request: NetRequest, policy: Policy, next: Network["request"]): Promise<NetResponse>;
  /** If this is how `url` refused a crawl, crawls keep away for a while. */
  remember(error: unknown, url: string, policy: Policy): void;
}

/** Whether the site said no, now or a short while ago. */
export const isRefusal = (failure: Failure): boolean =>
  !(failure instanceof Forbidden || failure instanceof NoTurn) &&
  (["blocked", "unauthorized", "rate_limited"].includes(failure.code) || failure.status === 503);

export const isSpent = ({ refusal, requests, maxRequests }: Crawl): boolean =>
  !!refusal || requests >= maxRequests;

function count(crawl: Crawl): void {
  crawl.requests++;
  crawl.onRequest?.();
}

const spent = (): NoTurn => new NoTurn("rate_limited", "The question has had its requests.");

/** A request to a site's API counts against a question's, as one for a page does. */
export function countedFor({ crawl }: Policy, request: NetRequest): NetRequest {
  const onStage: NetRequest["onStage"] = (stage) => {
    if (crawl && stage === "started") {
      if (isSpent(crawl)) throw spent();
      count(crawl);
    }
    request.onStage?.(stage);
  };
  return { ...request, onStage };
}

function robotsIn(response: NetResponse, host: string): Robots {
  const { status, body } = response;
  // RFC 9309: a file that is absent forbids nothing, and one that the server fails to give forbids everything.
  if (status < 500 && status !== 429)
    return parseRobots(status < 300 ? new TextDecoder().decode(body) : "", NAME);
  const { retryAfterMs } = statusFailure(host, response) ?? {};
  throw new Failure("blocked", `The robots.txt of ${host} could not be read (HTTP ${status}).`, {
    status,
    retryAfterMs,
  });
}

export function createPoliteness(network: Network, cache: Cache): Politeness {
  const downloads = createFlights<Robots>();
  const turns = createQueue(1);
  const startDelay = (origin: string, delayMs: number): void =>
    cache.nextRequests.set(origin, { at: Date.now() + delayMs }, delayMs);

  function holdBack({ origin, pathname }: URL, { caller, crawl }: Policy): void {
    if (!crawl) return;
    const refusal =
      cache.refusals.get(keyOf(caller, origin)) ?? cache.refusals.get(keyOf(caller, origin + pathname));
    if (refusal) {
      const { code, message, status } = refusal.failure;
      const wait = inWords(refusal.until - Date.now());
      const nextStep = `Ask again in ${wait}, or pick single pages without scope.`;
      throw new HeldBack(code, `${message} It is left alone for another ${wait}.`, { status, nextStep });
    }
    if (isSpent(crawl)) throw spent();
  }

  async function robots(url: URL, policy: Policy, signal: AbortSignal): Promise<Robots> {
    const { caller, crawl, robotsAdvice } = policy;
    const key = keyOf(caller, url.origin);
    const kept = cache.robots.get(key);
    if (kept) return kept;
    holdBack(url, policy);
    const onStage: NetRequest["onStage"] = (stage) => stage === "started" && crawl && count(crawl);
    try {
      return await downloads(key, signal, async (signal) => {
        const response = await withDeadline(url.host, ROBOTS_LIMIT_MS, signal, (signal) =>
          network.request({ url: `${url.origin}/robots.txt`, caller, onStage, signal }),
        );
        const file = robotsIn(response, url.host);
        cache.robots.set(key, file);
        return file;
      });
    } catch (error) {
      remember(error, url.href, policy);
      if (!(error instanceof Failure) || error.code !== "blocked") throw error;
      throw new HeldBack("blocked", error.message, { nextStep: robotsAdvice });
    }
  }

  async function check(url: URL, policy: Policy, signal: AbortSignal): Promise<void> {
    const { allows, robotsAdvice: nextStep } = policy;
    if (allows && !allows(url)) throw new LeadsOutside(url.href);
    if (!nextStep || url.pathname === "/robots.txt") return;
    if (isAllowed((await robots(url, policy, signal)).rules, url)) return;
    throw new Forbidden("blocked", `The robots.txt of ${url.host} forbids this page.`, { nextStep });
  }

  /**
   * Waits out the Crawl-delay. The caller's next request waits until the function that this gives is called, and other
   * callers' do not, since this one may yet be held up at the host.
   */
  function takeTurn({ origin }: URL, delayMs: number, { caller, signal }: Asker): Promise<() => void> {
    const waitMs = (): number => (cache.nextRequests.get(origin)?.at ?? 0) - Date.now();
    async function waitOut(): Promise<void> {
      while (waitMs() > 0) await sleep(waitMs(), undefined, { signal });
      startDelay(origin, delayMs);
    }
    return new Promise((grant, reject) => {
      async function hold(): Promise<void> {
        await turns.add(waitOut, { key: origin, caller, signal });
        await untilAborted(new Promise<void>(grant), signal);
      }
      turns.add(hold, { key: keyOf(caller, origin), signal }).catch(() => reject(signal.reason));
    });
  }

  async function send(request: NetRequest, policy: Policy, next: Network["request"]): Promise<NetResponse> {
    const { signal } = request;
    const { crawl } = policy;
    let hop: { url: URL; delayMs: number; endTurn?: () => void } | undefined;

    async function admit(url: URL): Promise<void> {
      await check(url, policy, signal);
      if (!crawl) return;
      holdBack(url, policy);
      hop = { url, delayMs: (await robots(url, policy, signal)).delayMs };
      if (hop.delayMs > 0) hop.endTurn = await takeTurn(url, hop.delayMs, { caller: policy.caller, signal });
    }

    /** The delay starts anew with the answer, since a request that had to connect first arrived late. */
    const onStage: NetRequest["onStage"] = (stage) => {
      if (!crawl || !hop || stage === "queued") return;
      if (stage === "started") {
        holdBack(hop.url, policy);
        count(crawl);
      }
      startDelay(hop.url.origin, hop.delayMs);
      hop.endTurn?.();
    };
    return next({ ...request, admit, onStage }).finally(() => hop?.endTurn?.());
  }

  function remember(failure: unknown, address: string, { caller, crawl }: Policy): void {
    if (!crawl || !(failure instanceof Failure) || failure instanceof HeldBack || !isRefusal(failure)) return;
    // The next question may bring a login.
    if (failure.code === "unauthorized") return;
    const { origin, pathname } = new URL(address);
    // A plain 403 is often about one page.
    const key = keyOf(caller, failure.botWall || (failure.status ?? 0) > 403 ? origin : origin + pathname);
    const restMs = restAfterRefusal(failure);
    const until = Date.now() + restMs;
    if (until > (cache.refusals.get(key)?.until ?? 0)) cache.refusals.set(key, { failure, until }, restMs);
  }

  return { robots, check, send, remember };
}
