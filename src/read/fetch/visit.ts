import { byteLimit } from "../../extract/admission.js";
import { untilAborted } from "../../net/deadline.js";
import type { NetRequest, NetResponse, Network } from "../../net/network.js";
import type { Extract } from "../workers/scheduler.js";
import type { ByteBudget, Spend } from "./byte-budget.js";
import { type PageClock, startPageClock, type Wait } from "./page-clock.js";

const WAIT_AT = { queued: "delve", started: "answer", answered: "download" } as const;

/** What the requests for one page have in common. */
export interface Visit {
  network: Network;
  extract: Extract;
  signal: AbortSignal;
}

/** Every request through it gets the limit of its body's type, and counts against the budget and the page's time. */
const metered = (network: Network, spend: Spend, clock: PageClock): Network => ({
  ...network,
  async request(request): Promise<NetResponse> {
    let counted = 0;
    let hasEnded = false;
    const track = (wait: Wait): void => clock.track(request, hasEnded ? undefined : wait);
    const onBytes = (total: number): Promise<void> | undefined => {
      const pause = spend(total - counted);
      counted = total;
      if (pause) track("delve");
      return pause?.then(() => track("download"));
    };
    const onStage: NetRequest["onStage"] = (stage) => {
      track(WAIT_AT[stage]);
      request.onStage?.(stage);
    };
    try {
      return await network.request({ ...request, maxBytes: byteLimit, onBytes, onStage });
    } finally {
      hasEnded = true;
      clock.track(request);
    }
  },
});

/** Runs the work for one page, within its time and the budget for downloads. */
export async function visit<Value>(
  url: URL,
  { network, extract, signal: cancelled }: Visit,
  budget: ByteBudget,
  work: (visit: Visit) => Promise<Value>,
): Promise<Value> {
  cancelled.throwIfAborted();
  const clock = startPageClock(url.host, cancelled);
  const { signal } = clock;
  try {
    return await budget.run((spend) =>
      untilAborted(work({ network: metered(network, spend, clock), extract, signal }), signal),
    );
  } finally {
    clock.stop();
  }
}
