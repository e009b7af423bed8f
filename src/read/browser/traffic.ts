// Decides what becomes of each request that the browser has paused.
import type { Protocol } from "devtools-protocol";
import { type Log, reported } from "../../config/log.js";
import type { Failure } from "../../contract/failure.js";
import type { NetResponse } from "../../net/network.js";
import { statusFailure } from "../../net/status.js";
import type { Session } from "./protocol.js";
import type { Send } from "./requests.js";

type Paused = Protocol.Fetch.RequestPausedEvent;
type Answer = Omit<Protocol.Fetch.FulfillRequestRequest, "requestId">;

/** What text can depend on. Style sheets tell what is hidden. A worker's script is `Other`. */
const NEEDED = new Set(["Document", "Script", "Stylesheet", "XHR", "Fetch", "Other"]);
/** Scripts that test whether a visitor is a person. Unloaded, they cannot be passed. */
const CHALLENGE =
  /^https?:\/\/(?:[^/]*\.)?(?:challenges\.cloudflare\.com|hcaptcha\.com|captcha-delivery\.com|datadome\.co|awswaf\.com|px-cloud\.net|perimeterx\.net|arkoselabs\.com)\/|\/(?:cdn-cgi\/challenge-platform|recaptcha|\.within\.website)\/|\/_Incapsula_Resource/;
/** The body is handed over whole and decompressed, and the rest would have the browser connect or report. */
const DROPPED_HEADER =
  /^(?:content-(?:encoding|length)|transfer-encoding|alt-svc|link|nel|report-to|reporting-endpoints)$/;
/** Such a document can open no pop-up or dialog, start no download and submit no form. */
const SANDBOX = { name: "content-security-policy", value: "sandbox allow-scripts allow-same-origin" };

/** What a page's requests have come to so far. */
export interface Traffic {
  pending: number;
  /** How many there have been. */
  count: number;
  /** Why scripts or data did not arrive. */
  failures: Failure[];
  /** Where the page tried to go. It is kept where it is. */
  leadsTo?: string;
}

function answerOf({ status, headers, cookies = [], body }: NetResponse): Answer {
  const passed = Object.entries(headers).filter(([name]) => !DROPPED_HEADER.test(name));
  const lines = [...passed, ...cookies.map((cookie) => ["set-cookie", cookie] as const)];
  return {
    responseCode: status,
    // The browser knows no phrase for an unusual status, and then refuses it.
    responsePhrase: "OK",
    responseHeaders: [...lines.map(([name, value]) => ({ name, value })), SANDBOX],
    body: Buffer.from(body.buffer, body.byteOffset, body.byteLength).toString("base64"),
  };
}

/** The request itself still needs its server's consent before the page may read the reply. */
function preflightAnswer({ headers }: Protocol.Network.Request): Answer {
  const asked = new Headers(headers);
  const allowed = {
    origin: asked.get("origin") ?? "*",
    headers: asked.get("access-control-request-headers") ?? "",
    credentials: "true",
  };
  return {
    responseCode: 204,
    responseHeaders: Object.entries(allowed).map(([name, value]) => ({
      name: `access-control-allow-${name}`,
      value,
    })),
  };
}

/** Answers every request of the tab, whose top frame is `frameId`. `fail` is told if the page itself cannot be had. */
export function answerRequests(
  tab: Session,
  frameId: string,
  send: Send,
  log: Log,
  fail: (failure: Failure) => void,
): Traffic {
  const traffic: Traffic = { pending: 0, count: 0, failures: [] };
  let origin: string | undefined;

  /** Undefined for a request that is not made. */
  async function answer(paused: Paused, isPage: boolean): Promise<Answer | undefined> {
    const { request, resourceType, redirectedRequestId } = paused;
    const url = new URL(request.url + (request.urlFragment ?? ""));
    if (!NEEDED.has(resourceType) || CHALLENGE.test(url.href)) return;
    // An icon is also `Other`.
    if (request.headers.Accept?.startsWith("image/")) return;
    if (request.method === "OPTIONS") return preflightAnswer(request);
    if (isPage && origin && !redirectedRequestId) {
      if (request.method === "GET") traffic.leadsTo = url.href;
      return;
    }
    if (isPage) origin = url.origin;
    // Another site's frame is an advert, a player or a challenge, and its text could not be read.
    else if (resourceType === "Document" && url.origin !== origin) return;

    const response = await send(request, isPage);
    const failure = response.status >= 400 ? statusFailure(url.host, response) : undefined;
    if (failure && isPage) throw failure;
    // Apps ask for optional files, and whether the visitor is logged in.
    if (failure && ![401, 404].includes(response.status)) traffic.failures.push(failure);
    return answerOf(response);
  }

  tab.on("Fetch.requestPaused", async (paused) => {
    const { requestId } = paused;
    const isPage = paused.resourceType === "Document" && paused.frameId === frameId;
    traffic.count++;
    traffic.pending++;
    const reply = await answer(paused, isPage).catch((error: unknown) => {
      if (isPage) fail(reported(error, log));
      else traffic.failures.push(reported(error, log));
    });
    // Only with this reason does a page stay in place when it may not go on to another.
    const refuse = (): Promise<unknown> =>
      tab.send("Fetch.failRequest", { requestId, errorReason: "Aborted" });
    const sent = reply ? tab.send("Fetch.fulfillRequest", { requestId, ...reply }).catch(refuse) : refuse();
    // The page may have given up on the request, or be gone.
    await sent.catch(() => {});
    traffic.pending--;
  });
  return traffic;
}
