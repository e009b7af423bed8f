// One source for each kind of document, as LibreOffice writes it in each format. See fixtures/documents/facts/.
import { describe, expect, test } from "vitest";
import { documentFixture, editedFixture } from "../../../fixtures/documents/read.js";
import { withWords } from "../../../fixtures/notes.js";
import { extractDocument } from "../extract.js";

const read = (body: Uint8Array) =>
  extractDocument({ url: "https://pages.example/file", mediaType: "", body }, { extractor: "builtin" }).then(
    withWords,
  );
const open = (name: string) => read(documentFixture(`facts/${name}`));

/** The third item names the formats into which LibreOffice does not write that fact. */
type Fact = [name: string, text: string, lackedBy?: string[]];

function testFacts(name: string, formats: string[], facts: Fact[]) {
  describe.each(formats)(`${name}.%s`, (format) => {
    test.each(facts.filter(([, , lackedBy]) => !lackedBy?.includes(format)))(
      "keeps %s",
      async (_fact, text) => {
        expect((await open(`${name}.${format}`)).markdown.replace("\u2011", "-")).toContain(text);
      },
    );
  });
}

const TEXTS = ["docx", "doc", "odt", "rtf"];
testFacts("text", TEXTS, [
  ["symbols and special hyphens", "Take 25 μl at ≥ 5 degrees, for 3-4 days of treatment."],
  ["exponents, direct and by style, and subscripts", "Count 10^−4 or 2^16 cells, or 110_2 in H2O."],
  ["other scripts", "Café, Ωμέγα, Привет."],
  ["boxes in Wingdings", "☑ Fasting ☐ Fed"],
  ["a bullet that is a ticked box", "- Bring a card\n- ☑ Consent given"],
  ["a form's boxes", "☐ Adult ☒ Child", ["rtf"]],
  ["a form's choice", "Ward: West\n"],
  ["changes as accepted, and no hidden text", "Return in 21 days.\n\nIt costs ~~80~~ 65 euros.[^1]"],
  ["a comment and its author", "The room holds 12.\n\n> Comment by Reviewer: Only 9 now."],
  ["a link and a text box", "See [the leaflet](https://clinic.example/leaflet).\n\nKeep away from heat."],
  ["automatic numbers", "4. Wash\n   - (a) hands\n   - (b) tools\n5. Dry\n\n# Part II: Tests"],
  [
    "merged cells and numbered rows",
    "| T1 | Blood | Monday | 30 |\n| T2 | Sight | Monday | |\n| Both | | Friday | 45 |",
  ],
  ["an embedded sheet", "Embedded sheet: Beds\n\n| Floor | Free |\n| --- | --- |\n| Top | 17 |", ["rtf"]],
  ["a footnote and the footer", "[^1]: With tax.\n\nFooter: Valid until 2031, page #"],
]);

test.each(TEXTS)("text.%s has its header once, and says what it leaves out", async (format) => {
  const { markdown, notes } = await open(`text.${format}`);
  expect(markdown.match(/.*form 88/g)).toEqual(["Header: Mill Lane clinic, form 88"]);
  expect(notes).toEqual([expect.stringContaining("tracked changes"), expect.stringContaining("hides")]);
});

testFacts("typed", TEXTS, [
  ["signs that are made by underlining", "Aged ≥ 65, at 7 ± 2, not < 5."],
  ["a fraction, and a tick in Monotype Sorts", "Add 1 1/2 cups ✔"],
  ["figures apart at a tab", "Oar 12; 500"],
  ["figures apart in a cell", "| Rope | 5; 250 |"],
  ["white text on a colour", "Banner\n\n| Item |"],
]);

test.each(TEXTS)("typed.%s leaves out white text on the bare page", async (format) => {
  expect(await open(`typed.${format}`)).toMatchObject({
    markdown: expect.stringContaining("Pay 600."),
    notes: [expect.stringContaining("hides")],
  });
});

describe.each(TEXTS)("white text in .%s", (format) => {
  test("is left out of a bare cell, and stays on the colour of a cell, a row, a table or a style", async () => {
    const { markdown, notes } = await open(`white.${format}`);
    expect(markdown.replaceAll("\n| --- | --- |", "").split("\n\n")).toEqual([
      "| Item | Days 2–6 |\n| Rope | 5 |\n| Oar | 7 |\n| Total | 12 |",
      "Then marked",
      "Open 9–5",
      "| Slab | 1 |\n| Tile | 2 |",
      "| Inner | 3 |\n| Core | 4 |",
    ]);
    expect(notes).toEqual([expect.stringContaining("hides")]);
  });

  test("stays on a coloured page", async () => {
    expect((await open(`night.${format}`)).markdown).toBe("Stars");
  });
});

testFacts(
  "cards",
  ["pptx", "odp", "ppt.gz"],
  [
    ["each figure with its words", "$5M\n\nSales\n\n40\n\nStaff"],
    ["its master's text", "Footer: All figures are estimates"],
    ["a hidden shape out", "Staff\n\nFooter", ["pptx"]],
  ],
);

testFacts(
  "beside",
  ["pptx", "odp", "ppt.gz"],
  [
    ["a chart's subtitle", "in millions"],
    ["what lies beside the slide apart", "Price 80\n\nBeside the slide, and not shown with it:\n\nPrice 99"],
  ],
);

testFacts(
  "text",
  ["epub"],
  [
    ["symbol fonts", "Take 25 μl at ≥ 5 degrees, for 3-4 days"],
    ["boxes in Wingdings", "☑ Fasting ☐ Fed"],
    ["merged cells", "| Sight | Monday | |"],
  ],
);

testFacts(
  "text",
  ["pdf"],
  [
    ["symbol fonts", "Take 25 μl at ≥ 5 degrees, for 3-4 days"],
    ["exponents and subscripts", "Count 10^−4 or 2^16 cells, or 110_2 in H2O."],
    ["boxes in Wingdings", "☑ Fasting ☐ Fed"],
    ["boxes that are drawn", "☐ Adult ☒ Child"],
    ["struck words", "Return in ~~14~~21 days.\n~~No refunds.~~\nIt costs ~~80~~ 65 euros."],
  ],
);

testFacts(
  "printed",
  ["pdf"],
  [
    ["the radio button that is chosen", "Pay by ☐ card ☒ cash"],
    ["a figure that is merged over rows", "| South | Punt | 30 |\n| East | Yawl | 30 |"],
  ],
);

testFacts(
  "plots",
  ["xls"],
  [
    [
      "a chart's title and gap",
      "Chart: By town (axes: Tons)\n\n| Category | Sales |\n| --- | --- |\n| Ely | 5 |\n| Hull | |\n| York | 7 |",
    ],
    ["a scatter chart of another sheet", "| X | Sales |\n| --- | --- |\n| 1.5 | 5 |"],
    ["a hidden sheet out of its charts", "| 4 | 7 |\n\nChart. It is not read"],
  ],
);

testFacts("arabic", ["pdf"], [["lam and alef in their order", "سلام على الأولاد، لا مال في العالم بلا عمل"]]);

testFacts(
  "sheets",
  ["xlsx", "xls", "ods", "xlsb"],
  [
    ["its name and its title", "## Stock 2031\n\nStock list\n\n| Shed | Item | Amount |"],
    ["a line break and a number's format", "| Upper | Flour, fine | 1,234.6 kg |"],
    ["a merged cell", "| Upper | Yeast |"],
    ["a symbol and an exponent", "5 μg in 10^3", ["xlsb"]],
    ["struck cells", "| Lower | ~~Salt~~ | ~~7~~ |", ["xlsb"]],
    ["a link and parts of a second", "| [Oven](https://mill.example/oven) | 02:03.552 |"],
    ["a result and a note", "| Sacks | 42 (Note: Two are torn) |"],
    ["a text box", "Counted on Sunday.", ["xlsb"]],
    ["tick boxes in their rows", "| Upper | ☒ Swept |\n| Lower | ☐ Swept |\n\n## Orders", ["xlsb"]],
    ["a row that a filter hides", "| Ely | 15 |\n| Hull | 123456789012 |"],
  ],
);

test.each(["xlsx", "xls", "ods"])("sheets.%s names what it hides, and gives none of it", async (format) => {
  const { markdown, notes } = await open(`sheets.${format}`);
  expect(markdown).not.toMatch(/secret|Draft/);
  expect(notes).toEqual([
    'Hidden sheets are left out: "Workings".',
    'Hidden cells are left out: column C and row 6 of "Stock 2031".',
  ]);
});

test.each(["docx", "doc", "odt"])("controls.%s gives what each control of its form shows", async (format) => {
  const { markdown, notes } = await open(`controls.${format}`);
  expect(markdown.replace(/\s+/g, " ")).toBe("Room: ☒ Café ☐ Bar Time: ☒ Evening Party: 14 guests");
  expect(notes ?? []).toEqual([]);
});

testFacts(
  "cells",
  ["xlsx", "xls", "ods"],
  [
    [
      "a value under each column that it spans, and a label once",
      "| Mill | closed | closed |\n| All others | | open |",
    ],
    ["a loss that only its colour shows, and figures on two lines", "| Loss | -5.00 | 12; 500 |"],
    ["a link that a formula makes", "| [Prices](https://mill.example/prices) |"],
    ["the separators of a foreign price, and a double strike", "| €1,250 | ~~70~~ 85 |"],
    [
      "the first row of data out of a wide header",
      "| Desk | Name | Name |\n| --- | --- | --- |\n| East | First | Last |",
    ],
  ],
);

testFacts(
  "slides",
  ["pptx", "odp", "ppt.gz"],
  [
    ["the title first, and a heading with its text", "## Slide 1: Baking\n\nBefore\n\nAdd 5 μg, not"],
    ["struck text", "not ~~9~~", ["ppt.gz"]],
    ["an exponent and lettered items", "After\n\nBake at 10^2 degrees\n\n- a) Cool\n- b) Slice"],
    ["a table's empty and merged cells", "| Upper | | 8 |\n| Upper | Rye | 3 |"],
    ["a chart's gap", "| May | |\n| June | 61 |\n| July | 4.5 |"],
    ["a scatter chart", "Chart: Rise by heat\n\n| X | Rise |\n| --- | --- |\n| 22.5 | 140 |\n| 31 | 205 |"],
    ["a chart's dates", "| 2031-03-01 | 6 |\n| 2031-03-02 | 8 |"],
  ],
);

testFacts(
  "charts",
  ["pptx"],
  [
    ["a doughnut's gap", "| A | 0.25 |\n| B | |\n| C | 0.755 |"],
    ["the sizes of bubbles", "| X | One | One (size) |\n| --- | --- | --- |\n| 1 | 2 | 30 |"],
    ["categories on two levels", "| 2030 / H2 | |\n| 2031 / H1 | 3 |"],
    ["bars and a line together", "| b | 2 | 1234567.891 |"],
  ],
);

describe("what LibreOffice does not write", () => {
  const withRows = (rows: string) =>
    editedFixture("ledger.xlsx", {
      "xl/worksheets/sheet1.xml": (xml) => xml.replace(/(?<=<sheetData>).*(?=<\/sheetData>)/s, rows),
    });
  const words = (text: string) => `<c t="inlineStr"><is><t>${text}</t></is></c>`;
  const withBody = (body: string) =>
    editedFixture("report.docx", {
      "word/document.xml": (xml) => xml.replace(/(?<=<w:body>).*(?=<w:sectPr)/s, body),
    });

  test("a shared formula without a result is given as it reads in each cell", async () => {
    const first = '<c><f t="shared" si="0" ref="B1:B2">A1+$A$1</f></c>';
    const rows = `<row>${words("a_x000D_b")}${first}</row><row><c><v>2</v></c><c><f t="shared" si="0"/></c></row>`;
    expect(await read(withRows(rows))).toMatchObject({
      markdown: "## one\n\n| a b | =A1+$A$1 |\n| --- | --- |\n| 2 | =A2+$A$1 |",
      notes: [expect.stringContaining("no result for 2 formulas")],
    });
  });

  test("so is an array's, in each of its cells", async () => {
    const rows = `<row>${words("a")}<c><f t="array" ref="B1:C1">A2:B2+1</f></c><c/></row><row>${words("b")}</row>`;
    expect((await read(withRows(rows))).markdown).toContain("| a | =A2:B2+1 | =A2:B2+1 |");
  });

  test("so is one in OpenDocument", async () => {
    const body = editedFixture("ledger.ods", {
      "content.xml": (xml) =>
        xml.replace("</table:table-row>", '<table:table-cell table:formula="of:=SUM([.B2:.B3])"/>$&'),
    });
    expect(await read(body)).toMatchObject({
      markdown: expect.stringContaining("| Share | =SUM(B2:B3) |"),
      notes: [expect.stringContaining("no result for 1 formula")],
    });
  });

  test("every row of a long sheet has the same columns, whether it is plain or not", async () => {
    const cellsOf = (at: number) => [
      `Boat ${at}`,
      at % 450 === 0 ? "a|b" : "",
      at === 999 ? "last" : "",
      String(at),
    ];
    const all = Array.from({ length: 1000 }, (_, at) => cellsOf(at));
    const { markdown } = await read(
      withRows(all.map((row) => `<row>${row.map(words).join("")}</row>`).join("")),
    );
    const lines = all.map(
      (row) => `|${row.map((cell) => (cell ? ` ${cell.replace("|", "\\|")} |` : " |")).join("")}`,
    );
    expect(markdown.split("\n").slice(2).toSpliced(1, 1)).toEqual(lines);
  });

  test("a workbook past the limit on cells is refused", async () => {
    await expect(
      read(withRows(`<row>${"<c><v>1</v></c>".repeat(10)}</row>`.repeat(150_001))),
    ).rejects.toMatchObject({
      code: "too_large",
      message: expect.stringContaining("1.5 million cells"),
    });
  });

  test("a moved paragraph stands once, a deleted row is gone, and a deleted mark joins two paragraphs", async () => {
    const run = (text: string) => `<w:r><w:t>${text}</w:t></w:r>`;
    const row = (properties: string, text: string) =>
      `<w:tr><w:trPr>${properties}</w:trPr>${`<w:tc><w:p>${run(text)}</w:p></w:tc>`.repeat(2)}</w:tr>`;
    const body = `<w:p><w:pPr><w:rPr><w:del/></w:rPr></w:pPr><w:moveFrom>${run("Moved")}</w:moveFrom>${run("One ")}</w:p>
      <w:p>${run("line ")}<w:moveTo>${run("Moved")}</w:moveTo></w:p><w:tbl>${row("", "a")}${row("<w:del/>", "b")}${row("", "c")}</w:tbl>`;
    expect((await read(withBody(body))).markdown).toBe(
      "One line Moved\n\n| a | a |\n| --- | --- |\n| c | c |",
    );
  });

  test("the rest of a merged cell whose first row is deleted does not join the cell above", async () => {
    const cell = (text: string, merge = "") =>
      `<w:tc><w:tcPr>${merge}</w:tcPr><w:p><w:r><w:t>${text}</w:t></w:r></w:p></w:tc>`;
    const body = `<w:tbl><w:tr>${cell("North")}${cell("Raft")}</w:tr>
      <w:tr><w:trPr><w:del/></w:trPr>${cell("South", '<w:vMerge w:val="restart"/>')}${cell("Yawl")}</w:tr>
      <w:tr>${cell("", "<w:vMerge/>")}${cell("Punt")}</w:tr></w:tbl>`;
    expect((await read(withBody(body))).markdown).toBe("| North | Raft |\n| --- | --- |\n| | Punt |");
  });

  test("white text stays when a drawing may lie behind it", async () => {
    const body =
      '<w:p><w:r><w:drawing><wp:anchor/></w:drawing></w:r><w:r><w:rPr><w:color w:val="FFFFFF"/></w:rPr><w:t>Cover</w:t></w:r></w:p>';
    expect((await read(withBody(body))).markdown).toBe("Cover");
  });

  test.each([
    ["Banded", "Head"],
    ["Based", "Head"],
    ["Grid", ""],
  ])("white text in a table of the style %s reads as %j", async (style, seen) => {
    const run =
      '<w:r><w:rPr><w:color w:val="FFFFFF" w:themeColor="background1"/></w:rPr><w:t>Head</w:t></w:r>';
    const table = `<w:tbl><w:tblPr><w:tblStyle w:val="${style}"/></w:tblPr><w:tr><w:tc><w:p>${run}</w:p></w:tc></w:tr></w:tbl>`;
    const body = editedFixture("report.docx", {
      "word/document.xml": (xml) =>
        xml.replace(/(?<=<w:body>).*(?=<w:sectPr)/s, `${table}<w:p><w:r><w:t>End</w:t></w:r></w:p>`),
      "word/styles.xml": () =>
        `<w:styles><w:style w:styleId="Grid"/><w:style w:styleId="Based"><w:basedOn w:val="Banded"/></w:style>
        <w:style w:styleId="Banded"><w:tblStylePr><w:tcPr><w:shd w:fill="4472C4"/></w:tcPr></w:tblStylePr></w:style></w:styles>`,
    });
    expect((await read(body)).markdown).toBe(`${seen}\n\nEnd`.trim());
  });

  test("a level that only the first level restarts counts on under the second", async () => {
    const level = (depth: number, more = "") =>
      `<w:lvl w:ilvl="${depth}"><w:start w:val="1"/>${more}<w:lvlText w:val="(%${depth + 1})"/></w:lvl>`;
    const item = (depth: number) =>
      `<w:p><w:pPr><w:numPr><w:ilvl w:val="${depth}"/><w:numId w:val="1"/></w:numPr></w:pPr><w:r><w:t>L${depth}</w:t></w:r></w:p>`;
    const body = editedFixture("report.docx", {
      "word/document.xml": (xml) =>
        xml.replace(/(?<=<w:body>).*(?=<w:sectPr)/s, [0, 1, 2, 1, 2, 0, 1, 2].map(item).join("")),
      "word/numbering.xml": () =>
        `<w:numbering><w:abstractNum w:abstractNumId="1">${level(0)}${level(1)}${level(2, '<w:lvlRestart w:val="1"/>')}</w:abstractNum>
        <w:num w:numId="1"><w:abstractNumId w:val="1"/></w:num></w:numbering>`,
    });
    expect((await read(body)).markdown.match(/\d(?=\) L2)/g)).toEqual(["1", "2", "1"]);
  });

  test.each([
    ["false", "(AB) Last"],
    ["true", "(BB) Last"],
  ])("OpenDocument's 28th lettered item, with num-letter-sync %s, is %s", async (isSynced, item) => {
    const style = `<text:list-style style:name="Far"><text:list-level-style-number text:level="1" text:start-value="28"
      style:num-format="A" style:num-prefix="(" style:num-suffix=")" style:num-letter-sync="${isSynced}"/></text:list-style>`;
    const list = `<text:list text:style-name="Far"><text:list-item><text:p>Last</text:p></text:list-item></text:list>`;
    const body = editedFixture("report.odt", {
      "content.xml": (xml) =>
        xml.replace(/<\/office:automatic-styles>/, `${style}$&`).replace("</office:text>", `${list}$&`),
    });
    expect((await read(body)).markdown).toContain(item);
  });

  const withFormat = (pattern: string, value: number) =>
    editedFixture("ledger.xlsx", {
      "xl/styles.xml": () =>
        `<styleSheet><numFmts><numFmt numFmtId="164" formatCode="${pattern}"/></numFmts><cellXfs><xf/><xf numFmtId="164"/></cellXfs></styleSheet>`,
      "xl/worksheets/sheet1.xml": () =>
        `<worksheet><sheetData><row>${words("a")}<c s="1"><v>${value}</v></c></row></sheetData></worksheet>`,
    });

  test.each([
    ["h:mm", -0.25, "-6:00"],
    ["0;[Red](0)", -5, "(5)"],
    ["[Blue]0;[Red]0;0", -5, "-5"],
    ["0;0", -5, "5"],
    ["Q\\ yyyy", 46100, "2026-03-19"],
    ["\\WWW", 46100, "2026-03-19"],
    ["\\Q\\Q0", 3, "QQ3"],
  ])("the format %s gives %d as %s", async (pattern, value, shown) => {
    expect((await read(withFormat(pattern, value))).markdown).toContain(`| a | ${shown} |`);
  });

  test.each([";;;", "0;&quot;&quot;", "0;;0"])(
    "a value that the format %s hides is told of",
    async (pattern) => {
      expect((await read(withFormat(pattern, -5))).notes).toEqual([expect.stringContaining("hides")]);
    },
  );

  test("so is one in OpenDocument", async () => {
    const body = editedFixture("ledger.ods", {
      "content.xml": (xml) =>
        xml.replace(
          "</table:table-row>",
          '<table:table-cell office:value="5"><text:p/></table:table-cell>$&',
        ),
    });
    expect((await read(body)).notes).toEqual([expect.stringContaining("hides")]);
  });

  test("a chart counts its dates from the same day as its workbook", async () => {
    const relation = (kind: string) =>
      `<Relationships><Relationship Id="r" Type="${kind}" Target="/xl/${kind}.xml"/></Relationships>`;
    const numbers = (pattern: string) =>
      `<numRef><numCache><formatCode>${pattern}</formatCode><pt idx="0"><v>43830</v></pt></numCache></numRef>`;
    const body = editedFixture("ledger.xlsx", {
      "xl/workbook.xml": (xml) => xml.replace("<workbookPr", '$& date1904="1"'),
      "xl/worksheets/_rels/sheet1.xml.rels": () => relation("drawing"),
      "xl/drawing.xml": () => '<wsDr><graphicData><chart r:id="r"/></graphicData></wsDr>',
      "xl/_rels/drawing.xml.rels": () => relation("chart"),
      "xl/chart.xml": () =>
        `<chartSpace><chart><plotArea><lineChart><ser><cat>${numbers("yyyy-mm-dd")}</cat><val>${numbers("0")}</val></ser></lineChart></plotArea></chart></chartSpace>`,
    });
    expect((await read(body)).markdown).toContain("| 2024-01-01 | 43830 |");
  });

  test("a symbol font that Word sets only for letters beyond ASCII leaves the others alone", async () => {
    const body =
      '<w:p><w:r><w:rPr><w:rFonts w:hAnsi="Symbol"/></w:rPr><w:t>5 mg or 9 \uF06Dg</w:t></w:r></w:p>';
    expect((await read(withBody(body))).markdown).toBe("5 mg or 9 μg");
  });

  test("an object that cannot be read is marked in its sentence", async () => {
    const body =
      '<w:p><w:r><w:t>Let </w:t><w:object><o:OLEObject r:id="gone"/></w:object><w:t> be 4.</w:t></w:r></w:p>';
    expect(await read(withBody(body))).toMatchObject({
      markdown: "Let [embedded object] be 4.",
      notes: [expect.stringContaining("1 object of another program")],
    });
  });

  const rtf = async (body: string) => (await read(Buffer.from(`{\\rtf1\\ansi ${body}}`))).markdown;

  test("RTF from Word keeps a form's tick, a symbol field and a code page", async () => {
    const box = (result: number) =>
      `{\\field{\\*\\fldinst FORMCHECKBOX {\\*\\formfield{\\fftype1\\ffres${result}\\ffdefres0}}}{\\fldrslt}}`;
    const symbol = '{\\field{\\*\\fldinst SYMBOL 109 \\\\f "Symbol"}{\\fldrslt}}';
    const fonts = "{\\fonttbl{\\f1\\fcharset204 Arial;}}";
    expect(await rtf(`${fonts}${box(1)} A ${box(25)} B 5${symbol}g {\\f1\\'e4\\'e0}`)).toBe("☒ A ☐ B 5μg да");
  });

  test("a white dash in RTF stays on its paragraph's colour", async () => {
    const colours = "{\\colortbl;\\red255\\green255\\blue255;\\red0\\green0\\blue128;}";
    expect(await rtf(`${colours}\\cbpat2\\cf1 2\\endash 6 hours`)).toBe("2–6 hours");
  });

  test("text that was moved in RTF stands once", async () => {
    expect(await rtf("{\\mvf Moved }Stays {\\mvt moved}")).toBe("Stays moved");
  });

  test("a header that is a number stays, and one that is only the page's number does not", async () => {
    expect(await rtf("{\\header 7731\\par}{\\footer Page \\chpgn\\par}Text")).toBe("Header: 7731\n\nText");
  });

  test("RTF keeps an embedded workbook", async () => {
    const data = `01050000${documentFixture("ledger.xls").toString("hex")}`;
    expect(await rtf(`{\\object\\objemb{\\*\\objdata ${data}}}`)).toContain("| 2026-03-15 | | 40 | 5% |");
  });
});
