import { Failure } from "../../contract/failure.js";
import type { NetRequest, NetResponse, Network } from "../../net/network.js";

/** Half of a page's time. */
const ANSWER_LIMIT_MS = 10_000;

/** Gives up on a silent server in time to read the page in another way. Queues and downloads do not count. */
export const impatient = (network: Network): Network => ({
  ...network,
  async request(request): Promise<NetResponse> {
    const silence = new AbortController();
    let timer: NodeJS.Timeout | undefined;
    const giveUp = (): void =>
      silence.abort(
        new Failure(
          "timeout",
          `${new URL(request.url).host} did not answer within ${ANSWER_LIMIT_MS / 1000} s.`,
        ),
      );
    const onStage: NetRequest["onStage"] = (stage) => {
      clearTimeout(timer);
      if (stage === "started") timer = setTimeout(giveUp, ANSWER_LIMIT_MS);
      request.onStage?.(stage);
    };
    try {
      return await network.request({
        ...request,
        onStage,
        signal: AbortSignal.any([request.signal, silence.signal]),
      });
    } finally {
      clearTimeout(timer);
    }
  },
});
