// Times /healthz from a thread of its own, so that the load generator's pauses are not counted as the server's.
import { Agent, get } from "node:http";
import { setTimeout as pause } from "node:timers/promises";
import { parentPort, workerData as url } from "node:worker_threads";

const PAUSE_MS = 20;
const agent = new Agent({ keepAlive: true });

while (true) {
  const started = performance.now();
  const status = await new Promise((resolve, reject) => {
    get(url, { agent }, (response) => resolve(response.resume().statusCode)).on("error", reject);
  });
  if (status !== 200) throw new Error(`/healthz answered ${status}`);
  parentPort.postMessage(performance.now() - started);
  await pause(PAUSE_MS);
}
