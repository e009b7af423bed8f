import type { Source } from "../backends/source.js";
import type { CallOptions } from "../contract/call.js";
import { createPlanner, type Plan } from "./attempts.js";
import { type Attempt, failureOf, firstAnswer, type SourceOutcome } from "./chain.js";
import { startCutoff, TimeUp, withCutoffs } from "./cutoff.js";
import type { Engines } from "./engines.js";

/** How long a default search waits for the other sources, once a general one has given hits. */
const GRACE_MS = 2000;

function describeProgress(outcome: SourceOutcome): string {
  const state = outcome.answered ? "answered" : (failureOf(outcome)?.code ?? "skipped");
  return `${outcome.source.label}: ${state}`;
}

/** Asks all the plan's sources at once, and gives their outcomes in the plan's order. */
export function fanOut(
  engines: Engines,
  plan: Plan,
  timeoutMs: number,
  { signal, onProgress }: CallOptions,
): Promise<SourceOutcome[]> {
  const attemptsFor = createPlanner(engines, plan);
  const runs = plan.sources.map((source) => ({
    source,
    cutoff: startCutoff(plan.isDefault ? timeoutMs : Math.max(timeoutMs, source.timeoutMs ?? 0)),
  }));
  const cutoffs = runs.map(({ cutoff }) => cutoff);
  const endsEarly = plan.isDefault && plan.sources.some(({ general }) => general);
  let grace: NodeJS.Timeout | undefined;
  let done = 0;

  function cutStragglers(): void {
    const reason = new TimeUp(
      `had not answered ${GRACE_MS / 1000} s after the first web results, and was cancelled.`,
      "Name it in `sources` to give it its full time.",
    );
    for (const cutoff of cutoffs) cutoff.end(reason);
  }

  /**
   * A general source's hits start the grace. A specialist backend gives up a turn that would come after it. So does a
   * stand-in on a fallback, which leaves the later turns to searches that have no web results yet.
   */
  function withGrace(source: Source, attempt: Attempt): Attempt {
    const run: Attempt["run"] = async (maxWaitMs) => {
      const isMinor = !attempt.engine.general || (!source.general && attempt.isFallback);
      if (isMinor) return attempt.run(() => Math.min(maxWaitMs(), GRACE_MS));
      const reply = await attempt.run(maxWaitMs);
      if (source.general && reply.hits.length > 0) grace ??= setTimeout(cutStragglers, GRACE_MS);
      return reply;
    };
    return { ...attempt, run };
  }

  async function ask({ source, cutoff }: (typeof runs)[number]): Promise<SourceOutcome> {
    const planned = attemptsFor(source, cutoff.signal);
    const attempts = endsEarly ? planned.map((attempt) => withGrace(source, attempt)) : planned;
    const outcome = { source, ...(await firstAnswer(attempts, cutoff)) };
    // A fallback may still be running beside an engine that answered late.
    cutoff.end();
    done += 1;
    if (!signal?.aborted) onProgress?.({ done, total: runs.length, message: describeProgress(outcome) });
    return outcome;
  }

  return withCutoffs(cutoffs, signal, () => Promise.all(runs.map(ask))).finally(() => clearTimeout(grace));
}
