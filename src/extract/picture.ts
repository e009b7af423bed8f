import { crop, initPhoton, PhotonImage, resize, SamplingFilter } from "@cf-wasm/photon/others";
import { imageMeta } from "image-meta";
import { Failure } from "../contract/failure.js";
import type { Extraction, PictureFile } from "./document.js";
import { damaged } from "./failures.js";
import { type Pixels, palettePng } from "./palette-png.js";
import { MAX_PICTURE_BYTES, MAX_PICTURE_SIDE, MAX_PICTURES } from "./picture-limits.js";
import { noteTrap, startConverter } from "./wasm.js";

/** Decoding takes about twelve bytes a pixel, within the converter's memory. */
const MAX_MEGAPIXELS = 25;
/** In pixels. It bounds the number of parts of a thin picture. */
const MAX_HEIGHT = 65_000;
/** Hosts take a picture up to this size as it is. */
const MAX_UNCHANGED_SIDE = 2000;
/** So that as many pictures as a call may have always fit. */
const SHRUNK_BYTES = MAX_PICTURE_BYTES / MAX_PICTURES;
const JPEG_QUALITY = 60;
/** A picture is cut into parts when it is this many times as tall as wide, and shrinking would take much of its width. */
const TALL = { ratio: 1.8, height: MAX_UNCHANGED_SIDE };
/** In pixels. The parts of a picture that is too wide for hosts are square instead, and are shrunk. */
const PART_HEIGHT = 1200;
/** As a share of a part's height. A line of text that one edge cuts is whole in the next part. */
const OVERLAP = 0.05;

function decode(file: Uint8Array): PhotonImage {
  startConverter("photon", initPhoton.sync);
  try {
    return PhotonImage.new_from_byteslice(file);
  } catch (error) {
    noteTrap(error);
    throw damaged("picture");
  }
}

/** JPEG has no transparency, and a camera notes its turn (EXIF's orientation, 1 to 8) without turning the pixels. */
function uprightOnWhite({ rgba, width, height }: Pixels, orientation: number): PhotonImage {
  const [flipsX, flipsY, swaps] = [
    [2, 3, 7, 8].includes(orientation),
    [3, 4, 6, 7].includes(orientation),
    orientation > 4,
  ];
  const output = new Uint8Array(rgba.length).fill(255);
  for (let y = 0; y < height; y++) {
    for (let x = 0; x < width; x++) {
      const from = 4 * ((flipsY ? height - 1 - y : y) * width + (flipsX ? width - 1 - x : x));
      const to = 4 * (swaps ? x * height + y : y * width + x);
      const opacity = (rgba[from + 3] ?? 0) / 255;
      for (let part = 0; part < 3; part++)
        output[to + part] = 255 - (255 - (rgba[from + part] ?? 0)) * opacity;
    }
  }
  return swaps ? new PhotonImage(output, height, width) : new PhotonImage(output, width, height);
}

function scaled(image: PhotonImage, side: number): Pixels {
  const scale = Math.min(1, side / Math.max(image.get_width(), image.get_height()));
  const [width = 1, height = 1] = [image.get_width(), image.get_height()].map((length) =>
    Math.max(1, Math.round(length * scale)),
  );
  if (scale === 1) return { rgba: image.get_raw_pixels(), width, height };
  const smaller = resize(image, width, height, SamplingFilter.Triangle);
  const rgba = smaller.get_raw_pixels();
  smaller.free();
  return { rgba, width, height };
}

/** It frees the original. */
function pixelsOf(original: PhotonImage, side = MAX_PICTURE_SIDE): Pixels {
  const pixels = scaled(original, side);
  original.free();
  return pixels;
}

/** The picture as a JPEG file of at most `maxBytes`. */
function shrunk(original: Pixels, maxBytes: number, orientation = 1): PictureFile {
  let pixels = original;
  for (let turn = orientation; ; turn = 1) {
    const image = uprightOnWhite(pixels, turn);
    const [width, height] = [image.get_width(), image.get_height()];
    const bytes = image.get_bytes_jpeg(JPEG_QUALITY);
    const excess = bytes.length / maxBytes;
    // A file's size follows its area, but less than in step.
    if (excess > 1) pixels = scaled(image, (0.95 * Math.max(width, height)) / excess ** 0.6);
    image.free();
    if (excess <= 1) return { mime_type: "image/jpeg", width, height, bytes };
  }
}

/** A page of a PDF, from the PNG file that it was drawn into. */
export function pagePicture(bytes: Uint8Array, maxBytes: number): PictureFile {
  const { width, height } = imageMeta(bytes);
  return bytes.length <= maxBytes
    ? { mime_type: "image/png", width, height, bytes }
    : shrunk(pixelsOf(decode(bytes)), maxBytes);
}

function metaOf(file: Uint8Array): ReturnType<typeof imageMeta> {
  try {
    return imageMeta(file);
  } catch {
    throw damaged("picture");
  }
}

function partFile(pixels: Pixels): PictureFile {
  const bytes = palettePng(pixels);
  return bytes && bytes.length <= SHRUNK_BYTES
    ? { mime_type: "image/png", width: pixels.width, height: pixels.height, bytes }
    : shrunk(pixels, SHRUNK_BYTES);
}

/** A tall picture, such as the screenshot of a whole page, from the top down. */
function partsOf(
  file: Uint8Array,
  width: number,
  height: number,
): { picture: PictureFile; section: string }[] {
  const [most, side] =
    width <= MAX_UNCHANGED_SIDE ? [PART_HEIGHT, MAX_UNCHANGED_SIDE] : [width, MAX_PICTURE_SIDE];
  const overlap = Math.round(most * OVERLAP);
  const count = Math.ceil((height - overlap) / (most - overlap));
  const step = Math.ceil((height - overlap) / count);
  const whole = decode(file);
  const parts = Array.from({ length: count }, (_, at) => {
    const [top, bottom] = [at * step, Math.min(height, (at + 1) * step + overlap)];
    return {
      picture: partFile(pixelsOf(crop(whole, 0, top, width, bottom), side)),
      section: `## Part ${at + 1}\n\nFrom ${top} to ${bottom} pixels down.`,
    };
  });
  whole.free();
  return parts;
}

/** A PNG, JPEG, WebP or GIF file, as it came if hosts accept that, and else shrunk or cut. */
export function extractPicture(body: Uint8Array): Extraction {
  const { width, height, orientation = 1, type = "" } = metaOf(body);
  if (width * height > MAX_MEGAPIXELS * 1e6) {
    throw new Failure(
      "too_large",
      `The picture has ${width} × ${height} pixels, and the limit is ${MAX_MEGAPIXELS} million.`,
    );
  }
  const format = type.replace("jpg", "jpeg");
  const size = orientation > 4 ? `${height} × ${width}` : `${width} × ${height}`;
  const what = `A ${format.toUpperCase().replace("WEBP", "WebP")} picture of ${size} pixels`;
  if (height > MAX_HEIGHT)
    throw new Failure("too_large", `The picture is ${height} pixels tall, and the limit is ${MAX_HEIGHT}.`);
  if (orientation === 1 && height > Math.max(TALL.height, width * TALL.ratio)) {
    const parts = partsOf(body, width, height);
    const opening = `${what}, cut into ${parts.length} parts that overlap a little.`;
    return {
      title: "",
      markdown: [opening, ...parts.map(({ section }) => section)].join("\n\n"),
      pictures: parts.map(({ picture }) => picture),
    };
  }
  const fits =
    body.length <= MAX_PICTURE_BYTES && Math.max(width, height) <= MAX_UNCHANGED_SIDE && orientation === 1;
  // One damaged picture makes a model's API refuse the whole conversation, so each is decoded first.
  if (fits) decode(body).free();
  const picture = fits
    ? { mime_type: `image/${format}`, width, height, bytes: new Uint8Array(body) }
    : shrunk(pixelsOf(decode(body)), SHRUNK_BYTES, orientation);
  return { title: "", markdown: `${what}.`, pictures: [picture] };
}
