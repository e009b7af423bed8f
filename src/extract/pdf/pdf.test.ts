import { readFileSync } from "node:fs";
import { deflateSync } from "node:zlib";
import fc from "fast-check";
import { expect, test } from "vitest";
import { documentFixture } from "../../../fixtures/documents/read.js";
import { withWords } from "../../../fixtures/notes.js";
import { articleHtml } from "../../../fixtures/pages/html.js";
import { buildPdf } from "../../../fixtures/pages/pdf.js";
import { hasShared, sharedPath } from "../../../fixtures/shared.js";
import { Failure } from "../../contract/failure.js";
import { extractDocument } from "../extract.js";
import { withPdf } from "./open.js";
import { readPages } from "./pages.js";
import { extractPdf } from "./pdf.js";

const read = (body: Uint8Array, mediaType = "application/pdf") =>
  extractDocument({ url: "https://pages.example/file", mediaType, body }, { extractor: "builtin" }).then(
    withWords,
  );

test.each(["application/pdf", "application/octet-stream", "text/html", ""])(
  "a PDF sent as '%s' has a marker for each page",
  async (type) => {
    expect(await read(buildPdf([["High water."], ["Low water."]], { title: "Tides" }), type)).toMatchObject({
      title: "Tides",
      markdown: "## Page 1\n\nHigh water.\n\n## Page 2\n\nLow water.",
      anchors: { "page=2": "Page 2" },
      notes: [],
    });
  },
);

test("Japanese in a font that is not embedded is read", async () => {
  expect((await read(buildPdf([["満潮は正午です。"]], { japanese: true }))).markdown).toBe(
    "## Page 1\n\n満潮は正午です。",
  );
});

test("wrapped prose is joined, while short lines and gaps keep their breaks", async () => {
  const lines = [
    "The sea rises and falls twice a day on most of the",
    "coasts of the world, and the times can be pre-",
    "dicted.",
    "",
    "East 4.2",
    "West 3.9",
  ];
  expect((await read(buildPdf([lines]))).markdown).toBe(
    "## Page 1\n\nThe sea rises and falls twice a day on most of the coasts of the world, and the times can be predicted.\n\nEast 4.2\nWest 3.9",
  );
});

test("the lines of a table of contents stay apart", async () => {
  const lines = ["Springs", "Neaps"].map((title) => `${title} ${". ".repeat(40)}4`);
  expect((await read(buildPdf([lines]))).markdown).toBe("## Page 1\n\nSprings …\t4\nNeaps …\t4");
});

test("text cannot forge a page marker or open a code fence", async () => {
  expect((await read(buildPdf([["## Page 9", "```"]]))).markdown).toBe("## Page 1\n\n\\## Page 9\n\\`\\`\\`");
});

test("a file name is no title", async () => {
  expect((await read(buildPdf([["Text"]], { title: "Microsoft Word - draft3.doc" }))).title).toBe("");
});

test("a hyphen at a line's end stays if the page has that compound elsewhere", async () => {
  const lines = ["The high-water mark is drawn on the wall at each high-", "water."];
  expect((await read(buildPdf([lines]))).markdown).toContain("at each high-water.");
});

test("bookmarks that all lead to one page of several are no outline", async () => {
  const excerpt = buildPdf([["High water"], ["Low water"]], { bookmarks: { Springs: 1, Neaps: 1 } });
  expect((await extractPdf(excerpt)).contents).toBeUndefined();
});

test("bookmarks become contents, each at its printed heading or else at its page", async () => {
  const pages = [["Preface.", "", "1 Springs", "", "Large."], ["2 Neaps", "", "Small."], ["Ports."]];
  const { markdown, contents = [] } = await extractPdf(
    buildPdf(pages, { bookmarks: { Springs: 1, Neaps: 2, Index: 3 } }),
  );
  expect(contents.map(({ title, offset }) => [title, markdown.slice(offset, offset + 9)])).toEqual([
    ["Springs", "1 Springs"],
    ["Neaps", "## Page 2"],
    ["Index", "## Page 3"],
  ]);
});

test("a page without text keeps its marker, and says whether it is blank or a picture", async () => {
  const { markdown, pdf } = await read(buildPdf([[], ["Text"], { drawing: [] }]));
  expect(markdown).toMatch(
    /^## Page 1\n\n\(This page is a picture.*\n\n## Page 2\n\nText\n\n## Page 3\n\n\(This page is blank\.\)$/,
  );
  expect(pdf?.pages?.map(({ look }) => look)).toEqual(["scan", undefined, undefined]);
});

test("when LiteParse has no time, the text is read all the same, and the page says what it lacks", async () => {
  const body = buildPdf([["High water."], ["Low water."]]);
  expect(await withPdf(body, (pdf) => readPages(pdf, body, [1, 2], 0))).toEqual([
    { number: 1, markdown: expect.stringMatching(/^## Page 1\n\nHigh water\.\n\n\(Only this page's text/) },
  ]);
  expect((await read(body)).markdown).toBe("## Page 1\n\nHigh water.\n\n## Page 2\n\nLow water.");
});

test("a page that expands past the limit is refused, and the next PDF is read", async () => {
  const packed = deflateSync(Buffer.alloc(101 * 2 ** 20, " "), { level: 1 }).toString("hex");
  const bomb = buildPdf([{ drawing: [`${packed}>`] }])
    .toString()
    .replace("/Length", "/Filter [/ASCIIHexDecode /FlateDecode] /Length");
  await expect(read(Buffer.from(bomb))).rejects.toMatchObject({ code: "too_large" });
  expect((await read(documentFixture("not-equal.pdf"))).markdown).toContain("≠");
});

test("a PDF that has lost its end says so", async () => {
  const page = await read(buildPdf([["Text"]]).subarray(0, -7));
  expect(page).toMatchObject({
    markdown: "## Page 1\n\nText",
    notes: [expect.stringContaining("cut short")],
  });
});

test.each([
  ["columns-interleaved", "fills faster than most people expect, because"],
  ["form-values", "Meter number:\tWM-48213\n\nReading:\t1,904 cubic metres"],
  ["form-boxes", "Moored\t☒\n\nInsured\t☐\n\nPassword\n\nRemarks\tTyped on the page"],
  ["links", "Download [the application form](https://example.com/forms/apply-2025) and send"],
  ["table-gaps", "| South yard | | | 13-18 |"],
  ["not-equal", "whenever b ≠ 0, and"],
  ["empty-cells", "| North | 10 | 20 | 30 |\n| South | | 55 | |\n| East | | | 77 |"],
])("%s.pdf is read truly", async (name, text) => {
  expect((await read(documentFixture(`${name}.pdf`))).markdown).toContain(text);
});

test.skipIf(!hasShared)("a real Arabic page keeps the order of its words (needs ../shared)", async () => {
  const { markdown } = await read(readFileSync(sharedPath("documents/right-to-left/right_to_left_01.pdf")));
  expect(markdown).toContain("تعتبر البرمجة بلغة R و Python من الأدوات القوية التي يمكن أن تعزز الإنتاجية");
});

test("a damaged byte anywhere gives text or a named failure", async () => {
  const whole = documentFixture("empty-cells.pdf");
  await fc.assert(
    fc.asyncProperty(fc.integer({ min: 9, max: whole.length - 1 }), fc.nat(255), async (at, byte) => {
      const outcome = await read(Buffer.from(whole).fill(byte, at, at + 1)).catch((error) => error);
      expect(outcome instanceof Failure || outcome.markdown.startsWith("## Page 1")).toBe(true);
    }),
    { seed: 17, numRuns: 60 },
  );
});

test.each([
  ["blank", "no_content", buildPdf([{ drawing: [] }, { drawing: [] }])],
  ["encrypted", "unsupported_type", buildPdf([["Secret"]], { locked: true })],
  ["damaged", "unparseable", buildPdf([["Text"]]).subarray(0, 60)],
])("a %s PDF says so", async (word, code, body) => {
  await expect(read(body)).rejects.toMatchObject({ code, message: expect.stringContaining(word) });
});

test("a web page sent as a PDF is read as a web page", async () => {
  expect((await read(Buffer.from(articleHtml))).title).toBe("How tides work");
});

test("the day on which a file was made does not pass for that of its publication", async () => {
  expect(
    (await read(buildPdf([["High water."]], { title: "Tides" }), "application/pdf")).published,
  ).toBeUndefined();
});
