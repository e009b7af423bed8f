import { pipeline, type Transform } from "node:stream";
import { createBrotliDecompress, createGunzip, createInflate, createInflateRaw } from "node:zlib";
import { MEGABYTE } from "../../config/limits.js";
import { Failure } from "../../contract/failure.js";
import type { NetRequest } from "../network.js";
import { codeOf, errorWithCode } from "./errors.js";
import { gunzipBeforeJunk } from "./gzip.js";

/** Enough of an error page to tell a bot wall by. */
const MAX_ERROR_BODY_BYTES = MEGABYTE;
const MAX_CODINGS = 3;

export const ACCEPT_ENCODING = "gzip, deflate, br";

/** Browsers ignore any other word in Content-Encoding, and servers do put such words as `utf-8` there. */
const CODINGS = /\b(gzip|deflate|br|zstd|compress)\b/g;

type Chunks = AsyncIterable<Buffer>;

interface Body {
  host: string;
  headers: Record<string, string>;
  chunks: Chunks;
  /** Whether the chunks, once they have ended, were only a part of the document. */
  isPartial(): boolean;
}

function tooLarge(host: string, maxBytes: number): Failure {
  const limit = maxBytes < MEGABYTE ? `${maxBytes} bytes` : `${Math.round(maxBytes / MEGABYTE)} MB`;
  return new Failure("too_large", `The reply from ${host} is larger than ${limit}.`);
}

function decompressor(coding: string, [firstByte = 0]: Buffer): Transform {
  if (coding === "gzip") return createGunzip();
  if (coding === "br") return createBrotliDecompress();
  // Some servers leave out the zlib wrapper, whose first byte ends in 8.
  return (firstByte & 0x0f) === 8 ? createInflate() : createInflateRaw();
}

async function* remembered(chunks: Chunks, received: Buffer[]): Chunks {
  for await (const chunk of chunks) {
    received.push(chunk);
    yield chunk;
  }
}

async function* decompressed(chunks: AsyncGenerator<Buffer>, coding: string, maxBytes: number): Chunks {
  const first = await chunks.next();
  if (first.done) return;
  const received = [first.value];
  const stream = decompressor(coding, first.value);
  stream.write(first.value);
  let given = 0;
  try {
    // An error on either side destroys the stream, and so is thrown from here.
    for await (const part of pipeline(
      coding === "gzip" ? remembered(chunks, received) : chunks,
      stream,
      () => {},
    )) {
      given += part.length;
      yield part;
    }
  } catch (error) {
    const mayBeJunk = coding === "gzip" && codeOf(error).startsWith("Z_");
    const whole = mayBeJunk ? gunzipBeforeJunk(Buffer.concat(received), maxBytes) : undefined;
    if (!whole || whole.length < given) throw error;
    yield whole.subarray(given);
  }
}

async function* counted(layer: Chunks, host: string, maxBytes: number): AsyncGenerator<Buffer> {
  let bytes = 0;
  for await (const chunk of layer) {
    bytes += chunk.length;
    if (bytes > maxBytes) throw tooLarge(host, maxBytes);
    if (chunk.length > 0) yield chunk;
  }
}

/** Every layer is counted, since an inner one can be huge and still decompress to nothing. */
function decoded({ host, headers, chunks }: Body, maxBytes: number): Chunks {
  const codings: string[] = headers["content-encoding"]?.toLowerCase().match(CODINGS) ?? [];
  if (codings.length > MAX_CODINGS || codings.some((coding) => !ACCEPT_ENCODING.includes(coding))) {
    throw new Failure("unparseable", `${host} compressed its reply in a way that was not asked for.`);
  }
  return codings.reduceRight(
    (layer, coding) => counted(decompressed(layer, coding, maxBytes), host, maxBytes),
    counted(chunks, host, maxBytes),
  );
}

/** The whole body, decompressed. Reading stops as soon as it passes the limit. */
export async function readBody(
  body: Body,
  maxBytes: number,
  onBytes: NetRequest["onBytes"],
): Promise<Uint8Array> {
  if (Number(body.headers["content-length"]) > maxBytes) throw tooLarge(body.host, maxBytes);
  const parts: Buffer[] = [];
  let total = 0;
  try {
    for await (const part of decoded(body, maxBytes)) {
      parts.push(part);
      total += part.length;
      await onBytes?.(total);
    }
    if (total === 0 && body.isPartial()) throw errorWithCode("ENODATA");
  } catch (error) {
    if (error instanceof Failure) throw error;
    const code = codeOf(error);
    // A part of a compressed body ends in the middle of its stream.
    if (code === "Z_BUF_ERROR" && total > 0 && body.isPartial()) return Buffer.concat(parts);
    const fault = /^(Z_DATA_ERROR|Z_NEED_DICT|ERR__ERROR_)/.test(code)
      ? "could not be decompressed"
      : "was cut short";
    throw new Failure("unparseable", `The reply from ${body.host} ${fault} (${code}).`);
  }
  return Buffer.concat(parts);
}

/** As much of an error page as can be had. Its status says more than any fault in its body. */
export async function readErrorBody(body: Body): Promise<Uint8Array> {
  const parts: Buffer[] = [];
  try {
    for await (const part of decoded(body, MAX_ERROR_BODY_BYTES)) parts.push(part);
  } catch {
    // What came before the fault is kept.
  }
  return Buffer.concat(parts);
}
