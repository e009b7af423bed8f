import { NAME } from "../../config/package.js";
import { Failure } from "../../contract/failure.js";
import type { Network } from "../network.js";
import { isAllowed, parseRobots, type RobotsRule } from "./rules.js";

const NEXT_STEP = "Pick another result, or open the page in a browser. SEARCH_RESPECT_ROBOTS is on.";

/** Rejects with `blocked` when the server fails to give its robots.txt, or with whatever kept it from being asked. */
export async function fetchRules(
  network: Network,
  { origin, host }: URL,
  signal: AbortSignal,
): Promise<RobotsRule[]> {
  const { status, body } = await network.request({ url: `${origin}/robots.txt`, signal });
  // RFC 9309: a file that is absent forbids nothing, and one that the server fails to give forbids everything.
  if (status >= 500 || status === 429) {
    throw new Failure("blocked", `The robots.txt of ${host} could not be read (HTTP ${status}).`, {
      nextStep: NEXT_STEP,
    });
  }
  return status < 300 ? parseRobots(new TextDecoder().decode(body), NAME) : [];
}

export function checkRules(rules: RobotsRule[], url: URL): void {
  if (isAllowed(rules, url)) return;
  throw new Failure("blocked", `The robots.txt of ${url.host} forbids this page.`, { nextStep: NEXT_STEP });
}
