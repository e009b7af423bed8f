import { Failure } from "../contract/failure.js";
import type { Deadline } from "../net/deadline.js";
import { hedge, type Try } from "../throttle/hedge.js";
import { NoTurn } from "../throttle/held-back.js";
import type { Answered, Attempt, Miss, Outcome } from "./outcome.js";
import { describeError, longestWaitMs } from "./time-up.js";

/** The share of the remaining time that an engine has to itself, before the next one is asked too. */
const HEAD_START = 0.5;
/** With another engine behind it, a request waits out only a limit per second, and only if time allows. */
const WAIT_MS = 1300;
const WAIT_SHARE = 0.3;

/** Tries the attempts in order, hedging. A substitute that finds nothing does not count as an answer. */
export async function firstAnswer(
  attempts: Attempt[],
  deadline: Deadline,
  patienceMs = Infinity,
): Promise<Outcome> {
  /** What became of each attempt that was started, by its place. */
  const misses: Miss[] = [];
  let isConcluded = false;

  const tryAt =
    (attempt: Attempt, place: number): Try<Answered> =>
    async (signal) => {
      const { engine, run } = attempt;
      const isLast = place === attempts.length - 1;
      const maxWaitMs = (): number =>
        Math.min(
          patienceMs,
          isLast ? longestWaitMs(deadline) : Math.min(WAIT_MS, deadline.remainingMs() * WAIT_SHARE),
        );
      // This stands if another engine answers while it is still silent.
      misses[place] = { engine, failure: new Failure("timeout", `${engine.label} was too slow.`) };
      try {
        const reply = await run({ page: 1 }, { signal, maxWaitMs });
        if (place === 0 || reply.hits.length > 0) return { engine, reply, run };
        misses[place] = { engine };
        isConcluded ||= attempt.isConclusive === true;
      } catch (error) {
        isConcluded ||= attempt.isMinor === true && error instanceof NoTurn;
        const wasOvertaken = signal.aborted && !deadline.signal.aborted;
        if (!wasOvertaken) misses[place] = { engine, failure: describeError(engine.label, error) };
      }
      return undefined;
    };

  function* tries(): Generator<Try<Answered>> {
    for (const [place, attempt] of attempts.entries()) if (!isConcluded) yield tryAt(attempt, place);
  }

  const answered = await hedge(tries(), deadline.signal, () => deadline.remainingMs() * HEAD_START);
  const place = attempts.findIndex(({ engine }) => engine === answered?.engine);
  return { answered, misses: misses.slice(0, answered && place) };
}
