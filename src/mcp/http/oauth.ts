import { getOAuthProtectedResourceMetadataUrl } from "@modelcontextprotocol/server";
import { errors, type JWTPayload, type JWTVerifyGetKey, jwtVerify } from "jose";
import { Failure } from "../../contract/failure.js";
import type { OAuthSettings } from "./plan.js";
import { type Refusal, retryAfter } from "./refusal.js";

/** Asymmetric only: with an HMAC algorithm, a public key would serve as the secret. */
const ALGORITHMS = [
  ...["RS", "PS", "ES"].flatMap((family) => [`${family}256`, `${family}384`, `${family}512`]),
  "EdDSA",
  "Ed25519",
];
/** For `nbf`, as a fresh token from an issuer whose clock runs ahead is not yet valid. Expiry gets no such slack. */
const CLOCK_SKEW_SECONDS = 30;

/** A 401, or a 403 for a scope, which tells a client where to find the issuer (RFC 9728). */
export function oauthChallenge(
  { resource, scopes }: OAuthSettings,
  problem: string,
  error?: "invalid_token" | "insufficient_scope",
): Refusal {
  const parameters = [
    ...(error ? [`error="${error}"`, `error_description="${problem}"`] : []),
    ...(scopes.length > 0 ? [`scope="${scopes.join(" ")}"`] : []),
    `resource_metadata="${getOAuthProtectedResourceMetadataUrl(resource)}"`,
  ];
  return {
    status: error === "insufficient_scope" ? 403 : 401,
    reason: error ?? "no_token",
    message: `${problem} Get an access token from the issuer that this server's metadata names.`,
    headers: { "WWW-Authenticate": `Bearer ${parameters.join(", ")}` },
  };
}

function problemWith(error: unknown): string {
  if (error instanceof errors.JWTClaimValidationFailed)
    return `The token's ${error.claim} claim is missing or wrong.`;
  if (error instanceof errors.JWTExpired) return "The token has expired.";
  return "The token is not a JWT that the issuer signed.";
}

/** Microsoft and Okta write `scp`, the latter as a list. */
function scopesOf({ scope, scp }: JWTPayload): string[] {
  return [scope ?? scp].flat().join(" ").split(" ");
}

/** Gives the token's subject, or the refusal. */
export async function verifyAccessToken(
  token: string,
  oauth: OAuthSettings,
  keys: JWTVerifyGetKey,
): Promise<{ subject: string } | Refusal> {
  let claims: JWTPayload;
  try {
    ({ payload: claims } = await jwtVerify(token, keys, {
      algorithms: ALGORITHMS,
      issuer: oauth.issuer,
      audience: oauth.audience ?? oauth.resource.href,
      requiredClaims: ["exp"],
      clockTolerance: CLOCK_SKEW_SECONDS,
    }));
    if (Number(claims.exp) * 1000 <= Date.now()) throw new errors.JWTExpired("expired", claims);
  } catch (error) {
    if (!(error instanceof Failure)) return oauthChallenge(oauth, problemWith(error), "invalid_token");
    // A 401 would make the client throw away a token that may well be good.
    return {
      status: 503,
      reason: "issuer",
      message: "The issuer's keys could not be fetched, so the token was not checked. Try again in a moment.",
      headers: retryAfter(error.retryAfterMs ?? 0),
    };
  }
  const subject = claims.sub || claims.client_id;
  if (typeof subject !== "string") {
    return oauthChallenge(oauth, "The token has neither a sub nor a client_id claim.", "invalid_token");
  }
  const granted = scopesOf(claims);
  // Entra is asked for a scope under the application's address, and writes only its last part in the token.
  const isGranted = (scope: string): boolean =>
    granted.includes(scope) || (!!oauth.audience && granted.includes(scope.replace(/^.*\/(?=.)/, "")));
  if (oauth.scopes.every(isGranted)) return { subject };
  return oauthChallenge(oauth, "The token lacks a scope that this server requires.", "insufficient_scope");
}
