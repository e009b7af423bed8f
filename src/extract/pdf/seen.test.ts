// What a person sees on a page, and what its text alone does not tell.
import { describe, expect, test } from "vitest";
import { area, buildPdf, rule, text } from "../../../fixtures/pages/pdf.js";
import { withPdf } from "./open.js";
import { readPages } from "./pages.js";
import { extractPdf } from "./pdf.js";

const REMARK = "(Text that cannot be seen on this page is left out.)";
const RESOURCES = `/ExtGState << /Clear << /ca 0 >> /Half << /ca 0.5 >> /Mix << /BM /Multiply >> >> /Properties << /Off 5 0 R >>`;

/** The fifth object, which would hold a lock, is a layer that is switched off. */
async function read(drawing: string[], entries?: string, font = "Helvetica") {
  const file = buildPdf([{ drawing, entries }])
    .toString("latin1")
    .replace("/Helvetica ", `/${font} `)
    .replace("/Resources <<", `$& ${RESOURCES}`)
    .replace("/Filter /Standard", "/Type /OCG /Name (Draft)")
    .replace("/Type /Catalog", "$& /OCProperties << /OCGs [5 0 R] /D << /OFF [5 0 R] >> >>");
  return (await extractPdf(Buffer.from(file, "latin1"))).markdown.replace("## Page 1\n\n", "");
}

const OPEN = text(50, 60, "The fee is 40.");
const WORDS = text(50, 100, "Pay twice.");
const BOX = area(40, 85, 200, 25);
const PICTURE = "q 612 0 0 792 0 0 cm BI /W 1 /H 1 /BPC 8 /CS /G /F /AHx ID 80> EI Q";

describe("unseen text", () => {
  test.each([
    ["white on the paper", ["1 g", WORDS]],
    ["nearly white", ["0.98 g", WORDS]],
    ["the colour of its box", ["0 0 1 rg", BOX, WORDS]],
    ["not painted", ["3 Tr", WORDS]],
    ["transparent", ["/Clear gs", WORDS]],
    ["under a black bar", [WORDS, BOX]],
    ["under a white patch", [WORDS, "1 g", BOX]],
    ["clipped away", ["0 0 9 9 re W n", WORDS]],
    ["too small to read", [text(50, 100, "Pay twice.", "plain", 0.4)]],
    ["in a layer that is off", ["/OC /Off BDC", WORDS, "EMC"]],
  ])("is left out, and said to be, when it is %s", async (_how, drawing) => {
    expect(await read([OPEN, ...drawing])).toBe(`${REMARK}\n\nThe fee is 40.`);
  });

  test("is taken out of the middle of a line", async () => {
    expect(await read(["BT /F 10 Tf 50 700 Td (Pay ) Tj 1 g (9) Tj 0 g (40 euros.) Tj ET"])).toBe(
      `${REMARK}\n\nPay 40 euros.`,
    );
  });

  test("on a picture behind ordinary text is no scan's layer", async () => {
    expect(await read([PICTURE, OPEN, "3 Tr", WORDS])).not.toContain("Pay twice.");
  });

  test.each([
    ["white on a dark box", [BOX, "1 g", WORDS]],
    ["white on a picture", [PICTURE, "1 g", WORDS]],
    ["white on a broad line", ["30 w", rule(40, 97, 240, 97), "1 g", WORDS]],
    ["white with a black outline", ["1 g 2 Tr", WORDS]],
    ["under a tint", [WORDS, "/Half gs", BOX]],
    ["under a highlighter", [WORDS, "/Mix gs 1 1 0 rg", BOX]],
    ["inside a frame that is drawn later", [WORDS, "40 682 200 25 re 42 684 196 21 re f*"]],
    ["partly clipped", ["0 0 75 792 re W n", WORDS]],
    ["a scan's unpainted layer", [PICTURE, "3 Tr", WORDS]],
    ["a scan's white layer under its picture", ["1 g", WORDS, PICTURE]],
  ])("does not include text that is %s", async (_how, drawing) => {
    expect(await read(drawing)).toMatch(/^Pay twice\./);
  });
});

describe("struck words", () => {
  // In this font, "Fill in 300" is 43.9 points wide, and its number starts at 27.2.
  const LINE = text(50, 100, "Fill in 300 or 450.");

  test.each([
    ["a line", [rule(77, 97, 94, 97)], ""],
    ["a thin bar", [area(77, 96.7, 17, 0.6)], ""],
    [
      "a reviewer",
      [],
      "/Annots [<< /Subtype /StrikeOut /Rect [77 689 94 701] /QuadPoints [77 701 94 701 77 689 94 689] >>]",
    ],
  ])("are marked when %s strikes them", async (_how, drawing, entries) => {
    expect(await read([LINE, ...drawing], entries)).toBe("Fill in ~~300~~ or 450.");
  });

  test.each([
    ["an underline", rule(77, 101.5, 94, 101.5)],
    ["a rule across the page", rule(10, 97, 600, 97)],
  ])("do not include those with %s", async (_how, line) => {
    expect(await read([LINE, line])).toBe("Fill in 300 or 450.");
  });

  test("are marked in a typewriter's font too", async () => {
    expect(await read([text(50, 100, "Pay 300 450", "code"), rule(74, 97, 92, 97)])).toBe("Pay ~~300~~ 450");
  });
});

test.each([
  ["SymbolMT", "m", "μ"],
  ["Wingdings-Regular", "\xFE", "☑"],
])("a key typed in %s is the symbol that it draws", async (font, key, symbol) => {
  expect(await read([text(50, 100, "Take", "code"), text(80, 100, key)], "", font)).toContain(
    `Take ${symbol}`,
  );
});

test("a subscript stays in its line, and apart from the digits beside it", async () => {
  const line = "BT /F 10 Tf 50 700 Td (So log) Tj /F 7 Tf -5 Ts (2) Tj /F 10 Tf 0 Ts (8 is 3.) Tj ET";
  expect(await read([line])).toBe("So log_2 8 is 3.");
});

describe("a table that goes on over a page", () => {
  const XS = [45, 145, 245, 345, 445];
  const HEADER = ["Shed", "In", "Out", "Left"];
  const WRITTEN = "| Shed | In | Out | Left |\n| --- | --- | --- | --- |";
  const rowsOf = (count: number, out = "") =>
    Array.from({ length: count }, (_, at) => ["Upper", `1${at}`, out, `3${at}`]);
  function table(rows: string[][], isRuled = true, xs = XS, top = 90) {
    const ys = Array.from({ length: rows.length + 1 }, (_, at) => top + 14 * at);
    const rules = [
      ...xs.map((x) => rule(x, top, x, ys.at(-1) ?? 0)),
      ...ys.map((y) => rule(xs[0] ?? 0, y, xs.at(-1) ?? 0, y)),
    ];
    const cells = rows.flatMap((row, line) =>
      row.map((cell, at) => text((xs[at] ?? 0) + 5, top + 10 + 14 * line, cell)),
    );
    return [...(isRuled ? rules : []), ...cells];
  }
  const first = (isRuled = true) => table([HEADER, ...rowsOf(4, "7")], isRuled);
  const secondPage = async (...pages: string[][]) =>
    (await extractPdf(buildPdf(pages.map((drawing) => ({ drawing }))))).markdown.split("## Page 2\n\n")[1];

  test.each([
    ["with rules", first(), table(rowsOf(3))],
    ["without rules", first(false), table(rowsOf(3), false)],
    [
      "with a word left of its figures",
      table([HEADER, ...rowsOf(4, "7777777777777")], false),
      [
        ...table(rowsOf(3), false),
        ...[0, 1, 2, 3].flatMap((at) => [
          text(50, 142 + 14 * at, "Lower"),
          text(150, 142 + 14 * at, "1"),
          at % 2 ? text(250, 142 + 14 * at, "none") : text(310, 142 + 14 * at, "7"),
          text(350, 142 + 14 * at, "3"),
        ]),
      ],
    ],
    ["by a single row", first(), table(rowsOf(1))],
    [
      "at another margin",
      first(),
      table(
        rowsOf(3),
        true,
        XS.map((x) => x + 30),
      ),
    ],
    [
      "past a footer and a header",
      [...first(), text(50, 760, "Page 1")],
      [text(50, 40, "Stock list"), ...table(rowsOf(3))],
    ],
    ["with its header printed again", first(), table([HEADER, ...rowsOf(3)])],
  ])("%s has its header once, and its empty column", async (_how, ...pages) => {
    expect(await secondPage(...pages)).toContain(`${WRITTEN}\n| Upper | 10 | | 30 |`);
  });

  test("takes in no footer that a browser prints right under it", async () => {
    const footer = [text(24, 774, "stock.example", "plain", 8), text(570, 774, "2/4", "plain", 8)];
    const page = await secondPage(first(false), [...table(rowsOf(52), false, XS, 36), ...footer]);
    expect(page).toContain(`${WRITTEN}\n| Upper | 10 | | 30 |`);
    expect(page).toMatch(/351 \|\n\nstock\.example\t2\/4$/);
  });

  test("keeps a first and a last row that stand as far apart as a running header would", async () => {
    const airy = rowsOf(4).flatMap((row, at) => table([row], false, XS, 50 + 30 * at));
    const page = await secondPage(first(false), airy);
    expect(page?.split("\n")).toEqual([
      ...WRITTEN.split("\n"),
      ...rowsOf(4).map(([shed, came, , left]) => `| ${shed} | ${came} | | ${left} |`),
    ]);
  });

  test.each([
    ["after a paragraph", [...first(), text(50, 300, "That was last year.")], table(rowsOf(3))],
    ["under a caption", first(), [text(50, 80, "Table 2: Losses"), ...table(rowsOf(3))]],
    ["with other columns", first(), table(rowsOf(3), true, [45, 120, 200, 300, 445])],
    ["with another header", first(), table([["Barn", "Hay", "Oats", "Straw"], ...rowsOf(3)])],
  ])("is not taken for one %s", async (_how, ...pages) => {
    expect(await secondPage(...pages)).not.toContain("Shed");
  });

  const LOST = "| (any header is on an earlier page) | | | |\n| --- | --- | --- | --- |";
  const bold = (y: number, heads: string[]) =>
    heads.map((head, at) => text((XS[at] ?? 0) + 5, y, head, "bold"));
  const WORDS = ["Ely", "Hull", "York", "Bath"].map((town) => [town, "rye", "oats", "barley"]);
  const pagesOf = (head: string[], rest: (page: number) => string[]) => {
    const body = buildPdf(
      [head, ...Array.from({ length: 51 }, (_, at) => rest(at + 2))].map((drawing) => ({ drawing })),
    );
    return (numbers: number[], ms = 600_000) =>
      withPdf(body, (pdf) => readPages(pdf, body, numbers, performance.now() + ms));
  };
  const wordsOn = (page: number) =>
    WORDS.map(([town, ...rest]) => [`${town}${"abcdefghijkl"[page % 12]}`, ...rest]);

  test.each([
    ["of figures", first(), () => table(rowsOf(3)), `${LOST}\n| Upper | 10 | | 30 |`],
    [
      "of words without rules",
      [...bold(86, HEADER), ...table(WORDS, false)],
      (page: number) => table(wordsOn(page), false),
      `${LOST}\n| Elyk |`,
    ],
    [
      "with a plain header on each page",
      table([HEADER, ...WORDS]),
      () => table([HEADER, ...WORDS]),
      `10\n\n${WRITTEN}\n| Ely |`,
    ],
  ])(
    "%s has its header or says where it is, whichever pages of a long PDF are read",
    async (_kind, head, rest, tenth) => {
      const pages = pagesOf(head, rest);
      const together = await pages([1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12]);
      expect(together[8]?.markdown).toContain(WRITTEN);
      expect(together[9]?.markdown).toContain(tenth);
      for (const number of [2, 9, 10, 12]) expect(await pages([number])).toEqual([together[number - 1]]);
    },
    120_000,
  );

  test("says so when there is no time to look for its header", async () => {
    const [page] = await pagesOf(first(false), () => table(rowsOf(4, "7"), false))([3], -1);
    expect(page?.markdown).toContain(`${LOST}\n| Upper | 10 | 7 | 30 |`);
  });

  test("has a figure apart from the next cell's words, which it almost touches", async () => {
    const heads = HEADER.map((head, at) => text(50 + 64 * at, 100, head, "bold"));
    const rows = [114, 128, 142, 156].flatMap((y) => [
      text(50, y, "Upper"),
      text(164, y, "10"),
      text(178, y, "sacks"),
      text(242, y, "none"),
    ]);
    expect(await secondPage([], [...heads, ...rows])).toContain(`${WRITTEN}\n| Upper | 10 | sacks | none |`);
  });

  test("has each head over its own figures, when heads stand left and figures right", async () => {
    const heads = HEADER.map((head, at) => text(50 + 64 * at, 100, head, "bold"));
    const rows = rowsOf(4, "77").flatMap((row, line) =>
      row.map((cell, at) => text(at ? 94 + 64 * at : 50, 114 + 14 * line, cell)),
    );
    expect(await secondPage([], [...heads, ...rows])).toContain(`${WRITTEN}\n| Upper | 10 | 77 | 30 |`);
  });
});
