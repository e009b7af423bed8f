import { parentPort } from "node:worker_threads";
import { toFailure } from "../contract/failure.js";
import { type Job, runJob } from "../extract/job.js";
import type { WorkerReply } from "./worker-pool.js";

parentPort?.on("message", async (job: Job) => {
  const reply: WorkerReply = await runJob(job).then(
    (extraction) => ({ extraction }),
    (error: unknown) => ({ failure: toFailure(error).toReport() }),
  );
  parentPort?.postMessage(reply);
});
