// Stands in for the extraction worker. A job's url says how to behave.
import { parentPort, threadId } from "node:worker_threads";

const hoard = [];

parentPort.on("message", ({ url }) => {
  if (url === "spin") for (;;);
  if (url === "fill the heap") for (;;) hoard.push(new Array(10_000).fill(0.5));
  if (url === "fill buffers") for (;;) if (hoard.length < 400) hoard.push(Buffer.alloc(2 ** 20, 1));
  if (url === "throw") throw new Error("A parser's message, which may quote the page");
  if (url === "exit") process.exit(1);
  if (url === "fail") parentPort.postMessage({ failure: { code: "blocked", message: "A wall.", nextStep: "Leave." } });
  else parentPort.postMessage({ outcome: { title: String(threadId), markdown: Object.keys(process.env).join() } });
});
