import fc from "fast-check";
import { expect, test } from "vitest";
import { withWords } from "../../../fixtures/notes.js";
import { extractDocument } from "../extract.js";

const read = (body: string | Uint8Array, mediaType = "text/csv", path = "data") =>
  extractDocument(
    { url: `https://pages.example/${path}`, mediaType, body: Buffer.from(body) },
    { extractor: "builtin" },
  ).then(withWords);

const CSV = "Port,Paid in,Paid out\nEast,,40\nWest,12,\n";
const TABLE = "| Port | Paid in | Paid out |\n| --- | --- | --- |\n| East | | 40 |\n| West | 12 | |";

test.each([
  ...[",", ";", "\t", "|", ":", "~", ", "].map((separator): [string, string] => [
    JSON.stringify(separator),
    CSV.replaceAll(",", separator),
  ]),
  ["Excel's sep= line", `sep=;\r\n${CSV.replaceAll(",", ";")}`],
  ["mixed line ends", CSV.replace("\n", "\r\n").replace("40\n", "40\r")],
  ["a terminal's colours", CSV.replace("East", "\x1b[32mEast\x1b[0m")],
  ["UTF-16", Buffer.from(`\uFEFF${CSV}`, "utf16le")],
  ["every cell quoted", CSV.replace(/[^,\n]+/g, '"$&"')],
  ["empty rows and a trailing separator", `,,\n${CSV.replaceAll("\n", ",\n\n")},,,\n`],
])("a file with %s gives the same table", async (_name, body) => {
  expect(await read(body)).toMatchObject({ markdown: TABLE, notes: [] });
});

test.each([
  ["application/vnd.ms-excel", "export"],
  ["text/plain", "data.CSV"],
  ["text/plain", "data.txt"],
  ["", ""],
])("it is known when sent as '%s' at /%s", async (type, path) => {
  expect((await read(CSV, type, path)).markdown).toBe(TABLE);
});

test.each([
  "Tides rise, and fall.\nShips come, and go.\nGulls cry, and fly.",
  "a = 1;\nb = 2;\nc = 3;",
  "| a | b |\n|---|---|\n| 1 | 2 |",
  "\tone\n\ttwo\n\tthree",
])("text is not taken for a table: %j", async (text) => {
  expect((await read(text, "text/plain")).markdown).toBe(text);
});

test("decimal commas and quoted separators stay in their cells", async () => {
  expect((await read('Port;Metres\n"East; inner";4,2\nWest;3,9')).markdown).toContain(
    "| East; inner | 4,2 |\n| West | 3,9 |",
  );
});

test("a title above the header stays above the table", async () => {
  expect((await read(`# Harbour dues,,\nMarch 2026\n\n${CSV}`)).markdown).toBe(
    `\\# Harbour dues\n\nMarch 2026\n\n${TABLE}`,
  );
});

test("a row that is too long, and a quote that is never closed, lose nothing and are told of", async () => {
  expect(await read(`${CSV}North,1,200,5`)).toMatchObject({
    markdown: expect.stringContaining("| North | 1 | 200 | 5 |"),
    notes: [expect.stringContaining("Row 3")],
  });
  expect(await read(CSV.replace("East", '"East'))).toMatchObject({
    markdown: TABLE.replace("East", '"East'),
    notes: [expect.stringContaining("never closed")],
  });
});

test("whatever a cell holds, each row stays one line with the same number of cells", async () => {
  const cell = fc.string({ unit: fc.constantFrom("a", "|", "\\", "\n", '"', ",", ";", "`", " ", "<b>") });
  await fc.assert(
    fc.asyncProperty(fc.array(fc.tuple(cell, cell), { minLength: 1 }), async (rows) => {
      const lines = rows.map((row) => `x,${row.map((text) => `"${text.replaceAll('"', '""')}"`)}`);
      const { markdown } = await read(["a,b,c", ...lines].join("\n"));
      const widths = markdown.split("\n").map((line) => line.replaceAll("\\|", "").split("|").length);
      expect(widths).toEqual(Array(rows.length + 2).fill(5));
    }),
    { seed: 17 },
  );
});

test("a long file keeps each row whole, wherever a piece of it ends", async () => {
  const cellOf = (at: number) => (at < 4000 ? `"line\n${at}, more"` : `line ${at}`);
  const rows = Array.from(
    { length: 12_000 },
    (_, at) => `${cellOf(at)},${at},${at === 11_999 ? "last" : ""}`,
  );
  const lines = (await read(["a,b,c", ...rows].join("\r\n"))).markdown.split("\n");
  expect(lines.slice(2, -1)).toEqual(
    rows.slice(0, -1).map((_, at) => `| line ${at}${at < 4000 ? ", more" : ""} | ${at} | |`),
  );
  expect(lines.at(-1)).toBe("| line 11999 | 11999 | last |");
});

test.each([
  ["times", "10:30\n11:45"],
  ["names", "Full name\nAl Bo"],
  ["decimal commas", "Price\n1,50\n2,75"],
])("one column of %s is not split", async (_name, body) => {
  expect((await read(body)).markdown.replace("\n| --- |", "")).toBe(body.replace(/.+/g, "| $& |"));
});

test("figures on two lines of a cell do not become one number", async () => {
  expect((await read('Port,Tons\nEast,"12\r\n500"')).markdown).toContain("| East | 12; 500 |");
});
