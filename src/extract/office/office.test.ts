import CFB from "cfb";
import fc from "fast-check";
import { strToU8, unzipSync, zipSync } from "fflate";
import { expect, test } from "vitest";
import { documentFixture, editedFixture } from "../../../fixtures/documents/read.js";
import { withWords } from "../../../fixtures/notes.js";
import { Bug, Failure } from "../../contract/failure.js";
import { extractDocument } from "../extract.js";

const read = (body: Uint8Array) =>
  extractDocument(
    { url: "https://pages.example/download", mediaType: "text/html", body },
    { extractor: "builtin" },
  ).then(withWords);

const edited = (name: string, part: string, edit: (xml: string) => string) =>
  editedFixture(name, { [part]: edit });

test.each(["docx", "doc", "odt", "rtf", "epub"])(
  "a .%s is known by its content, and keeps its table and web links",
  async (extension) => {
    const { title, markdown } = await read(documentFixture(`report.${extension}`));
    expect(title).toBe("Harbour report");
    expect(markdown).toContain("See [the plan](https://example.com/plan), x \\<script>");
    expect(markdown).toContain("| March | | 40 |");
    expect(markdown).toContain("Café 満潮");
    expect(markdown).not.toMatch(/javascript:|<a id/);
  },
);

test("an exponent in Word is marked", async () => {
  expect((await read(documentFixture("report.docx"))).markdown).toContain("10^22");
  const usual = edited("report.docx", "word/document.xml", (xml) =>
    xml.replace('<w:position w:val="8"/><w:sz w:val="19"/>', '<w:vertAlign w:val="superscript"/>'),
  );
  expect((await read(usual)).markdown).toContain("10^22");
});

test.each(["xlsx", "ods", "xls"])(
  "the only sheet of a .%s is a section, with its cells as they are shown",
  async (extension) => {
    expect((await read(documentFixture(`ledger.${extension}`))).markdown).toBe(
      `## one\n\n| Date | Paid in | Paid out | Share |\n| --- | --- | --- | --- |\n| 2026-03-14 | 120.5 | | 12% |\n| 2026-03-15 | | 40 | 5% |`,
    );
  },
);

test.each(["pptx", "odp", "ppt.gz"])(
  "each slide of a .%s is a section, with or without a title",
  async (extension) => {
    const { markdown } = await read(documentFixture(`deck.${extension}`));
    expect(markdown.split("\n\n")).toEqual([
      "## Slide 1: Spring tides",
      "They follow the new moon.",
      "> Mention the full moon too.",
      "## Slide 2",
      "This slide has no title.",
      "## Slide 3",
      // LibreOffice wrote this title into the .ppt as an ordinary box.
      ...(extension === "ppt.gz" ? ["## Slide 4", "Neap tides"] : ["## Slide 4: Neap tides"]),
      "They are the smallest.",
    ]);
  },
);

test("the day on which a file was made is not given as the day of its publication, but a book's is", async () => {
  const withDates = (dates: string) => (xml: string) => xml.replace(/<dc:title>/, `${dates}$&`);
  const created =
    "<dcterms:created>2020-01-02T00:00:00Z</dcterms:created><dcterms:modified>2021-03-04T00:00:00Z</dcterms:modified>";
  expect(
    await read(edited("report.docx", "docProps/core.xml", () => `<core>${created}</core>`)),
  ).toMatchObject({
    published: undefined,
    modified: "2021-03-04",
  });
  const meta =
    "<meta><creation-date>2020-01-02T00:00:00</creation-date><date>2021-03-04T00:00:00</date></meta>";
  expect(await read(edited("report.odt", "meta.xml", () => meta))).toMatchObject({
    published: undefined,
    modified: "2021-03-04",
  });
  const book = edited("report.epub", "OEBPS/content.opf", withDates("<dc:date>1999-05-06</dc:date>"));
  expect((await read(book)).published).toBe("1999-05-06");
});

test.each(["report.docx", "report.doc", "report.epub", "ledger.xlsx", "ledger.xls", "deck.odp"])(
  "%s, cut short, says so",
  async (name) => {
    await expect(read(documentFixture(name).subarray(0, 1500))).rejects.toMatchObject({
      code: "unparseable",
      message: expect.stringContaining("cut short"),
    });
  },
);

test("a document with a password says so", async () => {
  const body = edited("report.odt", "META-INF/manifest.xml", (xml) =>
    xml.replace(/(full-path="content.xml"[^>]*)\/>/, "$1><manifest:encryption-data/></manifest:file-entry>"),
  );
  await expect(read(body)).rejects.toMatchObject({
    code: "unsupported_type",
    message: expect.stringContaining("password"),
  });
});

function compound(streams: Record<string, Uint8Array>): Uint8Array {
  const file = CFB.utils.cfb_new();
  for (const [name, bytes] of Object.entries(streams)) CFB.utils.cfb_add(file, name, Buffer.from(bytes));
  return CFB.write(file, { type: "buffer" });
}

test.each([
  ["a newer workbook", { EncryptionInfo: Buffer.alloc(200, 4), EncryptedPackage: Buffer.alloc(5000, 7) }],
  // The first record, then the one that says how the rest is encrypted.
  [
    "an older workbook",
    { Workbook: Buffer.from(`0908100000060500${"00".repeat(12)}2f0006000000abcd12340a000000`, "hex") },
  ],
])("%s with a password is said to be locked", async (_name, streams) => {
  await expect(read(compound(streams))).rejects.toMatchObject({
    code: "unsupported_type",
    message: expect.stringContaining("is locked"),
  });
});

test("an archive that is no document is unsupported", async () => {
  await expect(read(zipSync({ "notes.txt": strToU8("Tides") }))).rejects.toMatchObject({
    code: "unsupported_type",
    message: expect.stringContaining("archive"),
  });
});

test("an archive that would expand past the limit is refused", async () => {
  const padding = new Uint8Array(8);
  const parts = { ...unzipSync(documentFixture("report.docx")), "word/padding.xml": padding };
  const body = Buffer.from(zipSync(parts, { level: 0 }));
  // The size, when unpacked, of the last entry in the archive's index.
  body.writeUInt32LE(2 ** 28, body.lastIndexOf("PK\x01\x02") + 24);
  await expect(read(body)).rejects.toMatchObject({ code: "too_large" });
});

test("a damaged byte anywhere gives text or a named failure", async () => {
  const names = fc.constantFrom(
    "report.docx",
    "report.doc",
    "report.rtf",
    "ledger.xls",
    "ledger.xlsx",
    "report.epub",
    "facts/text.doc",
    "facts/text.rtf",
    "facts/sheets.xls",
    "deck.ppt.gz",
  );
  await fc.assert(
    fc.asyncProperty(names, fc.nat(), fc.nat(255), async (name, place, byte) => {
      const body = documentFixture(name);
      body[place % body.length] = byte;
      const outcome = await read(body).catch((error) => error);
      expect(outcome instanceof Failure ? !(outcome instanceof Bug) : outcome.markdown.length > 0).toBe(true);
    }),
    { seed: 17, numRuns: 400 },
  );
});
