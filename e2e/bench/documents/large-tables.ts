// Finding one row near the end of a large table, and refusing one that is past the limit.
import { editedFixture } from "../../../fixtures/documents/read.js";
import { MAX_BODY_BYTES } from "../../../src/config/limits.js";
import { serve } from "./serve.js";

const TARGET_SECONDS = 15;
const WANTED = "Albatross";

/** Ten cells: two names, of which one is in no other row, and eight numbers. */
const rowsOf = (count: number): (string | number)[][] =>
  Array.from({ length: count }, (_, at) => [
    `Boat ${at}`,
    at === count - 7 ? WANTED : `Quay ${at % 50}`,
    ...[3, 7, 11, 13, 17, 19, 23, 29].map((step) => ((at * step) % 99_991) / (step > 15 ? 100 : 1)),
  ]);

/** As Excel writes it, with shared strings and each cell's name. */
function xlsx(count: number, afterRows = ""): Uint8Array {
  const strings = new Map<string, number>();
  const indexOf = (text: string): number => strings.get(text) ?? strings.set(text, strings.size).size - 1;
  const cell = (value: string | number, name: string): string =>
    typeof value === "number"
      ? `<c r="${name}"><v>${value}</v></c>`
      : `<c r="${name}" t="s"><v>${indexOf(value)}</v></c>`;
  const rows = rowsOf(count).map(
    (row, at) =>
      `<row r="${at + 1}">${row.map((value, column) => cell(value, `${"ABCDEFGHIJ"[column]}${at + 1}`)).join("")}</row>`,
  );
  return editedFixture("ledger.xlsx", {
    "xl/worksheets/sheet1.xml": (xml) =>
      xml.replace(/(?<=<sheetData>).*<\/sheetData>/s, `${rows.join("")}</sheetData>${afterRows}`),
    "xl/styles.xml": (xml) =>
      xml.replace(/(?=<\/styleSheet>)/, "<dxfs><dxf><font><strike/></font></dxf></dxfs>"),
    "xl/sharedStrings.xml": () =>
      `<sst>${[...strings.keys()].map((text) => `<si><t>${text}</t></si>`).join("")}</sst>`,
  });
}

/** As LibreOffice writes it. */
function ods(count: number): Uint8Array {
  const cell = (value: string | number): string => {
    const kind = typeof value === "number" ? "float" : "string";
    const stored = kind === "float" ? ` office:value="${value}"` : "";
    return `<table:table-cell office:value-type="${kind}"${stored} calcext:value-type="${kind}"><text:p>${value}</text:p></table:table-cell>`;
  };
  const rows = rowsOf(count).map(
    (row) => `<table:table-row table:style-name="ro1">${row.map(cell).join("")}</table:table-row>`,
  );
  return editedFixture("ledger.ods", {
    "content.xml": (xml) => xml.replace(/<table:table-row.*<\/table:table-row>/s, rows.join("")),
  });
}

const csv = (count: number): Buffer => Buffer.from(rowsOf(count).join("\n"));
const digits = (count: number): string =>
  Array.from(
    { length: count },
    (_, at) => `${at % 997},${at === count - 7 ? WANTED : 1},2,3,4,5,6,7,8,${at % 10}`,
  ).join("\n");
const ROWS_AT_CSV_LIMIT = Math.floor((MAX_BODY_BYTES / csv(250_000).length) * 250_000 * 0.99);

const STRIKING_RULE = `<conditionalFormatting sqref="A1:J200000"><cfRule type="expression" dxfId="0" priority="1">
  <formula>$B1="Quay 1"</formula></cfRule></conditionalFormatting>`;

const CASES: [name: string, file: string, make: () => Uint8Array, isRefused?: true][] = [
  ["Excel, 100,000 rows", "a.xlsx", () => xlsx(100_000)],
  ["OpenDocument, 100,000 rows", "b.ods", () => ods(100_000)],
  ["CSV, 100,000 rows", "c.csv", () => csv(100_000)],
  ["CSV, just under its limit", "d.csv", () => csv(ROWS_AT_CSV_LIMIT)],
  ["CSV, just under its limit, in 700,000 rows of digits", "h.csv", () => Buffer.from(digits(700_000))],
  ["Excel, just under its limit", "e.xlsx", () => xlsx(149_000)],
  ["The same, under a conditional format", "i.xlsx", () => xlsx(149_000, STRIKING_RULE)],
  ["Excel, 250,000 rows", "f.xlsx", () => xlsx(250_000), true],
  ["CSV, 300,000 rows", "g.csv", () => csv(300_000), true],
];

export async function printLargeTables(): Promise<void> {
  console.log(
    "\n### A row near the end, of 10 cells\n\n| Table | Result | CPU, s | Clock, s |\n| --- | --- | --- | --- |",
  );
  for (const [name, file, make, isRefused] of CASES) {
    const body = make();
    const { client, origin, close } = await serve(() => body);
    const [before, started] = [process.cpuUsage(), performance.now()];
    const [page] = (await client.read({ picks: [`${origin}/${file}`], query: WANTED })).pages;
    const [{ user, system }, seconds] = [process.cpuUsage(before), (performance.now() - started) / 1000];
    await close();
    const result = page?.error_code ?? (page?.content.includes(`| ${WANTED} |`) ? "found" : "not found");
    console.log(`| ${name} | ${result} | ${((user + system) / 1e6).toFixed(1)} | ${seconds.toFixed(1)} |`);
    if (result !== (isRefused ? "too_large" : "found") || seconds > TARGET_SECONDS) process.exitCode = 1;
  }
}
