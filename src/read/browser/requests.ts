// Answers a page's requests from Delve's own network, within the limits of one page.
import { isUtf8 } from "node:buffer";
import type { Protocol } from "devtools-protocol";
import { MAX_BODY_BYTES } from "../../config/limits.js";
import { Failure } from "../../contract/failure.js";
import { endpointOf, isLocalHost } from "../../net/guard/addresses.js";
import { createGuard } from "../../net/guard/guard.js";
import { loginHeader } from "../../net/headers.js";
import type { NetRequest, NetResponse } from "../../net/network.js";
import { parseWebUrl } from "../../net/redirects.js";
import { bodyText } from "../../text/body-text.js";
import { botWall, isWallReply } from "../../text/walls.js";
import { download, type Load, withVisit } from "../fetch/visit.js";

const MAX_REQUESTS = 300;
const MAX_MEGABYTES = 40;
const MAX_SENT_BYTES = 1024 * 1024;

const MEDIA_TYPE = /^(?:image|audio|video|font|model)\//;
/** The connection is Delve's, and client hints would name a browser that is not the one asking. */
const OWN_HEADER =
  /^(?:host|connection|content-length|accept-(?:encoding|language)|user-agent|sec-ch-.*|proxy-.*)$/;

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

/** The signal of `given` ends every request of the page. */
export function createSender(page: URL, given: Load): Send {
  const { config, network } = given.services;
  const load = { ...given, policy: { ...given.policy, maxBytes } };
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
      headers: { accept: "*/*", ...headers },
      credentials: {
        ...(url.origin === page.origin && loginHeader("authorization", page)),
        ...(authorization && { authorization }),
        ...(cookie && !network.isRelayed({ url: url.href }) && { cookie }),
      },
    };
  }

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
    const method = body === undefined ? "GET" : "POST";
    let counted = 0;
    function onBytes(total: number): undefined {
      bytes += total - counted;
      counted = total;
      checkBytes();
    }
    // Each is a visit of its own, so that its bytes count against the shared budget only until they pass to the browser.
    const response = await withVisit(url, load, (visit) => {
      const own = {
        url: url.href,
        method,
        body,
        redirects: "manual",
        onBytes,
        signal: visit.signal,
      } as const;
      return download({ ...own, ...headersOf(url, request.headers) }, visit);
    });
    // A challenge never reaches the browser, which might pass it.
    if (isWallReply(response, response.mediaType === "text/html" ? bodyText(response) : "")) throw botWall();
    return response;
  };
}
