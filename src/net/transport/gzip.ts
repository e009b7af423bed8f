import { constants, gunzipSync, type InflateRaw, inflateRawSync } from "node:zlib";

/** The flags of a gzip header's optional fields (RFC 1952). */
const [HEADER_CRC, EXTRA, NAME, COMMENT] = [2, 4, 8, 16];
const MAGIC = Buffer.from([0x1f, 0x8b]);
const FIXED_HEADER_BYTES = 10;
/** The checksum and the length. */
const TRAILER_BYTES = 8;
/** Each is unpacked on this thread. */
const MAX_STREAMS = 100;

function headerLength(gzip: Buffer): number {
  const flags = gzip.readUInt8(3);
  let length = FIXED_HEADER_BYTES;
  if (flags & EXTRA) length += 2 + gzip.readUInt16LE(length);
  if (flags & NAME) length = gzip.indexOf(0, length) + 1;
  if (flags & COMMENT) length = gzip.indexOf(0, length) + 1;
  return flags & HEADER_CRC ? length + 2 : length;
}

/** With `info`, zlib also gives its engine, which knows how much of the input it used. */
function streamLength(gzip: Buffer, maxOutputLength: number): { packed: number; unpacked: number } {
  const start = headerLength(gzip);
  const inflated = inflateRawSync(gzip.subarray(start), { info: true, maxOutputLength });
  const { buffer, engine } = inflated as unknown as { buffer: Buffer; engine: InflateRaw };
  return { packed: start + engine.bytesWritten + TRAILER_BYTES, unpacked: buffer.length };
}

/**
 * A gzip body without the junk that follows it, which browsers ignore. Node's gunzip takes junk for another stream,
 * and loses the last of the text in failing on it. Undefined when a stream is not whole, or fails its checksum.
 */
export function gunzipBeforeJunk(gzip: Buffer, maxBytes: number): Buffer | undefined {
  try {
    let [end, room] = [0, maxBytes];
    for (let streams = 0; gzip.subarray(end, end + MAGIC.length).equals(MAGIC); streams++) {
      if (streams === MAX_STREAMS) return undefined;
      const { packed, unpacked } = streamLength(gzip.subarray(end), room);
      end += packed;
      room -= unpacked;
    }
    // Browsers also take a stream whose trailer is missing.
    return end === 0 ? undefined : gunzipSync(gzip.subarray(0, end), { finishFlush: constants.Z_SYNC_FLUSH });
  } catch {
    return undefined;
  }
}
