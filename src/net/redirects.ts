import { Failure } from "../contract/failure.js";
import { withoutLogin } from "../text/login.js";
import { loginHeader } from "./headers.js";
import type { NetRequest } from "./network.js";

export const MAX_REDIRECTS = 10;
const REDIRECT_STATUSES = [301, 302, 303, 307, 308];
/** The most that DNS or SOCKS can carry. */
const MAX_HOST_LENGTH = 253;

/** One request of a redirect chain. Its URL holds no login, and its header names are in lower case. */
export interface Hop {
  url: URL;
  method: "GET" | "POST";
  headers: Record<string, string>;
  credentials: Record<string, string>;
  body?: string;
  ownServer: boolean;
}

const isWebUrl = (url: URL | null): url is URL =>
  (url?.protocol === "http:" || url?.protocol === "https:") && url.hostname.length <= MAX_HOST_LENGTH;

const lowerCased = (headers: Record<string, string> = {}): Record<string, string> =>
  Object.fromEntries(Object.entries(headers).map(([name, value]) => [name.toLowerCase(), value]));

export function parseWebUrl(address: string): URL {
  const url = URL.parse(address);
  if (isWebUrl(url)) return url;
  throw new Failure("invalid_input", "The address is not a valid http or https URL.");
}

export function firstHop(request: NetRequest): Hop {
  const url = parseWebUrl(request.url);
  return {
    url: withoutLogin(url),
    method: request.method ?? "GET",
    headers: lowerCased(request.headers),
    credentials: { ...loginHeader("authorization", url), ...lowerCased(request.credentials) },
    body: request.body,
    ownServer: request.ownServer ?? false,
  };
}

/** Headers arrive as Latin-1. Encoding each byte keeps the UTF-8 that servers put in Location, as browsers do. */
const encodeBytes = (location: string): string =>
  location.replace(/[\x80-\xff]/g, (byte) => `%${byte.charCodeAt(0).toString(16).toUpperCase()}`);

/** The hop that a response redirects to, or undefined when the response is the answer. */
export function nextHop(
  hop: Hop,
  status: number,
  location: string | undefined,
  redirects: NetRequest["redirects"],
): Hop | undefined {
  if (redirects === "manual" || !REDIRECT_STATUSES.includes(status) || !location) return undefined;
  const url = URL.parse(encodeBytes(location), hop.url.href);
  const sameOrigin = url?.origin === hop.url.origin;
  if (!sameOrigin && redirects === "same-origin") return undefined;
  if (!isWebUrl(url)) {
    throw new Failure(
      "http_error",
      `${hop.url.host} redirected to something that is not an http or https URL.`,
    );
  }

  const next = { ...hop, url: withoutLogin(url) };
  if (status < 307) {
    const { "content-type": _ofTheBody, ...headers } = hop.headers;
    Object.assign(next, { method: "GET", body: undefined, headers });
  }
  // Both are lost for good, so another site cannot win them back by redirecting to the first.
  return sameOrigin ? next : { ...next, credentials: {}, ownServer: false };
}
