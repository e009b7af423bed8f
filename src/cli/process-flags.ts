import { setFlagsFromString } from "node:v8";

/** Left to grow, the young generation is most of the memory after some reads. */
const FIXED_YOUNG_HEAP = "--semi-space-growth-factor=1";
const RENEW_MS = 100;

const V8_FLAGS = [
  FIXED_YOUNG_HEAP,
  // Optimising WebAssembly, such as undici's parser, takes tens of megabytes and saves little time.
  "--no-wasm-tier-up",
  "--no-wasm-dynamic-tiering",
  // Left alone, V8 lets the heap reach up to four times its live size before it collects.
  "--heap-growing-percent=20",
];

/** These hold for the whole process, so only the command line may set them: the library and the plugin are guests. */
export function setProcessFlags(): void {
  for (const flag of V8_FLAGS) setFlagsFromString(flag);
  // Before Node 24, each new thread undoes this flag. That includes a worker's own threads, which no event announces.
  process.on("worker", (worker) => {
    const renew = (): void => setFlagsFromString(FIXED_YOUNG_HEAP);
    const timer = setInterval(renew, RENEW_MS).unref();
    worker.once("online", renew).once("exit", () => {
      clearInterval(timer);
      renew();
    });
  });
}
