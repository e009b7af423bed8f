import { constants, getPriority, setPriority } from "node:os";
import { parentPort } from "node:worker_threads";
import { toFailure } from "../../contract/failure.js";
import { type Job, runJob } from "./job.js";
import type { WorkerReply } from "./pool.js";

const NICENESS = 5;

// The thread that answers calls comes first. Only Linux sets a priority for one thread, not the whole process.
if (process.platform === "linux") {
  try {
    setPriority(Math.min(getPriority() + NICENESS, constants.priority.PRIORITY_LOW));
  } catch {
    // A sandbox may forbid it. Pages are then read all the same.
  }
}

parentPort?.on("message", async (job: Job) => {
  const reply: WorkerReply = await runJob(job).then(
    (extraction) => ({ extraction }),
    (error: unknown) => ({ failure: toFailure(error).toReport() }),
  );
  parentPort?.postMessage(reply);
});
