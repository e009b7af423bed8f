import type { Gateway } from "../backends/gateway.js";
import type { Source } from "../backends/source.js";
import type { Config } from "../config/config.js";
import type { Call } from "../contract/call.js";
import type { Failure } from "../contract/failure.js";
import { NEXT_STEPS } from "../contract/generated/spec.js";
import type { DoctorReport, FailureCode, SourceId } from "../contract/generated/types.js";
import { counted, oneLine } from "../text/clean.js";
import { createEngines } from "./engines.js";
import { fanOut } from "./fan-out.js";
import { substitutionNote } from "./notes.js";
import { failureOf, type SourceOutcome } from "./outcome.js";

type Check = DoctorReport["checks"][number];

/** Something that every source knows of, from the encyclopedia to the papers. */
const PROBE_QUERY = "Linux";

/** A code's usual next step is for the model. These are for the person who can change the settings. */
const FIXES: Partial<Record<FailureCode, string>> = {
  blocked: "It refuses this address. Wait an hour, or set SEARCH_PROXY_URL to leave by another.",
  rate_limited: "Wait a few minutes. If it lasts, others are probably using the same address.",
  timeout: "Check the network and the route, or raise SEARCH_TIMEOUT_MS.",
  unreachable: "Check the network, and the proxy or relay if the route has one.",
  http_error: "Try again later. If it lasts, update Delve, as the backend may have changed.",
  unparseable:
    "Update Delve, as the backend may have changed. A proxy's or a network's login page can also cause this.",
};
const REDDIT_FIX =
  "Reddit refuses searches without credentials. Set REDDIT_CLIENT_ID and REDDIT_CLIENT_SECRET if you have them.";

function fixFor({ id }: Source, { code, nextStep }: Failure, config: Config): string {
  if (nextStep !== NEXT_STEPS[code]) return nextStep;
  if (id === "reddit" && code === "blocked" && !config.reddit) return REDDIT_FIX;
  return FIXES[code] ?? nextStep;
}

function skipped({ id, missingSetup, paid, standIn }: Source): Check | undefined {
  if (missingSetup && !standIn) {
    return { source: id, state: "skipped", detail: missingSetup.message, fix: missingSetup.nextStep };
  }
  if (!paid) return undefined;
  return {
    source: id,
    state: "skipped",
    detail: "It is set up, but a probe costs money.",
    fix: "Name it to have it probed.",
  };
}

function judge(outcome: SourceOutcome, config: Config): Omit<Check, "source" | "latency_ms"> {
  const { source, answered, misses } = outcome;
  const failure = failureOf(outcome) ?? misses[0]?.failure;
  if (failure) {
    const sentences = [(answered ? source.missingSetup : failure)?.message, substitutionNote(outcome)];
    return {
      state: answered ? "degraded" : "failed",
      code: failure.code,
      detail: oneLine(sentences.join(" ")),
      fix: fixFor(source, failure, config),
    };
  }
  const { hits = [], notes = [], hint } = answered?.reply ?? {};
  if (hits.length > 0) {
    return { state: "ok", detail: oneLine([`${counted(hits.length, "hit")}.`, hint, ...notes].join(" ")) };
  }
  return {
    state: "empty",
    detail: `${source.label} answered, but found nothing for "${PROBE_QUERY}".`,
    fix: "Try a search of your own. If that finds nothing too, the backend may have changed.",
  };
}

/** Probes each source as a search that named it alone would. Pacing and rests hold, and the cache is left out. */
export async function diagnose(
  gateway: Gateway,
  sources: Record<SourceId, Source>,
  named: SourceId[] | undefined,
  { signal, caller, onProgress }: Call,
): Promise<Check[]> {
  const engines = createEngines(gateway, sources, 0);
  const { config } = gateway;
  const chosen = named?.length ? [...new Set(named)].map((id) => sources[id]) : Object.values(sources);
  let done = 0;

  async function probe(source: Source): Promise<Check> {
    const startedAt = Date.now();
    const plan = { text: PROBE_QUERY, page: 1, sources: [source], isDefault: false, caller };
    // A signal of its own, since Node warns of a leak at the eleventh listener on one.
    const call = { signal: signal && AbortSignal.any([signal]) };
    const [outcome = { source, misses: [] }] = await fanOut(engines, plan, config.timeoutMs, call);
    const check = judge(outcome, config);
    // A source that the route cannot carry, such as a POST through a relay, is not broken.
    const isOffRoute = check.state === "failed" && check.code === "not_configured" && !source.missingSetup;
    if (isOffRoute && !named?.length) return { source: source.id, ...check, state: "skipped" };
    return { source: source.id, ...check, latency_ms: Date.now() - startedAt };
  }

  return Promise.all(
    chosen.map(async (source) => {
      const check = (named?.length ? undefined : skipped(source)) ?? (await probe(source));
      done += 1;
      onProgress?.({ done, total: chosen.length, message: `${source.label}: ${check.state}` });
      return check;
    }),
  );
}
