import type { Source } from "../backends/source.js";
import type { CallOptions } from "../contract/call.js";
import { attemptsFor } from "./attempts.js";
import { type Attempt, firstAnswer } from "./chain.js";
import { startCutoff, TimeUp, withCutoffs } from "./cutoff.js";
import type { Engines } from "./engines.js";
import { failureOf, type SourceOutcome } from "./outcome.js";
import type { Plan } from "./plan.js";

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

  /** A general source's hits start the grace. The others give up a turn that would come after it. */
  function withGrace(source: Source, attempt: Attempt): Attempt {
    const run: Attempt["run"] = async (signal, maxWaitMs) => {
      if (!source.general) return attempt.run(signal, () => Math.min(maxWaitMs(), GRACE_MS));
      const reply = await attempt.run(signal, maxWaitMs);
      if (reply.hits.length > 0) grace ??= setTimeout(cutStragglers, GRACE_MS);
      return reply;
    };
    return { ...attempt, run };
  }

  async function ask({ source, cutoff }: (typeof runs)[number]): Promise<SourceOutcome> {
    const planned = attemptsFor(source, plan, engines);
    const attempts = endsEarly ? planned.map((attempt) => withGrace(source, attempt)) : planned;
    const outcome = { source, ...(await firstAnswer(attempts, cutoff)) };
    cutoff.end();
    done += 1;
    if (!signal?.aborted) onProgress?.({ done, total: runs.length, message: describeProgress(outcome) });
    return outcome;
  }

  return withCutoffs(cutoffs, signal, () => Promise.all(runs.map(ask))).finally(() => clearTimeout(grace));
}
