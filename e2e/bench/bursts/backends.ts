import { getResponse } from "msw";
import { backendHandlers, backends } from "../../../fixtures/handlers.js";
import { Failure } from "../../../src/contract/failure.js";
import type { SourceId } from "../../../src/contract/generated/types.js";
import { productAgent } from "../../../src/net/headers.js";
import type { Network } from "../../../src/net/network.js";

const [SECOND, MINUTE, HOUR, DAY] = [1000, 60_000, 3_600_000, 86_400_000];

/**
 * What each backend allows an address with no key and no contact, as published or reported. It is written apart from
 * Delve's own limits, which it is there to check. Tavily's is unpublished: this one is assumed, and Delve is not told.
 */
const QUOTAS: Partial<Record<SourceId, [requests: number, perMs: number][]>> = {
  duckduckgo: [[10, 10 * MINUTE]],
  keenable: [
    [10, SECOND],
    [1000, HOUR],
  ],
  exa: [
    [2, SECOND],
    [50, DAY],
  ],
  parallel: [[10, 4 * MINUTE]],
  tavily: [[30, DAY]],
  wikipedia: [[10, MINUTE]],
  arxiv: [[1, 3 * SECOND]],
  hackernews: [[10_000, HOUR]],
};

export interface Tally {
  sent: number;
  /** Refused for being past a quota. */
  overQuota: number;
  /** Met a wall or an outage. */
  shut: number;
}

/** The fixtures' backends, with no sockets, so that a fake clock can run them. `walled` refuse all, and `down` give 503. */
export function simulatedBackends(
  walled: SourceId[],
  down: SourceId[],
): { network: Network; tallies: Record<string, Tally> } {
  const tallies: Record<string, Tally> = {};
  const accepted: Record<string, number[]> = {};
  let count = 0;

  async function answer(request: Request): Promise<Response> {
    const host = new URL(request.url).host.replace(/^\w+\.wikipedia/, "");
    const id = (Object.keys(backends) as SourceId[]).find((id) =>
      backends[id].urls.some((url) => url.includes(host)),
    );
    if (!id) throw new Failure("unreachable", `${host} is not simulated.`);
    tallies[id] ??= { sent: 0, overQuota: 0, shut: 0 };
    accepted[id] ??= [];
    const [tally, times] = [tallies[id], accepted[id]];
    const isOver = QUOTAS[id]?.some(
      ([most, perMs]) => times.filter((at) => at > Date.now() - perMs).length >= most,
    );
    tally.sent += 1;
    if (isOver) tally.overQuota += 1;
    else times.push(Date.now());
    if (walled.includes(id) || down.includes(id)) tally.shut += 1;
    if (down.includes(id)) return new Response("", { status: 503 });
    return (await getResponse(
      isOver || walled.includes(id) ? backends[id].refusal : backendHandlers,
      request,
    )) as Response;
  }

  const pause = (ms: number): Promise<void> => new Promise((resolve) => setTimeout(resolve, ms));
  const network: Network = {
    route: "simulated",
    isRelayed: () => false,
    isPrivate: () => false,
    close: async () => {},
    async request({ url, method, headers, body, signal }) {
      // Requests take 20 to 200 ms to arrive, so that they bunch up as real ones do, and answers 400 ms more.
      await pause(20 + ((count++ * 97) % 180));
      const response = await answer(
        new Request(url, { method, body, headers: { "user-agent": productAgent(), ...headers } }),
      );
      const bytes = new Uint8Array(await response.arrayBuffer());
      await pause(400);
      signal.throwIfAborted();
      return {
        status: response.status,
        url,
        headers: Object.fromEntries(response.headers),
        mediaType: "",
        body: bytes,
      };
    },
  };
  return { network, tallies };
}
