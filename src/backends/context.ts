import type { Network } from "../net/network.js";
import type { Limits } from "../throttle/limits.js";
import type { Throttle } from "../throttle/throttle.js";

/** What a backend's search or reader is handed for one piece of work. */
export interface BackendContext {
  network: Pick<Network, "request" | "isRelayed">;
  throttle: Throttle;
  signal: AbortSignal;
  now: () => number;
  /** How long a request made now may wait for its turn. */
  maxWaitMs: () => number;
  /** The work gives way to other work at a busy backend. */
  isMinor?: boolean;
}

/** Runs `work` with a network whose every request waits for a turn within these limits. A refusal starts their rest. */
export function within<Value>(
  limits: Limits,
  context: BackendContext,
  work: (context: BackendContext) => Promise<Value>,
): Promise<Value> {
  const { network, throttle, maxWaitMs, isMinor } = context;
  const paced: BackendContext["network"] = {
    isRelayed: (request) => network.isRelayed(request),
    request: (request) =>
      throttle.pace(limits, { signal: request.signal, maxWaitMs: maxWaitMs(), isMinor }, () =>
        network.request(request),
      ),
  };
  return throttle.heed(limits, () => work({ ...context, network: paced }));
}
