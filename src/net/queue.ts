import PQueue, { type QueueAddOptions } from "p-queue";

type Run = () => Promise<unknown>;

/**
 * The jobs that wait, by priority and then by arrival. Until it is empty, p-queue's own list keeps a hundred or more
 * jobs that have ended, and with each its page and its result.
 */
class WaitingJobs {
  private jobs: { run: Run; priority: number; id?: string }[] = [];

  get size(): number {
    return this.jobs.length;
  }

  enqueue(run: Run, { priority = 0, id }: QueueAddOptions = {}): void {
    const place = this.jobs.findLastIndex((job) => job.priority >= priority) + 1;
    this.jobs.splice(place, 0, { run, priority, id });
  }

  dequeue(): Run | undefined {
    return this.jobs.shift()?.run;
  }

  remove(id: string): void {
    this.jobs = this.jobs.filter((job) => job.id !== id);
  }

  filter({ priority }: QueueAddOptions): Run[] {
    return this.jobs.filter((job) => job.priority === priority).map(({ run }) => run);
  }

  setPriority(id: string, priority: number): void {
    const job = this.jobs.find((each) => each.id === id);
    this.remove(id);
    if (job) this.enqueue(job.run, { priority, id });
  }
}

export type Queue = PQueue<WaitingJobs>;

/** Runs so many jobs at once, and the others in their turn. */
export const createQueue = (concurrency: number): Queue =>
  new PQueue({ concurrency, queueClass: WaitingJobs });
