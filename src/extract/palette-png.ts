// A screenshot as a PNG file of few colours. Its text stays sharp, in a fifth of the bytes that JPEG takes.
import { crc32, deflateSync } from "node:zlib";

export interface Pixels {
  rgba: Uint8Array;
  width: number;
  height: number;
}

/** Of each of red, green and blue, so that all their mixtures fit a palette of 256. */
const LEVELS = 6;
const STEP = 255 / (LEVELS - 1);
/** In a photograph, which this would spoil, fewer pixels are the same as the one before. */
const MIN_FLAT_SHARE = 0.5;
const SIGNATURE = Buffer.from("89504e470d0a1a0a", "hex");
const COLOUR_TYPE = { palette: 3, rgba: 6 };

function chunk(type: string, data: Uint8Array): Buffer {
  const bytes = Buffer.concat([Buffer.alloc(4), Buffer.from(type), data, Buffer.alloc(4)]);
  bytes.writeUInt32BE(data.length);
  bytes.writeUInt32BE(crc32(bytes.subarray(4, -4)), bytes.length - 4);
  return bytes;
}

/** Each of the rows starts with a zero, which says that it is not filtered. */
export function pngFile(width: number, height: number, rows: Uint8Array, palette?: Uint8Array): Buffer {
  const header = Buffer.from([0, 0, 0, 0, 0, 0, 0, 0, 8, COLOUR_TYPE[palette ? "palette" : "rgba"], 0, 0, 0]);
  header.writeUInt32BE(width);
  header.writeUInt32BE(height, 4);
  return Buffer.concat([
    SIGNATURE,
    chunk("IHDR", header),
    ...(palette ? [chunk("PLTE", palette)] : []),
    chunk("IDAT", deflateSync(rows, { level: 4 })),
    chunk("IEND", new Uint8Array()),
  ]);
}

/** Nothing for a photograph. What is transparent becomes white. */
export function palettePng({ rgba, width, height }: Pixels): Buffer | undefined {
  const rows = new Uint8Array((width + 1) * height);
  // Each colour is the mean of the pixels that take it, so that a background keeps its shade.
  const sums = new Float64Array(3 * LEVELS ** 3);
  const counts = new Uint32Array(LEVELS ** 3);
  let [flat, before] = [0, 0];
  for (let at = 0; at < width * height; at++) {
    const opacity = (rgba[4 * at + 3] ?? 0) / 255;
    const red = 255 - (255 - (rgba[4 * at] ?? 0)) * opacity;
    const green = 255 - (255 - (rgba[4 * at + 1] ?? 0)) * opacity;
    const blue = 255 - (255 - (rgba[4 * at + 2] ?? 0)) * opacity;
    const index =
      (Math.round(red / STEP) * LEVELS + Math.round(green / STEP)) * LEVELS + Math.round(blue / STEP);
    rows[at + Math.floor(at / width) + 1] = index;
    sums[3 * index] = (sums[3 * index] ?? 0) + red;
    sums[3 * index + 1] = (sums[3 * index + 1] ?? 0) + green;
    sums[3 * index + 2] = (sums[3 * index + 2] ?? 0) + blue;
    counts[index] = (counts[index] ?? 0) + 1;
    const exact = (red << 16) | (green << 8) | blue;
    if (exact === before) flat++;
    before = exact;
  }
  if (flat < width * height * MIN_FLAT_SHARE) return undefined;
  const palette = Uint8Array.from(sums, (sum, at) => Math.round(sum / (counts[Math.floor(at / 3)] || 1)));
  return pngFile(width, height, rows, palette);
}
