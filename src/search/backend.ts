import type { Source, SourceQuery, SourceReply } from "../backends/source.js";
import type { Log } from "../config/log.js";
import { toFailure } from "../contract/failure.js";
import type { NetRequest, NetResponse, Network } from "../net/network.js";
import { createPacer } from "../throttle/pacer.js";
import { createRest } from "../throttle/rest.js";

/** A request that has to connect first arrives late, so the backend sees the next one follow sooner than it did. */
const PACING_MARGIN_MS = 250;

/** The terms on which one query may use a backend. */
export interface Terms {
  signal: AbortSignal;
  caller?: string;
  /** How long a request made now may wait for its turn. */
  maxWaitMs: () => number;
  /** Called before each request. It throws to forbid it. */
  permit?: () => void;
}

/** A source with its pacing and its rest, which all callers share because they share an address. */
export interface Backend {
  source: Source;
  /** Rejects with a Failure, or with the signal's reason. */
  search(query: SourceQuery, terms: Terms): Promise<SourceReply>;
  /** Whether its last query was answered, and needed no second request. */
  answersFirstTime(): boolean;
}

export function createBackend(source: Source, network: Network, log: Log): Backend {
  const pacer = createPacer(source.label, {
    ...source.pacing,
    perMs: source.pacing.perMs + PACING_MARGIN_MS,
  });
  const rest = createRest(source.label);
  let answeredFirstTime = false;

  async function search(query: SourceQuery, terms: Terms): Promise<SourceReply> {
    const startedAt = Date.now();
    let requests = 0;
    const request = async (outgoing: NetRequest): Promise<NetResponse> => {
      const refusal = rest.refusal();
      if (refusal) throw refusal;
      terms.permit?.();
      const send = (): Promise<NetResponse> => {
        requests += 1;
        return network.request(outgoing);
      };
      return pacer.run(send, terms.maxWaitMs(), outgoing.signal);
    };
    const fields = (): Record<string, string | number> => ({
      source: source.id,
      requests,
      ms: Date.now() - startedAt,
    });

    try {
      const reply = await source.search(query, {
        network: { request, isRelayed: (outgoing) => network.isRelayed(outgoing) },
        signal: terms.signal,
        caller: terms.caller,
        now: () => Date.now(),
      });
      answeredFirstTime = requests <= 1;
      rest.afterAnswer(reply.restMs);
      log("debug", "source_answered", { ...fields(), hits: reply.hits.length });
      return reply;
    } catch (error) {
      const failure = toFailure(error);
      // A wall that was met just before a cancellation still counts.
      const restMs = rest.afterFailure(failure);
      if (restMs > 0) log("info", "source_rested", { source: source.id, code: failure.code, restMs });
      terms.signal.throwIfAborted();
      if (requests > 0) answeredFirstTime = false;
      log("debug", "source_failed", { ...fields(), code: failure.code });
      throw failure;
    } finally {
      const refusal = rest.refusal();
      if (refusal) pacer.turnAway(refusal);
    }
  }

  return { source, search, answersFirstTime: () => answeredFirstTime };
}
