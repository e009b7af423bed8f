import { describe, expect, test } from "vitest";
import { area, buildPdf, rule, text } from "../../../../fixtures/pages/pdf.js";
import { plainCharacters } from "../characters.js";
import { extractPdf } from "../pdf.js";
import type { Run } from "../runs.js";
import { layOutPage } from "./page.js";

const open = (drawing: string[], entries?: string) => extractPdf(buildPdf([{ drawing, entries }]));
const read = async (drawing: string[], entries?: string) =>
  (await open(drawing, entries)).markdown.replace("## Page 1\n\n", "");

const SENTENCE = "The sea rises and falls twice a day on most coasts.";

describe("text", () => {
  test("headings are marked below the page's level, and the largest is the title", async () => {
    const page = await open([
      text(50, 60, "On tides", "plain", 20),
      text(50, 100, "2.1 Springs", "bold"),
      text(50, 113, SENTENCE),
      text(50, 140, "Neaps", "bold"),
      text(50, 153, SENTENCE),
    ]);
    expect(page.title).toBe("On tides");
    expect(page.markdown).toBe(
      `## Page 1\n\n### On tides\n\n#### 2.1 Springs\n\n${SENTENCE}\n\n##### Neaps\n\n${SENTENCE}`,
    );
  });

  test("lists keep their numbers and their nesting", async () => {
    const items: [number, string][] = [
      [50, "1. Moor the boat."],
      [70, "\x95 Bow line"],
      [70, "\x95 Stern line"],
      [50, "2. Pay the dues."],
    ];
    expect(await read(items.map(([x, words], at) => text(x, 100 + 12 * at, words)))).toBe(
      "1. Moor the boat.\n   - Bow line\n   - Stern line\n2. Pay the dues.",
    );
  });

  test("code is fenced with its indentation, even where it lines up like a table", async () => {
    const code = [
      "if tide.is_high():",
      "    a   = 1   # sail",
      "    bcd = 22  # soon",
      "    e   = 3   # now",
      "",
      "## Page 9",
    ];
    expect(
      await read([text(50, 70, SENTENCE), ...code.map((line, at) => text(50, 100 + 12 * at, line, "code"))]),
    ).toBe(`${SENTENCE}\n\n\`\`\`\n${code.join("\n").replace("## Page", " ## Page")}\n\`\`\``);
  });

  test("an exponent is marked, and markup in the text stays text", async () => {
    expect(await read([text(50, 100, "<b> 10"), text(81.2, 96, "22", "plain", 7), text(92, 100, "kg")])).toBe(
      "\\<b> 10^22 kg",
    );
  });

  test("a stamp in the margin comes after the text", async () => {
    const stamp = "BT /F 20 Tf 0 1 -1 0 30 300 Tm (arXiv:2601.00001v1) Tj ET";
    expect(await open([stamp, text(50, 100, SENTENCE)])).toMatchObject({
      title: "",
      markdown: `## Page 1\n\n${SENTENCE}\n\narXiv:2601.00001v1`,
    });
  });

  test("only a link to the web is kept", async () => {
    const link = (y: number, uri: string) =>
      `<< /Subtype /Link /Rect [48 ${y} 90 ${y + 12}] /A << /S /URI /URI (${uri}) >> >>`;
    expect(
      await read(
        [text(50, 100, "Tables"), text(50, 140, "Script")],
        `/Annots [${link(690, "https://a.example/t")} ${link(650, "javascript:go")}]`,
      ),
    ).toBe("[Tables](https://a.example/t)\n\nScript");
  });

  test("a drawing is a figure, and a box behind text is not", async () => {
    const bars = [0, 1, 2, 3].map((at) => area(100 + 30 * at, 300 - 25 * at, 20, 40 + 25 * at));
    const lookOf = async (shapes: string[]) =>
      (await open([...shapes, text(50, 100, SENTENCE)])).pdf?.pages?.[0]?.look;
    expect(await lookOf(bars)).toBe("figure");
    expect(await lookOf(["0.9 g", area(40, 60, 300, 90), "0 g"])).toBeUndefined();
  });
});

describe("tables", () => {
  const rowsAt = (xs: number[], rows: string[][], top = 100, step = 14) =>
    rows.flatMap((row, line) =>
      row.flatMap((cell, at) => (cell ? text(xs[at] ?? 0, top + step * line, cell) : [])),
    );
  const LEDGER = [
    ["Date", "Paid in", "Paid out"],
    ["1 May", "120.50", ""],
    ["2 May", "", "40.00"],
    ["3 May", "", "7.25"],
  ];
  const TABLE =
    "| Date | Paid in | Paid out |\n| --- | --- | --- |\n| 1 May | 120.50 | |\n| 2 May | | 40.00 |\n| 3 May | | 7.25 |";
  const ledger = rowsAt([50, 150, 250], LEDGER);
  const uprights = [45, 145, 245, 345].map((x) => rule(x, 89, x, 145));
  const levels = (ys: number[]) => ys.map((y) => rule(45, y, 345, y));

  test.each([
    ["no rules", ledger],
    ["every rule", [...uprights, ...levels([89, 103, 117, 131, 145]), ...ledger]],
    ["no rules between its rows", [...uprights, ...levels([89, 103, 145]), ...ledger]],
    ["only level rules", [...levels([89, 103, 145]), ...ledger]],
    [
      "its columns drawn one after the other",
      [0, 1, 2].flatMap((at) =>
        rowsAt(
          [50 + 100 * at],
          LEDGER.map((row) => row.slice(at, at + 1)),
        ),
      ),
    ],
    ["the page on its side", ["0 1 -1 0 800 0 cm", ...ledger]],
  ])("money paid out stays so in a table with %s", async (_name, drawing) => {
    expect(await read(drawing)).toBe(TABLE);
  });

  test("columns that are never both filled stay apart without a header", async () => {
    const rows = [
      ["1 May", "120.50", ""],
      ["2 May", "", "40.00"],
      ["3 May", "9.00", ""],
      ["4 May", "", "7.25"],
    ];
    expect(await read(rowsAt([50, 150, 250], rows))).toContain(
      "| | | |\n| --- | --- | --- |\n| 1 May | 120.50 | |\n| 2 May | | 40.00 |",
    );
  });

  test("a wrapped label is one cell, and a head over several columns is over each", async () => {
    const rows = [
      ["Port", "In", "Out", "In", "Out"],
      ["Ships of the inner", "", "", "", ""],
      ["harbour", "1", "2", "3", "4"],
      ["Others", "5", "6", "7", "8"],
    ];
    const heads = [
      text(170, 84, "2025"),
      text(270, 84, "2026"),
      rule(148, 88, 220, 88),
      rule(248, 88, 320, 88),
      rule(45, 103, 320, 103),
    ];
    expect(await read([...heads, ...rowsAt([50, 150, 200, 250, 300], rows)])).toBe(
      "| | 2025 | 2025 | 2026 | 2026 |\n| --- | --- | --- | --- | --- |\n| Port | In | Out | In | Out |\n| Ships of the inner harbour | 1 | 2 | 3 | 4 |\n| Others | 5 | 6 | 7 | 8 |",
    );
  });

  test("a cell of two lines stays with the figures that are centred beside it", async () => {
    const rows = rowsAt(
      [50, 150, 250],
      [
        ["Date", "Details", "Paid in"],
        ["1 May", "Opening balance", "10.00"],
      ],
    );
    const centred = [
      text(50, 134, "2 May"),
      text(150, 128, "Salary"),
      text(150, 140, "Ref 12"),
      text(250, 134, "25.00"),
    ];
    expect(await read([...rows, ...centred])).toContain(
      "| 1 May | Opening balance | 10.00 |\n| 2 May | Salary Ref 12 | 25.00 |",
    );
  });

  test("a row of words is not taken for the end of the row above", async () => {
    const rows = [
      ["Feature", "Basic", "Pro"],
      ["Import", "yes", "yes"],
      ["audit log", "", "yes"],
    ];
    expect(await read(rowsAt([50, 150, 250], rows))).toContain(
      "| Import | yes | yes |\n| audit log | | yes |",
    );
  });

  test("the text around a table stays outside it", async () => {
    expect(await read([text(50, 84, SENTENCE), ...ledger, text(50, 158, SENTENCE)])).toBe(
      `${SENTENCE}\n\n${TABLE}\n\n${SENTENCE}`,
    );
  });

  test("a list with hanging marks is no table", async () => {
    expect(
      await read(
        rowsAt(
          [50, 80],
          [
            ["1.", "Moor"],
            ["2.", "Pay"],
            ["3.", "Sail"],
          ],
        ),
      ),
    ).toBe("1. Moor\n2. Pay\n3. Sail");
  });
});

describe("scripts", () => {
  /** Sets words from the left, with a space's room between them. */
  const set = (...words: string[]) =>
    words.map(
      (word, order): Run => ({
        text: word,
        order,
        left: 40 * order,
        right: 40 * order + 37,
        top: 92,
        bottom: 102,
        baseline: 100,
        size: 10,
        angle: 0,
        font: "",
        isMonospace: false,
      }),
    );

  test.each([
    ["Hebrew is read from the right", set("New", "York", "עולם", "שלום"), "שלום עולם New York"],
    [
      "in whatever order it is drawn",
      set("New", "York", "עולם", "שלום")
        .reverse()
        .map((run, order) => ({ ...run, order })),
      "שלום עולם New York",
    ],
    [
      "Hebrew quoted in English stays where it is",
      set("Then", "someone", "said", "עולם", "שלום", "again"),
      "Then someone said שלום עולם again",
    ],
    [
      "TeX's strokes and accents join their characters",
      set("x", "\u0338∈", "Schr¨odinger"),
      "x ∉ Schrödinger",
    ],
  ])("%s", (_name, runs, expected) => {
    expect(layOutPage(runs, undefined).markdown).toBe(expected);
  });

  test("a full stop that is drawn into the middle of a Hebrew run ends the word before it", () => {
    const [run, stop] = set("שלום עולם", ".") as [Run, Run];
    expect(layOutPage([run, { ...stop, left: 17, right: 19 }], undefined).markdown).toBe("שלום. עולם");
  });

  test("radicals and joined shapes become the characters that they stand for", () => {
    expect(plainCharacters("\u2F47本 \u2ED3江 \uFEE3\uFEAA")).toBe("日本 长江 مد");
  });
});
