import { NAME } from "../../config/package.js";
import { Failure } from "../../contract/failure.js";
import type { Network } from "../network.js";
import { parseRobots, type Robots } from "./rules.js";

/** Rejects with `blocked` when the server fails to give its robots.txt, or with whatever kept it from being asked. */
export async function fetchRobots(
  network: Network,
  { origin, host }: URL,
  signal: AbortSignal,
  nextStep: string,
): Promise<Robots> {
  const { status, body } = await network.request({ url: `${origin}/robots.txt`, signal });
  // RFC 9309: a file that is absent forbids nothing, and one that the server fails to give forbids everything.
  if (status >= 500 || status === 429) {
    throw new Failure("blocked", `The robots.txt of ${host} could not be read (HTTP ${status}).`, {
      nextStep,
    });
  }
  return parseRobots(status < 300 ? new TextDecoder().decode(body) : "", NAME);
}

export const forbiddenBy = ({ host }: URL): string => `The robots.txt of ${host} forbids this page.`;
