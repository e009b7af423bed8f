import { type BackendContext, within } from "../backends/context.js";
import type { Gateway } from "../backends/gateway.js";
import type { Source, SourceQuery, SourceReply } from "../backends/source.js";
import { reported } from "../config/log.js";
import type { Call } from "../contract/call.js";
import { createSharedWork } from "../throttle/shared-work.js";

const CACHE_BYTES = 8 * 1024 * 1024;

/** The terms on which one query may use a backend. */
export type Terms = Pick<BackendContext, "signal" | "maxWaitMs" | "isMinor"> & Pick<Call, "caller">;

/** Rejects with a Failure, or with the signal's reason. */
export type AskSource = (source: Source, query: SourceQuery, terms: Terms) => Promise<SourceReply>;

/** Answers from the cache, from the same query in flight, or else from the backend, within its limits. */
export function createAskSource({ network, throttle, log }: Gateway, cacheSeconds: number): AskSource {
  const shared = createSharedWork<SourceReply>({
    ttlMs: cacheSeconds * 1000,
    maxBytes: CACHE_BYTES,
    // A JavaScript string takes up to two bytes a character.
    sizeOf: (reply) => JSON.stringify(reply).length * 2,
  });

  async function askBackend(source: Source, query: SourceQuery, terms: Terms): Promise<SourceReply> {
    const startedAt = Date.now();
    const context = { ...terms, network, throttle, now: () => Date.now() };
    try {
      const search = (context: BackendContext): Promise<SourceReply> => source.search(query, context);
      const reply = await (source.limits ? within(source.limits, context, search) : search(context));
      log("debug", "source_answered", {
        source: source.id,
        ms: Date.now() - startedAt,
        hits: reply.hits.length,
      });
      return reply;
    } catch (error) {
      terms.signal.throwIfAborted();
      const failure = reported(error, log);
      log("debug", "source_failed", { source: source.id, ms: Date.now() - startedAt, code: failure.code });
      throw failure;
    }
  }

  return (source, query, terms) =>
    shared(JSON.stringify([terms.caller, source.id, query]), terms.signal, (signal) =>
      askBackend(source, query, { ...terms, signal }),
    );
}
