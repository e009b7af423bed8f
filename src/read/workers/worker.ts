import { constants, getPriority, setPriority } from "node:os";
import { parentPort } from "node:worker_threads";
import { isSpent } from "../../extract/wasm.js";
import { runTask, type Task } from "./job.js";
import { failureReply, type WorkerReply } from "./reply.js";

const NICENESS = 5;

// The thread that answers calls comes first. Only Linux sets a priority for one thread, not the whole process.
if (process.platform === "linux") {
  try {
    setPriority(Math.min(getPriority() + NICENESS, constants.priority.PRIORITY_LOW));
  } catch {
    // A sandbox may forbid it. Pages are then read all the same.
  }
}

parentPort?.on("message", async (task: Task) => {
  const result = await runTask(task).then((outcome) => ({ outcome }), failureReply);
  parentPort?.postMessage({ ...result, isSpent: isSpent() } satisfies WorkerReply);
});
