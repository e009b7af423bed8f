// Copies the converters into dist/, each with a limit on its memory.
import { readFileSync, writeFileSync } from "node:fs";
import { type Converter, MAX_WASM_BYTES } from "../src/extract/wasm.js";

const SOURCES: Record<Converter, string> = {
  liteparse: "@llamaindex/liteparse-wasm/pkg/liteparse_wasm_bg.wasm",
  photon: "@cf-wasm/photon/dist/lib/photon_rs_bg.wasm",
};
const HEADER_BYTES = 8;
const MEMORY_SECTION = 5;
const PAGE_BYTES = 65_536;

/** WebAssembly writes a number seven bits a byte, lowest first. */
const encode = (value: number): number[] =>
  value < 128 ? [value] : [(value & 127) | 128, ...encode(value >> 7)];

function decode(bytes: Uint8Array, at: number): { value: number; end: number } {
  const byte = bytes[at] ?? 0;
  if (byte < 128) return { value: byte, end: at + 1 };
  const { value, end } = decode(bytes, at + 1);
  return { value: value * 128 + (byte & 127), end };
}

/** Node has no limit on one worker's WebAssembly, but a module can state its own. */
function withMemoryLimit(module: Uint8Array): Buffer {
  for (let start = HEADER_BYTES; start < module.length; ) {
    const { value: length, end: content } = decode(module, start + 1);
    if (module[start] === MEMORY_SECTION && module[content] === 1) {
      const initial = decode(module, content + 2).value;
      // One memory, which has a maximum.
      const limits = [1, 1, ...encode(initial), ...encode(MAX_WASM_BYTES / PAGE_BYTES)];
      const section = Buffer.from([MEMORY_SECTION, limits.length, ...limits]);
      return Buffer.concat([module.subarray(0, start), section, module.subarray(content + length)]);
    }
    start = content + length;
  }
  throw new Error("The module does not declare exactly one memory.");
}

for (const [name, path] of Object.entries(SOURCES)) {
  writeFileSync(`dist/${name}.wasm`, withMemoryLimit(readFileSync(`node_modules/${path}`)));
}
