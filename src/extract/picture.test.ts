import { PhotonImage } from "@cf-wasm/photon/others";
import { expect, test } from "vitest";
import { noisePng } from "../../fixtures/documents/png.js";
import { documentFixture } from "../../fixtures/documents/read.js";
import { extractDocument } from "./extract.js";
import { pngFile } from "./palette-png.js";
import { MAX_PICTURE_BYTES, MAX_PICTURES } from "./picture-limits.js";

const read = (body: Uint8Array) =>
  extractDocument(
    { url: "https://pages.example/file", mediaType: "text/html", body },
    { extractor: "builtin" },
  ).then((document) => ({ ...document, picture: document.pictures?.[0] }));

const firstPixel = (bytes = new Uint8Array() as Uint8Array) => [
  ...PhotonImage.new_from_byteslice(bytes).get_raw_pixels().slice(0, 3),
];

test.each([
  ["png", "png"],
  ["jpg", "jpeg"],
  ["webp", "webp"],
  ["gif", "gif"],
])("a small .%s is known by its bytes, and stays as it is", async (extension, type) => {
  const body = documentFixture(`flag.${extension}`);
  const { picture, markdown } = await read(body);
  expect(picture).toEqual({ mime_type: `image/${type}`, width: 40, height: 20, bytes: new Uint8Array(body) });
  expect(markdown).toContain("picture of 40 × 20 pixels");
});

test("a large picture is shrunk to share a result with others, and keeps its shape", async () => {
  const { picture, markdown } = await read(noisePng(2400, 600));
  expect(markdown).toContain("2400 × 600");
  expect(picture?.mime_type).toBe("image/jpeg");
  expect(picture?.bytes.length).toBeLessThanOrEqual(MAX_PICTURE_BYTES / MAX_PICTURES);
  expect((picture?.width ?? 0) / (picture?.height ?? 1)).toBeCloseTo(4, 1);
});

test("a tall picture is cut into parts of its full width, which overlap and cover it all", async () => {
  const { pictures = [], markdown } = await read(noisePng(400, 5000, 0));
  const spans = [...markdown.matchAll(/From (\d+) to (\d+)/g)].map(([, top, bottom]) => [
    Number(top),
    Number(bottom),
  ]);
  expect(spans).toEqual([
    [0, 1048],
    [988, 2036],
    [1976, 3024],
    [2964, 4012],
    [3952, 5000],
  ]);
  expect(pictures.map(({ width, height }) => [width, height])).toEqual(Array(5).fill([400, 1048]));
});

test("a screenshot's parts keep each pixel of its fine print, and a photograph's are JPEG", async () => {
  const [width, height] = [300, 2400];
  const rows = Uint8Array.from({ length: (width + 1) * height }, (_, at) =>
    Number(at % (width + 1) > 0 && (at * at) % 11 === 1),
  );
  const screenshot = pngFile(width, height, rows, Uint8Array.of(250, 246, 240, 20, 30, 90));
  const pixelsOf = (bytes: Uint8Array = new Uint8Array()) =>
    Buffer.from(PhotonImage.new_from_byteslice(bytes).get_raw_pixels());
  const { picture } = await read(screenshot);
  expect(picture).toMatchObject({ mime_type: "image/png", width, height: 840 });
  expect(pixelsOf(picture?.bytes).equals(pixelsOf(screenshot).subarray(0, 4 * width * 840))).toBe(true);
  expect((await read(noisePng(100, 2400))).picture?.mime_type).toBe("image/jpeg");
});

test("what is transparent becomes white", async () => {
  expect(Math.min(...firstPixel((await read(noisePng(2100, 8, 0))).picture?.bytes))).toBeGreaterThan(250);
});

test("a photograph is turned as its camera noted", async () => {
  const { picture } = await read(documentFixture("flag-turned.jpg"));
  expect(picture).toMatchObject({ width: 20, height: 40 });
  // A quarter turn clockwise takes the orange left half to the top.
  expect(firstPixel(picture?.bytes)[0]).toBeGreaterThan(200);
});

test("a picture that claims too many pixels is refused before it is decoded", async () => {
  const body = noisePng(1, 1);
  body.writeUInt32BE(50_000, 16);
  body.writeUInt32BE(50_000, 20);
  await expect(read(body)).rejects.toMatchObject({
    code: "too_large",
    message: expect.stringContaining("50000 × 50000"),
  });
});

test.each([12, 5000])("a picture that is cut short at byte %i is not passed on", async (length) => {
  await expect(read(noisePng(60, 60).subarray(0, length))).rejects.toMatchObject({ code: "unparseable" });
});
