import type { Endpoint } from "../../config/address-rules.js";
import { Failure } from "../../contract/failure.js";
import { authorityOf, endpointOf } from "../guard/addresses.js";

const SOCKS_PORT = 1080;
const OTHER_LOGINS = ["NTLM", "Negotiate", "Kerberos", "Digest"];

/** The proxy or the relay. */
export interface Intermediary {
  url: URL;
  endpoint: Endpoint;
  /** Its kind, origin and setting, never its password or path. */
  description: string;
  /** The description, as the start of a sentence. */
  name: string;
  /** For when it fails. */
  nextStep: string;
}

export const isSocks = (url: URL): boolean => url.protocol.startsWith("socks");

export function intermediaryOf(kind: "proxy" | "relay", variable: string, url: URL): Intermediary {
  const endpoint = endpointOf(url);
  if (isSocks(url) && !url.port) endpoint.port = SOCKS_PORT;
  const label = `${kind} at ${url.protocol}//${url.host} (${variable})`;
  return {
    url,
    endpoint,
    description: `the ${label}`,
    name: `The ${label}`,
    nextStep: `Check ${variable} and that the ${kind} is running. No request goes around it.`,
  };
}

/** `challenge` is an HTTP proxy's Proxy-Authenticate. */
export function loginRefusal({ name, url }: Intermediary, challenge: string | string[] = ""): Failure {
  const schemes = String(challenge)
    .replace(/"[^"]*"/g, "")
    .split(",")
    .map((part) => part.trim().split(" ")[0]?.toLowerCase());
  const others = OTHER_LOGINS.filter((scheme) => schemes.includes(scheme.toLowerCase()));
  if (others.length > 0 && !schemes.includes("basic")) {
    return new Failure(
      "unreachable",
      `${name} asks for a login by ${others.join(" or ")}, and Delve has only Basic.`,
      {
        nextStep:
          "Run a local proxy that logs in for you, such as Px or Cntlm, and name that in SEARCH_PROXY_URL.",
      },
    );
  }
  const fault = url.username || url.password ? "refused the user name or password" : "asks for a password";
  // Not `unauthorized`, which would blame the key of a source or the login of a page.
  return new Failure("unreachable", `${name} ${fault}.`, {
    nextStep: "Put user:password@ in its URL, with special characters percent-encoded.",
  });
}

export function targetRefusal(proxy: Intermediary, target: Endpoint, cause: string): Failure {
  return new Failure("unreachable", `${proxy.name} could not connect to ${authorityOf(target)}: ${cause}.`, {
    nextStep: "Check the address, and that the proxy allows it.",
  });
}
