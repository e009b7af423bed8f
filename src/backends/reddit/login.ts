import { createFlights } from "../../throttle/shared-work.js";

/** A token is given up this long before it ends, so that it cannot end on the way. */
const EXPIRY_MARGIN_MS = 60_000;

export interface Token {
  value: string;
  endsAt: number;
}

/** Keeps the one token of a client, for its searches and its reads. */
export interface RedditLogin {
  /** The token, if it is still good. */
  kept(now: number): string | undefined;
  /** Those who ask while a login is under way share it. */
  renew(signal: AbortSignal, logIn: (signal: AbortSignal) => Promise<Token>): Promise<string>;
}

export function createRedditLogin(): RedditLogin {
  const shared = createFlights<Token>();
  let token: Token | undefined;
  return {
    kept: (now) => (token && now < token.endsAt - EXPIRY_MARGIN_MS ? token.value : undefined),
    async renew(signal, logIn): Promise<string> {
      token = await shared("token", signal, logIn);
      return token.value;
    },
  };
}
