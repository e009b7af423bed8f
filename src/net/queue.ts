/** How a job waits for its turn. */
export interface Turn {
  /** Takes the job out of the line. Once it runs, the job keeps its place until it settles. */
  signal?: AbortSignal;
  /** Each key, such as a host, has a line and places of its own. */
  key?: string;
  /** Who is asking, on a shared server. */
  caller?: string;
  /** A higher one goes first. */
  priority?: number;
}

/** Who a job is for, and until when it is wanted. */
export type Asker = Pick<Turn, "caller"> & { signal: AbortSignal };

/** Runs so many jobs at once. Callers take turns, so one with many jobs holds up another for one job at most. */
export interface Queue {
  add<Value>(work: () => Promise<Value>, turn?: Turn): Promise<Value>;
  /** The jobs that wait, under any key. */
  readonly size: number;
  readonly running: number;
}

interface Job {
  caller: string | undefined;
  priority: number;
  /** A caller has one job in each round. */
  round: number;
  start(): void;
}

interface Line {
  /** In the order in which they start. */
  waiting: Job[];
  running: Job[];
  round: number;
}

/** No caller holds more than `placesPerCaller`, even while others are free. That is for jobs which may hang. */
export function createQueue(places: number, placesPerCaller: number = places): Queue {
  const lines = new Map<string, Line>();
  const count = (state: "waiting" | "running"): number =>
    [...lines.values()].reduce((sum, line) => sum + line[state].length, 0);

  function enter(line: Line, { caller, priority = 0 }: Turn, start: () => void): Job {
    const last = [...line.running, ...line.waiting].findLast((job) => job.caller === caller);
    const round = Math.max(line.round, (last?.round ?? -1) + 1);
    const isAhead = (job: Job): boolean => (job.priority - priority || round - job.round) >= 0;
    const job = { caller, priority, round, start };
    line.waiting.splice(line.waiting.findLastIndex(isAhead) + 1, 0, job);
    return job;
  }

  function advance(key: string, line: Line): void {
    const { waiting, running } = line;
    const mayStart = ({ caller }: Job): boolean =>
      caller === undefined || running.filter((job) => job.caller === caller).length < placesPerCaller;
    const next = running.length < places ? waiting.find(mayStart) : undefined;
    if (running.length + waiting.length === 0) lines.delete(key);
    if (!next) return;
    running.push(...waiting.splice(waiting.indexOf(next), 1));
    line.round = Math.max(line.round, next.round);
    next.start();
  }

  function add<Value>(work: () => Promise<Value>, turn: Turn = {}): Promise<Value> {
    const { signal, key = "" } = turn;
    return new Promise((resolve, reject) => {
      signal?.throwIfAborted();
      const line = lines.get(key) ?? { waiting: [], running: [], round: 0 };
      lines.set(key, line);
      const leave = (jobs: Job[]): void => {
        jobs.splice(jobs.indexOf(job), 1);
        advance(key, line);
      };
      const cancel = (): void => {
        leave(line.waiting);
        reject(signal?.reason);
      };
      const job = enter(line, turn, () => {
        signal?.removeEventListener("abort", cancel);
        new Promise<Value>((run) => run(work())).finally(() => leave(line.running)).then(resolve, reject);
      });
      signal?.addEventListener("abort", cancel);
      advance(key, line);
    });
  }

  return {
    add,
    get size(): number {
      return count("waiting");
    },
    get running(): number {
      return count("running");
    },
  };
}
