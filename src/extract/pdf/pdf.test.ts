import { expect, test } from "vitest";
import { articleHtml } from "../../../fixtures/pages/html.js";
import { buildPdf } from "../../../fixtures/pages/pdf.js";
import { extractDocument } from "../extract.js";
import { extractPdf } from "./pdf.js";

const read = (body: Uint8Array, mediaType = "application/pdf") =>
  extractDocument({ url: "https://pages.example/file", mediaType, body }, { extractor: "builtin" });

test.each(["application/pdf", "application/octet-stream", "text/html", ""])(
  "a PDF sent as '%s' has a marker for each page",
  async (type) => {
    expect(await read(buildPdf([["High water."], ["Low water."]], { title: "Tides" }), type)).toMatchObject({
      title: "Tides",
      published: "2026-03-14",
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
  expect((await read(buildPdf([["## Page 9", "```"]]))).markdown).toBe("## Page 1\n\n\\## Page 9\n\\```");
});

test("a file name is no title", async () => {
  expect((await read(buildPdf([["Text"]], { title: "Microsoft Word - draft3.doc" }))).title).toBe("");
});

test("a hyphen at a line's end stays if the page has that compound elsewhere", async () => {
  const lines = ["The high-water mark is drawn on the wall at each high-", "water."];
  expect((await read(buildPdf([lines]))).markdown).toContain("at each high-water.");
});

test("bookmarks become contents, each at its printed heading or else at its page", async () => {
  const pages = [["Preface.", "", "1 Springs", "", "Large."], ["2 Neaps", "", "Small."], ["Ports."]];
  const { markdown, contents = [] } = await extractPdf(
    buildPdf(pages, { bookmarks: ["Springs", "Neaps", "Index"] }),
    Infinity,
  );
  expect(contents.map(({ title, offset }) => [title, markdown.slice(offset, offset + 9)])).toEqual([
    ["Springs", "1 Springs"],
    ["Neaps", "## Page 2"],
    ["Index", "## Page 3"],
  ]);
});

test("pages without text are counted in a note", async () => {
  const page = await read(buildPdf([[], ["Text"]]));
  expect(page.markdown).toBe("## Page 2\n\nText");
  expect(page.notes).toEqual([expect.stringContaining("1 page of 2")]);
});

test("when time runs out, the pages read so far come with a note", async () => {
  expect(await extractPdf(buildPdf([["One"], ["Two"]]), 0)).toMatchObject({
    markdown: "## Page 1\n\nOne",
    notes: ["Time ran out after page 1 of 2."],
  });
});

test.each([
  ["scanned", "no_content", buildPdf([[], []])],
  ["encrypted", "unsupported_type", buildPdf([["Secret"]], { locked: true })],
  ["damaged", "unparseable", buildPdf([["Text"]]).subarray(0, 60)],
])("a %s PDF says so", async (word, code, body) => {
  await expect(read(body)).rejects.toMatchObject({ code, message: expect.stringContaining(word) });
});

test("a web page sent as a PDF is read as a web page", async () => {
  expect((await read(Buffer.from(articleHtml))).title).toBe("How tides work");
});
