// The requests for one page, within its time and the budget for downloads.
import type { Gateway } from "../../backends/gateway.js";
import { addresses as wikimedia } from "../../backends/wikipedia/addresses.js";
import { Failure } from "../../contract/failure.js";
import type { Extraction } from "../../extract/document.js";
import {
  type Deadline,
  noAnswer,
  startDeadline,
  untilAborted,
  withSoftDeadline,
} from "../../net/deadline.js";
import { acceptLanguage, productAgent } from "../../net/headers.js";
import type { NetRequest, NetResponse } from "../../net/network.js";
import { statusFailure } from "../../net/status.js";
import { bodyText } from "../../text/body-text.js";
import { serviceHost } from "../../text/url-key.js";
import { botWall, isWallReply } from "../../text/walls.js";
import type { Cache } from "../cache.js";
import type { Job } from "../workers/job.js";
import type { Scheduler } from "../workers/scheduler.js";
import type { ByteBudget, Spend } from "./byte-budget.js";
import type { Policy } from "./policy.js";
import type { Politeness } from "./politeness.js";

/** What a site may take over one page. */
const PAGE_LIMIT_MS = 20_000;
/** Markdown is not named: some hosts answer any mention of it with a rough conversion of their own, hidden text and all. */
const ACCEPT = "text/html, application/xhtml+xml;q=0.9, */*;q=0.8";

/** What all the reads of one client share. */
export interface Services extends Gateway {
  cache: Cache;
  politeness: Politeness;
  budget: ByteBudget;
  scheduler: Scheduler;
}

/** Who loads, by which rules, and until when. */
export interface Load {
  services: Services;
  policy: Policy;
  signal: AbortSignal;
}

export interface Visit extends Load {
  /** It runs only while a request waits for the site, so that no site is blamed for Delve's own queues. */
  clock: Deadline;
  /** The requests that wait for the site: for its answer, or for the rest of its body. */
  waits: Map<NetRequest, "answer" | "download">;
  spend: Spend;
  /** By address, so that no route downloads what another has. */
  replies: Map<string, NetResponse>;
}

function tooSlow(host: string, waits: Visit["waits"]): Failure {
  if (![...waits.values()].includes("download")) return noAnswer(host, PAGE_LIMIT_MS);
  const message = `${host} answered, but the download was too slow to end within ${PAGE_LIMIT_MS / 1000} s.`;
  return new Failure("timeout", message, {
    nextStep: "Try again later, or look for a smaller copy or one on another site.",
  });
}

export function withVisit<Value>(
  url: URL,
  load: Load,
  work: (visit: Visit) => Promise<Value>,
): Promise<Value> {
  const { budget, politeness } = load.services;
  const waits: Visit["waits"] = new Map();
  const replies: Visit["replies"] = new Map();
  const late = (): Failure => tooSlow(url.host, waits);
  return withSoftDeadline(late, PAGE_LIMIT_MS, load.signal, async (clock) => {
    const { signal } = clock;
    clock.pause();
    try {
      return await budget.run((spend) =>
        untilAborted(work({ ...load, signal, clock, waits, spend, replies }), signal),
      );
    } catch (error) {
      politeness.remember(error, [...replies.values()].at(-1)?.url ?? url.href, load.policy);
      throw error;
    }
  });
}

/** Sends any request, such as one to an API. It counts against the page's time and the budget. */
export async function send(request: NetRequest, visit: Visit): Promise<NetResponse> {
  const { services, policy, clock, waits, spend } = visit;
  const { caller, maxBytes, answerLimitMs = Infinity } = policy;
  const silence = startDeadline(URL.parse(request.url)?.host ?? "", answerLimitMs, request.signal);
  let counted = 0;

  function waitFor(wait: "answer" | "download" | undefined): void {
    if (wait && !silence.signal.aborted) waits.set(request, wait);
    else waits.delete(request);
    if (waits.size > 0) clock.resume();
    else clock.pause();
    if (wait === "answer") silence.resume();
    else silence.pause();
  }

  const onStage: NetRequest["onStage"] = (stage) => {
    request.onStage?.(stage);
    waitFor(stage === "started" ? "answer" : stage === "answered" ? "download" : undefined);
  };
  const onBytes: NetRequest["onBytes"] = (total) => {
    request.onBytes?.(total);
    const pause = spend(total - counted);
    counted = total;
    if (pause) waitFor(undefined);
    return pause?.then(() => waitFor("download"));
  };

  waitFor(undefined);
  try {
    return await services.network.request({
      ...request,
      caller,
      maxBytes,
      onStage,
      onBytes,
      signal: silence.signal,
    });
  } finally {
    silence.end();
    waitFor(undefined);
  }
}

/** Sends a request to a website, politely and with a page's headers. It resolves for any status. */
export function download(request: NetRequest, visit: Visit): Promise<NetResponse> {
  const { config, politeness } = visit.services;
  const headersFor = (url: URL): Record<string, string> => ({
    // Of the sites whose pages are read as they are, only Wikimedia's ask for a contact.
    "user-agent": config.userAgent ?? productAgent(serviceHost(wikimedia, url) && config.contact),
    accept: ACCEPT,
    "accept-language": acceptLanguage(config.language),
    ...request.headers,
  });
  return politeness.send({ ...request, headersFor }, visit.policy, (request) => send(request, visit));
}

/** A wall may come under any status. One under 2xx that no header marks is told by its text, once that is extracted. */
function refusalIn(response: NetResponse): Failure | undefined {
  const byStatus = statusFailure(new URL(response.url).host, response);
  const mayHideWall = byStatus?.code === "blocked" || response.status === 503;
  return isWallReply(response, mayHideWall ? bodyText(response) : "") ? botWall() : byStatus;
}

/** Gets a page, or a file that a page points to, once in a visit. It rejects for any refusal. */
export async function getPage(request: NetRequest, visit: Visit): Promise<NetResponse> {
  const [url = ""] = request.url.split("#");
  const response = visit.replies.get(url) ?? (await download({ ...request, url }, visit));
  if (response.leadsTo) return response;
  visit.replies.set(url, response).set(response.url, response);
  const refusal = refusalIn(response);
  if (refusal) throw refusal;
  return response;
}

export function extract(job: Job, { services, policy, signal }: Load): Promise<Extraction> {
  const run = (): Promise<Extraction> => services.scheduler.extract(job, { caller: policy.caller, signal });
  return policy.crawl ? policy.crawl.extractions.add(run, { signal }) : run();
}
