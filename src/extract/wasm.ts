import { readFileSync } from "node:fs";
import { builtFile } from "../config/package.js";

/** The build writes this limit into each converter, since a worker's heap limit does not count their memory. */
export const MAX_WASM_BYTES = 384 * 1024 * 1024;
/** Their memory never shrinks, so a worker in which one has grown past this is not kept. */
const MAX_KEPT_BYTES = 96 * 1024 * 1024;

export type Converter = "liteparse" | "photon";
type Init = (options: { module: WebAssembly.Module }) => { memory: { buffer: ArrayBufferLike } };

const started = new Map<Converter, ReturnType<Init>>();
let hasTrapped = false;

/** Starts a converter, unless this thread already has. */
export function startConverter(name: Converter, init: Init): void {
  if (!started.has(name))
    started.set(name, init({ module: new WebAssembly.Module(readFileSync(builtFile(`${name}.wasm`))) }));
}

/** Whether the error is a converter's crash, after which its memory cannot be trusted. */
export function noteTrap(error: unknown): boolean {
  const isTrap = error instanceof Error && (error.name === "RuntimeError" || error instanceof RangeError);
  hasTrapped ||= isTrap;
  return isTrap;
}

/** Whether this thread should make way for a fresh one. */
export const isSpent = (): boolean =>
  hasTrapped || [...started.values()].some(({ memory }) => memory.buffer.byteLength > MAX_KEPT_BYTES);
