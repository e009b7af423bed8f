import type { CallOptions } from "../contract/call.js";
import type { AskSource } from "./ask-source.js";
import { attemptsFor } from "./attempts.js";
import { firstAnswer } from "./chain.js";
import { startCutoff, TimeUp, withCutoffs } from "./cutoff.js";
import { failureOf, type SourceOutcome } from "./outcome.js";
import type { Plan } from "./plan.js";

/** How long a default search waits for the other sources, once an engine has given hits. */
const GRACE_MS = 2000;

/** Asks all the plan's sources at once for their first hits, and gives their outcomes in the plan's order. */
export function fanOut(
  ask: AskSource,
  plan: Plan,
  { signal, onProgress }: CallOptions,
): Promise<SourceOutcome[]> {
  const runs = plan.sources.map((source) => ({
    source,
    cutoff: startCutoff(Math.max(plan.timeoutMs, plan.isDefault ? 0 : (source.timeoutMs ?? 0))),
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

  async function run({ source, cutoff }: (typeof runs)[number]): Promise<SourceOutcome> {
    // A turn that comes after the grace is of no use.
    const patienceMs = endsEarly && !source.general ? GRACE_MS : undefined;
    const outcome = { source, ...(await firstAnswer(attemptsFor(source, plan, ask), cutoff, patienceMs)) };
    cutoff.end();
    if (endsEarly && source.general && outcome.answered?.reply.hits.length)
      grace ??= setTimeout(cutStragglers, GRACE_MS);
    done += 1;
    const message = `${source.label}: ${failureOf(outcome)?.code ?? "answered"}`;
    if (!signal?.aborted) onProgress?.({ done, total: runs.length, message });
    return outcome;
  }

  return withCutoffs(cutoffs, signal, () => Promise.all(runs.map(run))).finally(() => clearTimeout(grace));
}
