import type { Config } from "../../config/config.js";
import type { Failure } from "../../contract/failure.js";
import type { NetResponse } from "../../net/network.js";
import { HOUR_MS, type Limits } from "../../throttle/limits.js";
import { type BackendRequest, badCredentials, type Reply, throttled, usableKey } from "../common/ask.js";

export const LABEL = "GitHub";
export const API = "https://api.github.com";

/** For all but searching, which GitHub counts apart. */
export const readingLimits = (config: Config): Limits => ({
  id: "github-core",
  label: LABEL,
  quotas: [{ requests: usableKey(config.githubToken, config) ? 5000 : 60, perMs: HOUR_MS }],
  raisedBy: config.githubToken ? undefined : "GITHUB_TOKEN",
});

export function requestFor(url: string, token: string | undefined): BackendRequest {
  const credentials = token ? { authorization: `Bearer ${token}` } : undefined;
  return { url, credentials, headers: { accept: "application/vnd.github+json" } };
}

/** The refusals that are about the client, whatever it asked for. */
export function clientRefusal(reply: Reply, now: number): Failure | undefined {
  const { status, headers, text } = reply;
  if (status === 401) return badCredentials(LABEL, "GITHUB_TOKEN");
  if (status !== 403 && status !== 429) return undefined;
  if (headers["x-ratelimit-remaining"] === "0") {
    const waitMs = Number(headers["x-ratelimit-reset"]) * 1000 - now;
    return throttled(LABEL, reply, now, waitMs > 0 ? waitMs : undefined);
  }
  return /rate limit|abuse detection/i.test(text) ? throttled(LABEL, reply, now) : undefined;
}

/** Whether a list has another page. */
export const goesOn = ({ headers }: NetResponse): boolean => /rel="next"/.test(headers.link ?? "");
