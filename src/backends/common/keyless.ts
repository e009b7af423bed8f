import { Failure } from "../../contract/failure.js";
import type { Limits, Quota } from "../../throttle/limits.js";
import { badCredentials, type Reply, throttled } from "./ask.js";

/** A service that answers without a key, and gives more with one. */
export interface Keyless {
  id: string;
  label: string;
  /** The setting that holds its key. */
  setting: string;
}

/** `keylessQuota` is the long allowance that a key lifts. */
export function keylessLimits(
  { id, label, setting }: Keyless,
  key: string | undefined,
  pace: Quota,
  keylessQuota?: Quota,
): Limits {
  const quotas = key || !keylessQuota ? [pace] : [pace, keylessQuota];
  return { id, label, quotas, raisedBy: key ? undefined : setting };
}

export const keyHeader = (
  name: string,
  key: string | undefined,
  prefix = "",
): Record<string, string> | undefined => (key ? { [name]: prefix + key } : undefined);

/** With no key to blame, a demand for one means that keyless use has been shut, here or for all. */
export function keyRefusal({ label, setting }: Keyless, key: string | undefined): Failure {
  if (key) return badCredentials(label, setting);
  return new Failure("blocked", `${label} refused a search without a key.`, {
    nextStep: `Set ${setting}, or use another source.`,
  });
}

/** The refusals that these services have in common. Their own words are addressed to the model, and are left out. */
export function keylessRefusal(
  service: Keyless,
  key: string | undefined,
  reply: Reply,
  now: number,
): Failure | undefined {
  if (reply.status === 401) return keyRefusal(service, key);
  // Payment Required is an offer to buy more.
  if (reply.status !== 429 && reply.status !== 402) return undefined;
  const seconds = /"retry_?after(?:_seconds)?"\s*:\s*(\d{1,8})/i.exec(reply.text)?.[1];
  return throttled(service.label, reply, now, seconds ? Number(seconds) * 1000 : undefined);
}
