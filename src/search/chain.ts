import type { Source, SourceReply } from "../backends/source.js";
import { Failure, toFailure } from "../contract/failure.js";
import { hedge, type Try } from "../throttle/hedge.js";
import { NoTurn } from "../throttle/held-back.js";
import { type Cutoff, TimeUp } from "./cutoff.js";
import type { Answered, Miss, Outcome } from "./outcome.js";

/** The share of the remaining time that an engine has to itself, before the next one is asked too. */
const HEAD_START = 0.5;
/** With another engine behind it, a request waits out only a limit per second, and only if time allows. */
const WAIT_MS = 1300;
const WAIT_SHARE = 0.3;
/** With none, it may wait for this share of the remaining time. */
const LAST_WAIT_SHARE = 0.8;

/** One way to get a source's hits: from the source itself, a stand-in or a fallback. */
export interface Attempt {
  engine: Source;
  /** When it finds nothing, no other engine is worth asking. */
  isConclusive: boolean;
  /** When it has no turn free, the scarcer allowances of the engines behind it are not worth spending. */
  isMinor?: boolean;
  /** It is asked for a later page, so finding nothing only means that its list has ended. */
  mayRunOut?: boolean;
  run(signal: AbortSignal, maxWaitMs: () => number): Promise<SourceReply>;
}

function describeError(engine: Source, error: unknown): Failure {
  if (!(error instanceof TimeUp)) return toFailure(error);
  return new Failure("timeout", `${engine.label} ${error.message}`, { nextStep: error.nextStep });
}

/** Tries the attempts in order, hedging. A substitute that finds nothing does not count as an answer. */
export async function firstAnswer(attempts: Attempt[], cutoff: Cutoff): Promise<Outcome> {
  /** What became of each attempt that was started, by its place. */
  const misses: Miss[] = [];
  let isConcluded = false;

  const tryAt =
    (attempt: Attempt, place: number): Try<Answered> =>
    async (signal) => {
      const { engine } = attempt;
      const isLast = place === attempts.length - 1;
      const maxWaitMs = (): number =>
        isLast
          ? cutoff.remainingMs() * LAST_WAIT_SHARE
          : Math.min(WAIT_MS, cutoff.remainingMs() * WAIT_SHARE);
      // This stands if another engine answers while it is still silent.
      misses[place] = { engine, failure: new Failure("timeout", `${engine.label} was too slow.`) };
      try {
        const reply = await attempt.run(signal, maxWaitMs);
        if (place === 0 || attempt.mayRunOut || reply.hits.length > 0) return { engine, reply };
        misses[place] = { engine };
        isConcluded ||= attempt.isConclusive;
      } catch (error) {
        isConcluded ||= attempt.isMinor === true && error instanceof NoTurn;
        const wasOvertaken = signal.aborted && !cutoff.signal.aborted;
        if (!wasOvertaken) misses[place] = { engine, failure: describeError(engine, error) };
      }
      return undefined;
    };

  function* tries(): Generator<Try<Answered>> {
    for (const [place, attempt] of attempts.entries()) if (!isConcluded) yield tryAt(attempt, place);
  }

  const answered = await hedge(tries(), cutoff.signal, () => cutoff.remainingMs() * HEAD_START);
  const place = attempts.findIndex(({ engine }) => engine === answered?.engine);
  return { answered, misses: misses.slice(0, answered && place) };
}
