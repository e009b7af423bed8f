import { createHash, createHmac, randomBytes, timingSafeEqual } from "node:crypto";
import type { IncomingMessage } from "node:http";
import type { JWTVerifyGetKey } from "jose";
import { clientNetwork } from "./address.js";
import { oauthChallenge, verifyAccessToken } from "./oauth.js";
import type { Plan } from "./plan.js";
import type { Refusal } from "./refusal.js";

const CALLER_NAME_CHARS = 16;

/** Gives the caller's name, which keys their rate and their cache, or the refusal. */
export type Authenticate = (request: IncomingMessage) => Promise<string | Refusal>;

/** Digests have one length, so that a comparison does not give away even the token's. */
const digest = (text: string): Buffer => createHash("sha256").update(text).digest();

function tokenChallenge(hadToken: boolean): Refusal {
  return {
    status: 401,
    reason: hadToken ? "invalid_token" : "no_token",
    message: `The bearer token is ${hadToken ? "wrong" : "missing"}. Send the server's token as "Authorization: Bearer <token>".`,
    headers: {
      "WWW-Authenticate": `Bearer realm="delve-search"${hadToken ? ', error="invalid_token"' : ""}`,
    },
  };
}

export function createAuthenticate(
  { config, oauth, behindGateway }: Plan,
  keys?: JWTVerifyGetKey,
): Authenticate {
  const expected = config.authToken && digest(config.authToken);
  // The name reaches the log, so it is a pseudonym. Replicas that count a caller together must agree on it.
  const { redisUrl, authToken = "" } = config;
  const secret = redisUrl ? digest(`callers ${authToken} ${redisUrl.password}`) : randomBytes(32);
  const pseudonym = (identity: string): string =>
    createHmac("sha256", secret).update(identity).digest("hex").slice(0, CALLER_NAME_CHARS);

  return async ({ headers, socket }) => {
    const token = /^bearer +(\S.*)/i.exec(headers.authorization ?? "")?.[1];
    const admitted = expected ? timingSafeEqual(digest(token ?? ""), expected) : !oauth;
    if (admitted) {
      const forwardedFor = behindGateway ? headers["x-forwarded-for"]?.toString() : undefined;
      return pseudonym(`network ${clientNetwork(socket.remoteAddress, forwardedFor)}`);
    }
    if (!oauth || !keys) return tokenChallenge(token !== undefined);
    if (!token) return oauthChallenge(oauth, "The bearer token is missing.");
    const verdict = await verifyAccessToken(token, oauth, keys);
    return "subject" in verdict ? pseudonym(`subject ${verdict.subject}`) : verdict;
  };
}
