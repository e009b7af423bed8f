import type { Gateway } from "../backends/gateway.js";
import type { Source } from "../backends/source.js";
import type { Config } from "../config/config.js";
import type { Call } from "../contract/call.js";
import type { Failure } from "../contract/failure.js";
import type { DoctorReport, FailureCode, SourceId } from "../contract/generated/types.js";
import { counted, oneLine } from "../text/clean.js";
import { type AskSource, createAskSource } from "./ask-source.js";
import { fanOut } from "./fan-out.js";
import { substitutionNote } from "./notes.js";
import { errorOf, failureOf, type SourceOutcome } from "./outcome.js";
import { type Plan, planOf } from "./plan.js";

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
const DUCKDUCKGO_FIX =
  "Wait, set SEARXNG_SERVER_URL to your own SearXNG, or list engines in SEARCH_FALLBACKS. Keenable, Exa, Parallel and Tavily keep queries.";

function fixFor({ id }: Source, { code, advice, nextStep }: Failure, config: Config): string {
  if (id === "duckduckgo" && (code === "blocked" || code === "rate_limited")) return DUCKDUCKGO_FIX;
  if (advice) return advice;
  if (id === "reddit" && code === "blocked" && !config.reddit) return REDDIT_FIX;
  return FIXES[code] ?? nextStep;
}

/** Why a source is not probed unless it is named. Mwmbl, which no one chose, hears a probe only as a search's fallback. */
function skipped(source: Source, { sources, standIns }: Plan): Pick<Check, "detail" | "fix"> | undefined {
  const { missingSetup, paid, standIn } = source;
  const isChosen = sources.includes(source) || standIns.includes(source);
  if (missingSetup && !(isChosen && standIn && standIns.length > 0))
    return { detail: missingSetup.message, fix: missingSetup.nextStep };
  if (isChosen && !paid) return undefined;
  const detail = isChosen
    ? "It is set up, but a probe costs money."
    : "A default search does not start with it.";
  return { detail, fix: "Name it to have it probed." };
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

/** Probes each source alone, with the substitutes that a search would have. Pacing and rests hold, and the cache is left out. */
export async function diagnose(
  gateway: Gateway,
  sources: Record<SourceId, Source>,
  named: SourceId[] | undefined,
  { signal, caller, onProgress }: Call,
): Promise<Check[]> {
  const { config } = gateway;
  const askAfresh = createAskSource(gateway, 0);
  // Any hit shows that a backend works, so none is dropped as unrelated.
  const ask: AskSource = async (...request) => ({ ...(await askAfresh(...request)), keywords: undefined });
  const plan = planOf({ query: PROBE_QUERY, sources: named }, sources, config, caller);
  const listed = plan.isDefault ? Object.values(sources) : plan.sources;
  let done = 0;

  async function probe(source: Source): Promise<Check> {
    const reason = plan.isDefault && skipped(source, plan);
    if (reason) return { source: source.id, state: "skipped", ...reason };
    const startedAt = Date.now();
    // A fallback is probed for itself, and has no other behind it.
    const fallbacks = plan.fallbacks.includes(source) ? [] : plan.fallbacks;
    // A signal of its own, since Node warns of a leak at the eleventh listener on one.
    const call = { signal: signal && AbortSignal.any([signal]) };
    const [outcome = { source, misses: [] }] = await fanOut(
      ask,
      { ...plan, sources: [source], fallbacks },
      call,
    );
    const check = judge(outcome, config);
    // What a default search only notes is not broken. Nor is what the route cannot carry, such as a POST by relay.
    const isExpected =
      check.state === "failed" && (!errorOf(outcome, plan) || check.code === "not_configured");
    if (plan.isDefault && isExpected) return { source: source.id, ...check, state: "skipped" };
    return { source: source.id, ...check, latency_ms: Date.now() - startedAt };
  }

  return Promise.all(
    listed.map(async (source) => {
      const check = await probe(source);
      done += 1;
      onProgress?.({ done, total: listed.length, message: `${source.label}: ${check.state}` });
      return check;
    }),
  );
}
