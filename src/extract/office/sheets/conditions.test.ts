import { unzipSync, zipSync } from "fflate";
import { describe, expect, test } from "vitest";
import { documentFixture, editedFixture } from "../../../../fixtures/documents/read.js";
import { withWords } from "../../../../fixtures/notes.js";
import { extractDocument } from "../../extract.js";

const read = (body: Uint8Array) =>
  extractDocument({ url: "https://pages.example/file", mediaType: "", body }, { extractor: "builtin" }).then(
    withWords,
  );

const FILES = {
  xlsx: documentFixture("facts/conditions.xlsx"),
  xls: documentFixture("facts/conditions.xls"),
  ods: documentFixture("facts/conditions.ods"),
  "ods, with only the standard's rules": editedFixture("facts/conditions.ods", {
    "content.xml": (xml) =>
      xml.replace(/<calcext:conditional-formats>.*?<\/calcext:conditional-formats>/gs, ""),
  }),
};

describe.each(Object.entries(FILES))("%s", (format, body) => {
  test("leaves out white on white, and keeps white on a colour", async () => {
    const { markdown, notes } = await read(body);
    expect(markdown).toContain(
      "| Item | Count | Shed no. |\n| --- | --- | --- |\n| Rope | | East |\n| Oar | 7 | |\n| Sail | 2 | West |",
    );
    expect(notes?.[0]).toContain("hides");
  });

  test("strikes, converts, hides and reveals by a comparison", async () => {
    // LibreOffice writes no rule's number format into .xls.
    const weight = format === "xls" ? "2500 g" : "2.5 kg";
    expect((await read(body)).markdown).toContain(
      `| ~~Flour~~ | ~~Cancelled~~ | ${weight} | | |\n| Yeast | Open | 40 g | 15 | Overdue |`,
    );
  });

  test("keeps the cells of a rule that it cannot work out, and names them", async () => {
    const { markdown, notes } = await read(body);
    expect(markdown).toContain("| Rye | 46000 | 5 |\n| Oats | 99000 | 8 |");
    expect(notes?.[1]).toMatch(
      /A2:A3 of "Offers" \(from "Rye"\) may be struck out.*; C3 of "Offers" \(from "8"\) may be hidden/,
    );
  });

  test("applies every rule that holds in .xlsx, and elsewhere the first", async () => {
    expect((await read(body)).markdown).toContain(
      `| Upper | ${format === "xlsx" ? "~~50~~" : "50"} |\n| Lower | ~~5~~ |`,
    );
  });
});

test("a rule of .xls that is cut short is named, and the workbook still reads", async () => {
  const body = Buffer.from(FILES.xls);
  // A rule on the weights claims a font, for which its record has no room.
  const rule = body.indexOf("010703000000", 0, "hex");
  body.writeUInt8(0x04, rule + 9);
  const { markdown, notes } = await read(body);
  expect(markdown).toContain("| 2500 g |");
  expect(notes?.[1]).toContain('C2:C3 of "Orders"');
});

describe("as Excel writes it", () => {
  const STYLES = `<styleSheet><numFmts><numFmt numFmtId="164" formatCode="[White]0"/></numFmts>
    <fonts><font/><font><color theme="0"/></font><font><color theme="0" tint="-0.5"/></font><font><color indexed="9"/></font></fonts>
    <fills><fill/><fill><gradientFill/></fill></fills>
    <cellXfs><xf/><xf fontId="1"/><xf fontId="2"/><xf fontId="3"/><xf fontId="1" fillId="1"/><xf numFmtId="164"/></cellXfs>
    <dxfs><dxf><font><strike/></font></dxf><dxf><numFmt formatCode=";;;"/></dxf><dxf><numFmt formatCode="0%"/></dxf>
    <dxf><font><color theme="0"/></font><fill><patternFill><bgColor theme="4"/></patternFill></fill></dxf></dxfs></styleSheet>`;
  const words = (text: string) => `<c t="inlineStr"><is><t>${text}</t></is></c>`;
  const rule = (formula: string, more = 'dxfId="0"', range = "B1") =>
    `<conditionalFormatting sqref="${range}"><cfRule type="expression" ${more}><formula>${formula.replaceAll("<", "&lt;")}</formula></cfRule></conditionalFormatting>`;

  /** The cell B1, which holds 5, and the notes. */
  async function seen({ after = "", style = 0, beside = "", parts = {} }) {
    const row = `<row>${words("a")}<c s="${style}"><v>5</v></c>${beside}</row><row>${words("b")}${words("c")}</row>`;
    const { markdown, notes } = await read(
      editedFixture("ledger.xlsx", {
        "xl/styles.xml": () => STYLES,
        "xl/worksheets/sheet1.xml": () => `<worksheet><sheetData>${row}</sheetData>${after}</worksheet>`,
        ...parts,
      }),
    );
    return [/\| a \|(.*?)\|/.exec(markdown)?.[1]?.trim(), ...(notes ?? [])];
  }
  const HIDDEN = ["", expect.stringContaining("hides")];
  const named = (change: string) => ["5", expect.stringContaining(`B1 of "one" (from "5") may be ${change}`)];

  test.each([
    ["the theme's white", 1, HIDDEN],
    ["a shade of it", 2, ["5"]],
    ["the palette's white", 3, HIDDEN],
    ["white on a gradient", 4, ["5"]],
    ["a white number format", 5, HIDDEN],
  ])("%s", async (_name, style, expected) => expect(await seen({ style })).toEqual(expected));

  test("thousands of rules are named without being worked out", async () => {
    const { markdown, notes } = await read(
      editedFixture("ledger.xlsx", {
        "xl/styles.xml": () => STYLES,
        "xl/worksheets/sheet1.xml": () =>
          `<worksheet><sheetData><row>${words("a")}</row><row r="9000">${words("b")}</row></sheetData>${rule("TRUE", 'dxfId="0"', "A1:A9000").repeat(1000)}</worksheet>`,
      }),
    );
    expect(markdown).not.toContain("~~");
    expect(notes).toEqual([expect.stringMatching(/A1:A9000 of "one" may be struck out.* and 992 more/)]);
  });

  test("white stays on a table's style, a colour scale and a sheet's picture", async () => {
    const parts = {
      "xl/worksheets/_rels/sheet1.xml.rels": () =>
        '<Relationships><Relationship Id="r" Type="table" Target="/t.xml"/></Relationships>',
      "t.xml": () => '<table ref="A1:B2"/>',
    };
    expect(await seen({ style: 1, parts })).toEqual(["5"]);
    expect(await seen({ style: 1, after: "<picture/>" })).toEqual(["5"]);
    const after = '<conditionalFormatting sqref="B:B"><cfRule type="colorScale"/></conditionalFormatting>';
    expect((await seen({ style: 1, after }))[0]).toBe("5");
  });

  test.each([
    ['$C1<>""', "<c><v>0</v></c>", ["~~5~~"]],
    ['$C1<>""', "", ["5"]],
    ["$C1=0", "", ["~~5~~"]],
    ["$C1=0", '<c t="str"><f>""</f><v/></c>', ["5"]],
    ["C1", '<c t="b"><v>1</v></c>', ["~~5~~"]],
    ["C1=0.3", "<c><v>0.30000000000000004</v></c>", ["~~5~~"]],
    ["B1<=$C$1", "<c><v>4</v></c>", ["5"]],
    ['C1="done"', words("Done"), named("struck out")],
    ["C1<>1", '<c t="e"><v>#N/A</v></c>', named("struck out")],
    ["Other!C1=0", "", named("struck out")],
  ])("the rule %s beside %j", async (formula, beside, expected) => {
    expect(await seen({ after: rule(formula), beside })).toEqual(expected);
  });

  test.each([
    ["hides by a format", rule("B1=5", 'dxfId="1"'), HIDDEN],
    ["only colours", rule("ISODD(B1)", 'dxfId="3"'), ["5"]],
    ["may change the format", rule("ISODD(B1)", 'dxfId="2"'), named("shown in another number format")],
    [
      "is stopped",
      rule("B1=5", 'dxfId="0" priority="2"') + rule("B1>1", 'priority="1" stopIfTrue="1"'),
      ["5"],
    ],
    ["may be stopped", rule("ISODD(B1)", 'stopIfTrue="1"') + rule("B1=5"), named("struck out")],
    ["covers whole rows", rule('$A1="a"', 'dxfId="2"', "1:9"), ["500%"]],
    [
      "is in an extension",
      "<extLst><x14:conditionalFormatting><x14:cfRule><xm:f>B1=5</xm:f><x14:dxf><font><strike/></font></x14:dxf></x14:cfRule><xm:sqref>B1</xm:sqref></x14:conditionalFormatting></extLst>",
      ["~~5~~"],
    ],
  ])("a rule that %s", async (_name, after, expected) => expect(await seen({ after })).toEqual(expected));
});

test(".xlsb has its rules and its white text too", async () => {
  const varying = (value: number): number[] => (value < 128 ? [value] : [128 | (value & 127), value >> 7]);
  const record = (type: number, hex = "") => {
    const bytes = Buffer.from(hex.replaceAll(" ", ""), "hex");
    return Buffer.from([...varying(type), ...varying(bytes.length), ...bytes]);
  };
  const longs = (...values: number[]) => Buffer.from(Int32Array.from(values).buffer).toString("hex");
  const within = (type: number, ...inner: Buffer[]) => [
    record(type, longs(inner.length)),
    ...inner,
    record(type + 1),
  ];
  const font = (rgb: string) =>
    record(43, `c800 0000 9001 0000 00000000 05000000${rgb}ff 00 ${longs(1)}4100`);
  const style = (ink: number) => record(47, `0000 0000 0${ink}00 0000 0000 0000 1010 0200`);
  const row = (at: number, ...cells: [value: number, style: number][]) => [
    record(0, `${longs(at, 0)} 2c01 000000 ${longs(0)}`),
    ...cells.map(([value, own], column) => record(2, longs(column, own, value * 4 + 2))),
  ];
  const parts = unzipSync(documentFixture("facts/sheets.xlsb"));
  delete parts["xl/worksheets/_rels/sheet1.bin.rels"];
  parts["xl/styles.bin"] = Buffer.concat([
    record(278),
    ...within(611, font("000000"), font("ffffff")),
    ...within(626, style(0)),
    ...within(617, style(0), style(1)),
    ...within(505, record(507, "0000 0000 0100 1d00 0500 01")),
    record(279),
  ]);
  parts["xl/worksheets/sheet1.bin"] = Buffer.concat([
    record(129),
    record(145),
    ...row(0, [1, 0], [2, 0]),
    ...row(1, [3, 0], [40, 0]),
    ...row(2, [5, 1], [6, 0]),
    record(146),
    // A1:A3 is struck where the cell to its right is over 9.
    record(461, longs(1, 0, 1, 0, 2, 0, 0)),
    record(
      463,
      `${longs(2, 1, 0, 1, 0, 0, 0)} 0000 ${longs(11, 0, 0, -1, 11)} 4c${longs(0)}01c0 1e0900 0d ${longs(0)}`,
    ),
    record(464),
    record(462),
    record(130),
  ]);
  expect((await read(zipSync(parts))).markdown).toContain(
    "| 1 | 2 |\n| --- | --- |\n| ~~3~~ | 40 |\n| | 6 |",
  );
});
