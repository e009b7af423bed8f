import * as z from "zod";
import type { Failure } from "../../contract/failure.js";
import type { Limits } from "../../throttle/limits.js";
import { DAY_MS, SECOND_MS } from "../../throttle/limits.js";
import type { Reply } from "../common/ask.js";
import { maybe } from "../common/json.js";
import { type Keyless, keylessLimits, keylessRefusal } from "../common/keyless.js";

export const OPENALEX: Keyless = { id: "openalex", label: "OpenAlex", setting: "OPENALEX_API_KEY" };
export const API = "https://api.openalex.org/works";
/** No abstract is this long, so a larger position is a mistake. */
const MAX_ABSTRACT_WORDS = 5000;

/** Reported, not published. A key gives ten times as much. */
export function openAlexLimits(key: string | undefined): Limits {
  const limits = keylessLimits(OPENALEX, key, { requests: 5, perMs: SECOND_MS });
  return { ...limits, quotas: [...limits.quotas, { requests: key ? 1000 : 100, perMs: DAY_MS }] };
}

/** Under load it turns keyless searches away with 503 too. */
export function refusalIn(reply: Reply, now: number, key: string | undefined): Failure | undefined {
  const isShed = reply.status === 503 && /anonymous search|"retryAfter"/i.test(reply.text);
  return keylessRefusal(OPENALEX, key, isShed ? { ...reply, status: 429 } : reply, now);
}

/** An abstract comes as a map from each word to its positions. */
export const abstractSchema: z.ZodType<string | undefined> = maybe(
  z.record(z.string(), z.array(z.int())).transform((index) => {
    const words: string[] = [];
    for (const [word, positions] of Object.entries(index)) {
      for (const position of positions) if (position < MAX_ABSTRACT_WORDS) words[position] = word;
    }
    return words.filter(Boolean).join(" ");
  }),
);
