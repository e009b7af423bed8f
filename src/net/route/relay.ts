import { Failure } from "../../contract/failure.js";
import type { Hop } from "../redirects.js";

/** The relay's convention leaves only letters, digits and `-._~` unencoded. */
const encodeTarget = (text: string): string =>
  encodeURIComponent(text).replace(/[!'()*]/g, (mark) => `%${mark.charCodeAt(0).toString(16).toUpperCase()}`);

/** The address that asks the relay for this hop. It throws for a hop that the relay cannot or must not carry. */
export function relayUrl(relay: URL, { url, method, body, credentials }: Hop): URL {
  const needsSecret = Object.keys(credentials).length > 0;
  if (needsSecret || method !== "GET" || body !== undefined) {
    const reason = needsSecret
      ? "a key or password, and none is ever handed to the relay"
      : "a POST, and only a GET can go through the relay";
    throw new Failure("not_configured", `The request to ${url.host} needs ${reason} (SEARCH_SANDBOX_URL).`, {
      nextStep: "Use another source or page, or a proxy (SEARCH_PROXY_URL) in place of the relay.",
    });
  }
  return new URL(relay.href + encodeTarget(url.origin + url.pathname + url.search));
}
