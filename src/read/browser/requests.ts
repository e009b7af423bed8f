// Answers a page's requests from Delve's own network, within the limits of one page.
import { isUtf8 } from "node:buffer";
import type { Protocol } from "puppeteer-core";
import type { Gateway } from "../../backends/gateway.js";
import { MAX_BODY_BYTES } from "../../config/limits.js";
import { Failure } from "../../contract/failure.js";
import { endpointOf, isLocalHost } from "../../net/guard/addresses.js";
import { createGuard } from "../../net/guard/guard.js";
import { loginHeader } from "../../net/headers.js";
import type { NetRequest, NetResponse } from "../../net/network.js";
import { parseWebUrl } from "../../net/redirects.js";
import { bodyText } from "../../text/body-text.js";
import { botWall, isWallReply } from "../../text/walls.js";
import type { ByteBudget } from "../fetch/byte-budget.js";
import { pageHeaders } from "../fetch/page-headers.js";

const MAX_REQUESTS = 300;
const MAX_MEGABYTES = 40;
const MAX_SENT_BYTES = 1024 * 1024;

const MEDIA_TYPE = /^(?:image|audio|video|font|model)\//;
/** The connection is Delve's, and client hints would name a browser that is not the one asking. */
const OWN_HEADER = /^(?:host|connection|content-length|accept-encoding|user-agent|sec-ch-.*|proxy-.*)$/;

/** What the pages of one renderer share. */
export interface Outside extends Pick<Gateway, "config" | "network" | "log"> {
  budget: ByteBudget;
  checkRobots?: (url: string, signal: AbortSignal) => Promise<void>;
}

/** Resolves for any status, and leaves a redirect to the browser. Rejects with a Failure, also for a bot wall. */
export type Send = (request: Protocol.Network.Request, isPage: boolean) => Promise<NetResponse>;

function bodyOf({ method, hasPostData, postDataEntries = [] }: Protocol.Network.Request): string | undefined {
  if (method === "GET" || method === "HEAD") return undefined;
  const body = Buffer.concat(postDataEntries.map(({ bytes = "" }) => Buffer.from(bytes, "base64")));
  const isText = isUtf8(body) && body.length <= MAX_SENT_BYTES && (body.length > 0 || !hasPostData);
  if (method === "POST" && isText) return body.toString();
  throw new Failure("unsupported_type", "The page made a request that is neither a GET nor a POST of text.");
}

function maxBytes(mediaType: string): number {
  if (MEDIA_TYPE.test(mediaType)) throw new Failure("unsupported_type", "Images and media are not loaded.");
  return MAX_BODY_BYTES;
}

/** `signal` ends every request of the page. */
export function createSender(page: URL, outside: Outside, signal: AbortSignal): Send {
  const { config, network, budget, checkRobots } = outside;
  const guard = createGuard(config.allowPrivate, false);
  const isPrivate = (url: URL): boolean =>
    isLocalHost(endpointOf(url).host) || guard.isListed(endpointOf(url));
  let isPagePrivate = isPrivate(page);
  let requests = 0;
  let bytes = 0;

  function checkBytes(): void {
    if (bytes > MAX_MEGABYTES * 1024 * 1024)
      throw new Failure("too_large", `The page asked for more than ${MAX_MEGABYTES} MB.`);
  }

  function headersOf(url: URL, given: Protocol.Network.Headers): Pick<NetRequest, "headers" | "credentials"> {
    const passed = Object.entries(given)
      .map(([name, value]): [string, string] => [name.toLowerCase(), value])
      .filter(([name]) => !OWN_HEADER.test(name));
    const { cookie, authorization, ...headers } = Object.fromEntries(passed);
    return {
      headers: { ...headers, ...pageHeaders(url, config), accept: headers.accept ?? "*/*" },
      credentials: {
        ...(url.origin === page.origin && loginHeader("authorization", page)),
        ...(authorization && { authorization }),
        ...(cookie && !network.isRelayed({ url: url.href }) && { cookie }),
      },
    };
  }

  /** The bytes count against the shared budget only until they pass to the browser. */
  const download = (request: NetRequest): Promise<NetResponse> =>
    budget.run((spend) => {
      let counted = 0;
      const onBytes = (total: number): Promise<void> | undefined => {
        const fresh = total - counted;
        counted = total;
        bytes += fresh;
        checkBytes();
        return spend(fresh);
      };
      return network.request({ ...request, maxBytes, onBytes });
    });

  return async (request, isPage) => {
    if (++requests > MAX_REQUESTS)
      throw new Failure("too_large", `The page made more than ${MAX_REQUESTS} requests.`);
    checkBytes();
    const url = parseWebUrl(request.url);
    if (isPage) isPagePrivate &&= isPrivate(url);
    // The user listed those hosts for the model to read, and not for the scripts of every site.
    if (isPrivate(url) && !isPagePrivate) {
      throw new Failure("private_address", `A public page asked for ${url.host}, which is private.`);
    }
    const body = bodyOf(request);
    // A signal of its own, since Node warns of a leak past ten listeners on one.
    const own = AbortSignal.any([signal]);
    await checkRobots?.(url.href, own);
    const response = await download({
      url: url.href,
      method: body === undefined ? "GET" : "POST",
      body,
      ...headersOf(url, request.headers),
      redirects: "manual",
      signal: own,
    });
    // A challenge never reaches the browser, which might pass it.
    if (isWallReply(response, response.mediaType === "text/html" ? bodyText(response) : "")) throw botWall();
    return response;
  };
}
