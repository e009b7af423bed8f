import fc from "fast-check";
import { strFromU8, strToU8, unzipSync, zipSync } from "fflate";
import { expect, test } from "vitest";
import { documentFixture } from "../../../fixtures/documents/read.js";
import { withWords } from "../../../fixtures/notes.js";
import { Bug, Failure } from "../../contract/failure.js";
import { extractDocument } from "../extract.js";

const read = (body: Uint8Array) =>
  extractDocument(
    { url: "https://pages.example/download", mediaType: "text/html", body },
    { extractor: "builtin" },
  ).then(withWords);

function edited(name: string, part: string, edit: (xml: string) => string) {
  const parts = unzipSync(documentFixture(name));
  return zipSync({ ...parts, [part]: strToU8(edit(strFromU8(parts[part] ?? new Uint8Array()))) });
}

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

test.each([
  ["xlsx", "one"],
  ["ods", "one"],
  ["xls", "Sheet 1"],
])("the only sheet of a .%s is a section, with its cells as they are shown", async (extension, name) => {
  expect((await read(documentFixture(`ledger.${extension}`))).markdown).toBe(
    `## ${name}\n\n| Date | Paid in | Paid out | Share |\n| --- | --- | --- | --- |\n| 2026-03-14 | 120.5 | | 12% |\n| 2026-03-15 | | 40 | 5% |`,
  );
});

test.each(["pptx", "odp"])("each slide of a .%s is a section, with or without a title", async (extension) => {
  const { markdown } = await read(documentFixture(`deck.${extension}`));
  expect(markdown.split("\n\n")).toEqual([
    "## Slide 1: Spring tides",
    "They follow the new moon.",
    "> Mention the full moon too.",
    "## Slide 2",
    "This slide has no title.",
    "## Slide 3",
    "## Slide 4: Neap tides",
    "They are the smallest.",
  ]);
});

test("an old presentation is read, and says that its slides may run together", async () => {
  expect(await read(documentFixture("deck.ppt.gz"))).toMatchObject({
    markdown: expect.stringMatching(/^## Spring tides.*They are the smallest\.$/s),
    notes: [expect.stringContaining("without a title")],
  });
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
  );
  await fc.assert(
    fc.asyncProperty(names, fc.nat(), fc.nat(255), async (name, place, byte) => {
      const body = documentFixture(name);
      body[place % body.length] = byte;
      const outcome = await read(body).catch((error) => error);
      expect(outcome instanceof Failure ? !(outcome instanceof Bug) : outcome.markdown.length > 0).toBe(true);
    }),
    { seed: 17, numRuns: 150 },
  );
});
