import { byteLimit } from "../../extract/admission.js";
import { withDeadline } from "../../net/deadline.js";
import type { NetResponse, Network } from "../../net/network.js";
import type { Extract } from "../workers/scheduler.js";
import type { ByteBudget, Spend } from "./byte-budget.js";

const PAGE_LIMIT_MS = 20_000;

/** What the requests for one page have in common. */
export interface Visit {
  network: Network;
  extract: Extract;
  signal: AbortSignal;
}

/** Every request through it gets the limit of its body's type, and is counted against the budget. */
const metered = (network: Network, spend: Spend): Network => ({
  ...network,
  request(request): Promise<NetResponse> {
    let counted = 0;
    const onBytes = (total: number): Promise<void> => {
      const fresh = total - counted;
      counted = total;
      return spend(fresh);
    };
    return network.request({ ...request, maxBytes: byteLimit, onBytes });
  },
});

/** Runs the work for one page, within its time and the budget for downloads. */
export function visit<Value>(
  url: URL,
  { network, extract, signal }: Visit,
  budget: ByteBudget,
  work: (visit: Visit) => Promise<Value>,
): Promise<Value> {
  return budget.run((spend) =>
    withDeadline(url.host, PAGE_LIMIT_MS, signal, (signal) =>
      work({ network: metered(network, spend), extract, signal }),
    ),
  );
}
