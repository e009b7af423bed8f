import { Readable, type Transform } from "node:stream";
import { buffer } from "node:stream/consumers";
import zlib from "node:zlib";
import { errorWithCode } from "./errors.js";

/** Node has it from 22.15 on. */
const { createZstdDecompress } = zlib as { createZstdDecompress?: (options: object) => Transform };
export const HAS_ZSTD: boolean = createZstdDecompress !== undefined;

/** A window of 8 MB, the most that RFC 9659 lets a server ask a client to hold. 100 is ZSTD_d_windowLogMax. */
const OPTIONS = { params: { 100: 23 } };
/** Each frame costs a trip to another thread, and an empty one takes nine bytes. */
const MAX_FRAMES = 10_000;

// The layout of a frame is in RFC 8878.
const FRAME_MAGIC = 0xfd2fb528;
const SKIPPABLE_MAGIC = 0x184d2a5;
const [CHECKSUM, SINGLE_SEGMENT] = [4, 32];
const REPEATED_BYTE_BLOCK = 1;

/** Where the frame at `start` ends: past the data when it is cut short, and undefined when none starts there. */
function frameEnd(data: Buffer, start: number): number | undefined {
  if (start + 4 > data.length) return undefined;
  const magic = data.readUInt32LE(start);
  if (magic !== FRAME_MAGIC && magic >>> 4 !== SKIPPABLE_MAGIC) return undefined;
  if (start + 8 > data.length) return Infinity;
  if (magic !== FRAME_MAGIC) return start + 8 + data.readUInt32LE(start + 4);

  const flags = data.readUInt8(start + 4);
  const windowBytes = flags & SINGLE_SEGMENT ? 0 : 1;
  const dictionaryBytes = (1 << (flags & 3)) >> 1;
  const sizeBytes = flags >> 6 ? 1 << (flags >> 6) : 1 - windowBytes;
  let end = start + 5 + windowBytes + dictionaryBytes + sizeBytes;
  while (end + 3 <= data.length) {
    const block = data.readUIntLE(end, 3);
    end += 3 + (((block >> 1) & 3) === REPEATED_BYTE_BLOCK ? 1 : block >> 3);
    if (block & 1) return end + (flags & CHECKSUM ? 4 : 0);
  }
  return Infinity;
}

/** Node's decoder reports neither a frame that is cut short nor the frames that it drops after a chunk's first. */
export async function* zstdDecompressed(chunks: AsyncIterable<Buffer>): AsyncIterable<Buffer> {
  const data = await buffer(chunks);
  if (data.length === 0) return;
  const frames: Buffer[] = [];
  let start = 0;
  for (let end = frameEnd(data, 0); end !== undefined; end = frameEnd(data, start)) {
    if (frames.push(data.subarray(start, end)) > MAX_FRAMES) throw errorWithCode("ZSTD_TOO_MANY_FRAMES");
    start = end;
  }
  if (!createZstdDecompress || frames.length === 0) throw errorWithCode("ZSTD_NO_FRAME");
  yield* Readable.from(frames).pipe(createZstdDecompress(OPTIONS));
  // The code that zlib gives for the same fault.
  if (start > data.length) throw errorWithCode("Z_BUF_ERROR");
}
