import { createRemoteJWKSet, customFetch, type JWTVerifyGetKey } from "jose";
import * as z from "zod";
import type { Log } from "../../config/log.js";
import { Failure, toFailure } from "../../contract/failure.js";
import { withDeadline } from "../../net/deadline.js";
import type { Network } from "../../net/network.js";

const ISSUER_DEADLINE_MS = 5000;
/** Anyone can send a token, so a failing issuer is not asked again for each one. */
const ISSUER_REST_MS = 5000;
const MAX_DOCUMENT_BYTES = 1024 * 1024;

const metadataSchema = z.object({ issuer: z.string(), jwks_uri: z.url() });
const keySetSchema = z.object({ keys: z.array(z.looseObject({})) });

/** Where RFC 8414 and OpenID Connect put an issuer's metadata, in the order that MCP clients look. */
function metadataUrls(issuer: string): Set<string> {
  const { origin, pathname } = new URL(issuer);
  const path = pathname.replace(/\/$/, "");
  return new Set([
    `${origin}/.well-known/oauth-authorization-server${path}`,
    `${origin}/.well-known/openid-configuration${path}`,
    `${origin}${path}/.well-known/openid-configuration`,
  ]);
}

async function fetchKeySet(issuer: string, network: Network, signal: AbortSignal): Promise<unknown> {
  async function fetchJson(url: string): Promise<unknown> {
    const { status, body } = await network.request({
      url,
      headers: { accept: "application/json, application/jwk-set+json" },
      ownServer: true,
      redirects: "same-origin",
      maxBytes: () => MAX_DOCUMENT_BYTES,
      signal,
    });
    try {
      return status === 200 ? JSON.parse(new TextDecoder().decode(body)) : undefined;
    } catch {
      // Some issuers answer any unknown path with their login page.
      return undefined;
    }
  }

  let problem = "The issuer gave no metadata with a jwks_uri.";
  for (const url of metadataUrls(issuer)) {
    const metadata = metadataSchema.safeParse(await fetchJson(url)).data;
    if (!metadata) continue;
    if (metadata.issuer !== issuer) {
      problem = "The issuer's metadata spells its name unlike SEARCH_OAUTH_ISSUER. A last slash counts.";
    } else if (!["https:", new URL(issuer).protocol].includes(new URL(metadata.jwks_uri).protocol)) {
      problem = "The issuer's jwks_uri does not start with https://.";
    } else {
      const keySet = keySetSchema.safeParse(await fetchJson(metadata.jwks_uri)).data;
      if (keySet) return keySet;
      problem = "The issuer's jwks_uri gave no key set.";
    }
  }
  throw new Failure("unparseable", problem);
}

/** The issuer's signing keys, which jose caches and refreshes. It rejects with a Failure when they cannot be had. */
export function createIssuerKeys(issuer: string, network: Network, log: Log): JWTVerifyGetKey {
  let resting: { failure: Failure; until: number } | undefined;
  return createRemoteJWKSet(new URL(issuer), {
    // Discovery is part of each refresh, so the server starts while the issuer is down, and follows a moved jwks_uri.
    async [customFetch]() {
      if (resting && Date.now() < resting.until) throw resting.failure;
      try {
        return Response.json(
          await withDeadline("The issuer", ISSUER_DEADLINE_MS, undefined, (signal) =>
            fetchKeySet(issuer, network, signal),
          ),
        );
      } catch (error) {
        const { code, message } = toFailure(error);
        log("error", "issuer_failed", { code, message });
        const failure = new Failure(code, message, { retryAfterMs: ISSUER_REST_MS });
        resting = { failure, until: Date.now() + ISSUER_REST_MS };
        throw failure;
      }
    },
  });
}
