import { inflateSync } from "node:zlib";

/** For one stream. pdf.js unpacks text, drawings and fonts here, and never a picture. */
const MAX_STREAM_BYTES = 100 * 1024 * 1024;

let overflows = 0;

/** How many streams this thread has found to expand past the limit. Each was given as empty. */
export const overflowCount = (): number => overflows;

function inflate(packed: Uint8Array): Uint8Array {
  try {
    return inflateSync(packed, { maxOutputLength: MAX_STREAM_BYTES });
  } catch (error) {
    // After any error pdf.js tries its own, more lenient code, which has no limit.
    if ((error as NodeJS.ErrnoException).code !== "ERR_BUFFER_TOO_LARGE") throw error;
    overflows++;
    return new Uint8Array();
  }
}

/** pdf.js writes a whole stream at once. */
class LimitedDecompressionStream extends TransformStream<Uint8Array, Uint8Array> {
  constructor() {
    super({ transform: (packed, output) => output.enqueue(inflate(packed)) });
  }
}

/** pdf.js has no option for a limit, but unpacks through this global. PDFs are read in workers, so no caller's is changed. */
export function limitInflation(): void {
  Object.assign(globalThis, { DecompressionStream: LimitedDecompressionStream });
}
