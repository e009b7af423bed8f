import { inflateRawSync } from "node:zlib";

/** The flags of a gzip header's optional fields (RFC 1952). */
const [HEADER_CRC, EXTRA, NAME, COMMENT] = [2, 4, 8, 16];
const FIXED_HEADER_BYTES = 10;

function headerLength(gzip: Buffer): number {
  const flags = gzip.readUInt8(3);
  let length = FIXED_HEADER_BYTES;
  if (flags & EXTRA) length += 2 + gzip.readUInt16LE(length);
  if (flags & NAME) length = gzip.indexOf(0, length) + 1;
  if (flags & COMMENT) length = gzip.indexOf(0, length) + 1;
  return flags & HEADER_CRC ? length + 2 : length;
}

/**
 * The first stream of a gzip body, whatever follows it, which is all that browsers read. Node's gunzip takes junk at
 * the end for a second stream, and loses the last of the text in failing on it. Undefined when it is not whole.
 */
export function firstGzipStream(gzip: Buffer, maxBytes: number): Buffer | undefined {
  try {
    const isGzip = gzip.readUInt16BE(0) === 0x1f8b;
    return isGzip
      ? inflateRawSync(gzip.subarray(headerLength(gzip)), { maxOutputLength: maxBytes })
      : undefined;
  } catch {
    return undefined;
  }
}
