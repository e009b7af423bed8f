import * as z from "zod";
import type { Config } from "../../config/config.js";
import { Failure } from "../../contract/failure.js";
import type { NetResponse } from "../../net/network.js";
import { DAY_MS, type Limits, SECOND_MS } from "../../throttle/limits.js";
import {
  badCredentials,
  type Fields,
  type Reply,
  send,
  throttled,
  usableKey,
  withFields,
} from "../common/ask.js";
import { errorName, maybeText, parseJson } from "../common/json.js";
import type { BackendContext } from "../context.js";

export const LABEL = "Stack Exchange";
/** Inside a post's text the quotes would be escaped, so only the reply's own field can match. */
const BACKOFF = /[{,]\s*"backoff"\s*:\s*(\d{1,6})/;

export const limitsOf = (config: Config): Limits => ({
  id: "stackexchange",
  label: LABEL,
  quotas: [
    { requests: 10, perMs: SECOND_MS },
    { requests: usableKey(config.quotaKeys.stackexchange, config) ? 10_000 : 300, perMs: DAY_MS },
  ],
  raisedBy: config.quotaKeys.stackexchange ? undefined : "STACKEXCHANGE_KEY",
});

/** Every error comes under status 400, throttling too, with the wait in its message. */
export function refusal(reply: Reply, now: number): Failure | undefined {
  const error = parseJson(reply.text, z.object({ error_name: errorName, error_message: maybeText }));
  if (!error) return undefined;
  if (/^`?key`? /.test(error.error_message ?? "")) return badCredentials(LABEL, "STACKEXCHANGE_KEY");
  if (error.error_name !== "throttle_violation") {
    return new Failure("http_error", `Stack Exchange answered with the error ${error.error_name}.`);
  }
  const seconds = /\b(\d{1,6}) seconds/.exec(error.error_message ?? "")?.[1];
  return throttled(LABEL, reply, now, seconds ? Number(seconds) * 1000 : undefined);
}

/** Resolves for any status. A reply may ask for a pause, which then holds for searches and reads alike. */
export async function callApi(
  path: string,
  fields: Fields,
  config: Config,
  context: BackendContext,
): Promise<NetResponse> {
  const url = `https://api.stackexchange.com/2.3${path}`;
  const key = usableKey(config.quotaKeys.stackexchange, config);
  const response = await send({ url: withFields(url, { ...fields, filter: "withbody", key }) }, context);
  const seconds = BACKOFF.exec(new TextDecoder().decode(response.body))?.[1];
  if (seconds) await context.throttle.pause(limitsOf(config), Number(seconds) * SECOND_MS);
  return response;
}
