import { setFlagsFromString } from "node:v8";

const V8_FLAGS = [
  // Optimising WebAssembly, such as undici's parser, takes tens of megabytes and saves little time.
  "--no-wasm-tier-up",
  "--no-wasm-dynamic-tiering",
  // Left to grow, the young generation is most of the memory after some reads.
  "--semi-space-growth-factor=1",
  // Left alone, V8 lets the heap reach up to four times its live size before it collects.
  "--heap-growing-percent=20",
  // Inlining makes the compiler's work so large that its threads keep tens of megabytes for good.
  "--no-turbo-inlining",
];

/** These hold for the whole process, so only the command line may set them: the library and the plugin are guests. */
export function setProcessFlags(): void {
  for (const flag of V8_FLAGS) setFlagsFromString(flag);
}
