import type { Source } from "../backends/source.js";
import type { CallOptions } from "../contract/call.js";
import { type Deadline, startDeadline, withSoftDeadline } from "../net/deadline.js";
import type { AskSource } from "./ask-source.js";
import { attemptsFor } from "./attempts.js";
import { firstAnswer } from "./chain.js";
import { failureOf, type SourceOutcome } from "./outcome.js";
import type { Plan } from "./plan.js";
import { TimeUp, timeUpAfter } from "./time-up.js";

/** How long a default search waits for the other sources, once an engine has given hits. */
const GRACE_MS = 2000;

const straggled = (): TimeUp =>
  new TimeUp(
    `had not answered ${GRACE_MS / 1000} s after the first web results, and was cancelled.`,
    "Name it in `sources` to give it its full time.",
  );

/** Asks all the plan's sources at once for their first hits, and gives their outcomes in the plan's order. */
export function fanOut(
  ask: AskSource,
  plan: Plan,
  { signal, onProgress }: CallOptions,
): Promise<SourceOutcome[]> {
  const endsEarly = plan.isDefault && plan.sources.some(({ general }) => general);
  let done = 0;

  async function run(source: Source, grace: Deadline): Promise<SourceOutcome> {
    const limitMs = Math.max(plan.timeoutMs, plan.isDefault ? 0 : (source.timeoutMs ?? 0));
    const deadline = startDeadline(timeUpAfter(limitMs), limitMs, grace.signal);
    // A turn that comes after the grace is of no use.
    const patienceMs = endsEarly && !source.general ? GRACE_MS : undefined;
    const outcome = { source, ...(await firstAnswer(attemptsFor(source, plan, ask), deadline, patienceMs)) };
    deadline.end();
    if (endsEarly && source.general && outcome.answered?.reply.hits.length) grace.resume();
    done += 1;
    const message = `${source.label}: ${failureOf(outcome)?.code ?? "answered"}`;
    if (!signal?.aborted) onProgress?.({ done, total: plan.sources.length, message });
    return outcome;
  }

  return withSoftDeadline(straggled, GRACE_MS, signal, (grace) => {
    grace.pause();
    return Promise.all(plan.sources.map((source) => run(source, grace)));
  });
}
