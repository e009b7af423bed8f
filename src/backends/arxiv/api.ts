import type { Config } from "../../config/config.js";
import { Failure } from "../../contract/failure.js";
import { productAgent } from "../../net/headers.js";
import { isWallReply } from "../../text/walls.js";
import { type Limits, SECOND_MS } from "../../throttle/limits.js";
import { type BackendRequest, type Fields, type Reply, throttled, withFields } from "../common/ask.js";

export const LABEL = "arXiv";
/** As its terms of use ask. */
export const LIMITS: Limits = {
  id: "arxiv",
  label: LABEL,
  quotas: [{ requests: 1, perMs: 3 * SECOND_MS }],
  concurrency: 1,
};

export const requestFor = (fields: Fields, { contact }: Config): BackendRequest => ({
  url: withFields("https://export.arxiv.org/api/query", fields),
  headers: { accept: "application/atom+xml, */*;q=0.5", "user-agent": productAgent(contact) },
});

export function refusal(reply: Reply, now: number): Failure | undefined {
  const { status, text } = reply;
  // It throttles with 406 and 503 as well as with 429.
  if (
    text.trim().startsWith("Rate exceeded") ||
    ((status === 406 || status === 503) && !isWallReply(reply, text))
  ) {
    return throttled(LABEL, reply, now);
  }
  if (!/<id>https?:\/\/arxiv\.org\/api\/errors/.test(text)) return undefined;
  return new Failure("http_error", "arXiv rejected the query.", { nextStep: "Ask again in plain words." });
}
