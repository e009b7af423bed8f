import type { Source, SourceReply } from "../backends/source.js";
import { Failure, toFailure } from "../contract/failure.js";
import { HeldBack } from "../throttle/held-back.js";
import { type Cutoff, TimeUp } from "./cutoff.js";

/** The share of the remaining time that an engine has to itself, before the next one is asked too. */
const HEAD_START = 0.5;
/** The share of the remaining time that a request may wait for its turn: less when another engine could be asked. */
const WAIT = 0.3;
const LAST_WAIT = 0.8;

export interface Findings extends SourceReply {
  /** The query was shared with another source's stand-in, whose site may have taken all the hits. */
  isCrowded?: boolean;
}

/** One way to get a source's hits: from the source itself, a stand-in or a fallback. */
export interface Attempt {
  engine: Source;
  /** Its index is small, so when it finds nothing the next engine is still worth asking. */
  isFallback?: boolean;
  /** It is asked for a later page, so finding nothing only means that its list has ended. */
  mayRunOut?: boolean;
  run(maxWaitMs: () => number): Promise<Findings>;
}

/** An engine that gave no hits: it failed or, with no failure, found nothing. */
interface Miss {
  engine: Source;
  failure?: Failure;
  isCrowded?: boolean;
}

export interface Answered {
  engine: Source;
  reply: SourceReply;
}

/** What came of asking a source. The first miss is always a failure, and without `answered` there is one. */
interface Outcome {
  misses: Miss[];
  answered?: Answered;
}

function describeError(engine: Source, error: unknown): Failure {
  if (!(error instanceof TimeUp)) return toFailure(error);
  return new Failure("timeout", `${engine.label} ${error.message}`, { nextStep: error.nextStep });
}

/**
 * Tries the attempts in order. One that hangs does not use up the others' time: the next starts beside it, and its
 * hits are used only if the earlier one does fail. A substitute that finds nothing does not count as an answer.
 */
export async function firstAnswer(attempts: Attempt[], cutoff: Cutoff, isFirst = true): Promise<Outcome> {
  const [attempt, ...later] = attempts;
  if (!attempt) return { misses: [] };
  const { engine } = attempt;
  const maxWaitMs = (): number => cutoff.remainingMs() * (later.length > 0 ? WAIT : LAST_WAIT);

  let next: Promise<Outcome> | undefined;
  const startNext = (): void => {
    if (!cutoff.signal.aborted) next ??= firstAnswer(later, cutoff, false);
  };
  const headStart = setTimeout(startNext, cutoff.remainingMs() * HEAD_START);
  const miss: Miss = { engine };
  try {
    const reply = await attempt.run(maxWaitMs);
    if (isFirst || attempt.mayRunOut || reply.hits.length > 0)
      return { misses: [], answered: { engine, reply } };
    if (!attempt.isFallback) return { misses: [{ engine, isCrowded: reply.isCrowded }] };
  } catch (error) {
    miss.failure = describeError(engine, error);
  } finally {
    clearTimeout(headStart);
  }
  startNext();
  const rest = await next;
  return { misses: [miss, ...(rest?.misses ?? [])], answered: rest?.answered };
}

/** With neither an answer nor a miss, the source was not asked, because it has no such page. */
export interface SourceOutcome extends Outcome {
  source: Source;
}

/** Why a source that was asked has no answer. */
export function failureOf({ source, misses, answered }: SourceOutcome): Failure | undefined {
  const [own, ...others] = misses.flatMap(({ failure }) => failure ?? []);
  if (answered || !own) return undefined;
  if (misses.some(({ isCrowded }) => isCrowded)) {
    const message = `${own.message} Its stand-in shared a web search with another site, and got no hit.`;
    return new Failure(own.code, message, {
      nextStep: `Name ${source.id} in \`sources\` to give it a search of its own.`,
    });
  }
  if (!source.missingSetup) return own;
  // A source that is not set up relies on its stand-in, so the fault to mend lies there.
  const wasSent = (failure: Failure): boolean =>
    !(failure instanceof HeldBack) && failure.code !== "not_configured";
  return others.find(wasSent) ?? others[0] ?? own;
}

/** A source that was not asked is neither a failure nor a sign that searching works. */
export function allFailed(outcomes: SourceOutcome[]): boolean {
  const hasAnswer = outcomes.some(({ answered }) => answered && !answered.reply.isSkipped);
  return !hasAnswer && outcomes.some((outcome) => failureOf(outcome));
}

/** Says in turn what became of each engine that gave no hits. A dead proxy fails them all in the same words. */
export function describeMisses(misses: Miss[]): string {
  const sentences = misses.map(({ engine, failure }) => failure?.message ?? `${engine.label} found nothing.`);
  return [...new Set(sentences)].join(" ");
}
