import type { Source, SourceQuery, SourceReply } from "../backends/source.js";
import type { Failure } from "../contract/failure.js";
import { HeldBack } from "../throttle/held-back.js";
import type { Terms } from "./ask-source.js";
import type { Plan } from "./plan.js";

/** One way to get a source's hits: from the source itself, a stand-in or a fallback. */
export interface Attempt {
  engine: Source;
  /** When it finds nothing, no other engine is worth asking. */
  isConclusive?: boolean;
  /** When it has no turn free, the scarcer allowances of the engines behind it are not worth spending. */
  isMinor?: boolean;
  /** Gets one of the backend's own pages. */
  run(position: Pick<SourceQuery, "page" | "cursor">, terms: Terms): Promise<SourceReply>;
}

/** An engine that gave no hits: it failed or, with no failure, found nothing. */
export interface Miss {
  engine: Source;
  failure?: Failure;
}

export interface Answered extends Pick<Attempt, "engine" | "run"> {
  reply: SourceReply;
}

/** What came of asking a source. The first miss is always a failure. */
export interface Outcome {
  misses: Miss[];
  answered?: Answered;
}

export interface SourceOutcome extends Outcome {
  source: Source;
}

/** Why a source has no answer. */
export function failureOf({ source, misses, answered }: SourceOutcome): Failure | undefined {
  const [own, ...others] = misses.flatMap(({ failure }) => failure ?? []);
  if (answered || !own) return undefined;
  if (!source.missingSetup || foundNothing({ misses })) return own;
  // A source that is not set up relies on its stand-in, so the fault to mend lies there.
  const wasSent = (failure: Failure): boolean =>
    !(failure instanceof HeldBack) && failure.code !== "not_configured";
  return others.find(wasSent) ?? others[0] ?? own;
}

/** An engine that was asked in the source's place answered, with no hits. */
export const foundNothing = ({ misses, answered }: Outcome): boolean =>
  !answered && misses.some(({ failure }) => !failure);

/**
 * The failure that earns an error entry. While it has another source to rely on, a default search only notes one that
 * is not set up, and Reddit or X when they turn programs away, as they mostly do, or when their stand-in was empty.
 */
export function errorOf(outcome: SourceOutcome, { isDefault, sources }: Plan): Failure | undefined {
  const { missingSetup, standIn } = outcome.source;
  const failure = failureOf(outcome);
  const isExpected = missingSetup || (standIn && (failure?.code === "blocked" || foundNothing(outcome)));
  const hasOther = sources.some((other) => !other.missingSetup && (missingSetup || !other.standIn));
  return isDefault && isExpected && hasOther ? undefined : failure;
}

/** A source that was not asked is neither a failure nor a sign that searching works. */
export function allFailed(outcomes: SourceOutcome[], plan: Plan): boolean {
  const hasAnswer = outcomes.some(({ answered }) => answered && !answered.reply.skipped);
  return !hasAnswer && outcomes.some((outcome) => errorOf(outcome, plan));
}

/** Says in turn what became of each engine that gave no hits. Those that failed for one cause are named once. */
export function describeMisses(misses: Miss[]): string {
  return misses
    .filter(
      ({ failure }, place) =>
        !failure || misses.findIndex((other) => isSameCause(other.failure, failure)) === place,
    )
    .map(({ engine, failure }) => failure?.message ?? `${engine.label} found nothing.`)
    .join(" ");
}

/** A fault of this machine's network or route reads the same for every backend, apart from the host that it names. */
export function isSameCause(one: Failure | undefined, other: Failure | undefined): boolean {
  if (!one || !other || one.code !== other.code || one.nextStep !== other.nextStep) return false;
  return one.message === other.message || one.code === "unreachable" || one.code === "not_configured";
}
