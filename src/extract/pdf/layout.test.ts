import { expect, test } from "vitest";
import { layOutPage, printedTitle } from "./layout.js";
import { linesOf, type TextRun } from "./lines.js";

type Piece = string | (Partial<TextRun> & { str: string; rise?: number; indent?: number });

/** Sets each row of pieces as a line, from the left, in a 10-point font whose characters are 6 points wide. */
function set(...rows: Piece[][]) {
  const runs = rows.flatMap((row, line) => {
    let left = 0;
    return row.map((piece, at): TextRun => {
      const { rise = 0, indent = 0, ...given } = typeof piece === "string" ? { str: piece } : piece;
      const transform = [1, 0, 0, 1, left + indent, 700 - 12 * line + rise];
      const hasEOL = at === row.length - 1;
      const run = {
        dir: "ltr",
        transform,
        width: 6 * given.str.length,
        height: 10,
        hasEOL,
        isMonospace: false,
        ...given,
      };
      left += run.width;
      return run;
    });
  });
  return linesOf(runs);
}

const gap = { str: " ", width: 150, height: 0 };
const raised = (str: string) => ({ str, height: 7, rise: 4 });
const code = (str: string, indent = 0) => [{ str, indent, isMonospace: true }];
const rtl = (str: string) => ({ str, dir: "rtl" });

test.each<[string, Piece[][], string]>([
  [
    "an exponent is marked",
    [["7×10", raised("2"), raised("2"), " kg on the 4", raised("th")]],
    "7×10^22 kg on the 4th",
  ],
  [
    "a table keeps its rows and cells",
    [
      ["New Haven", gap, "12 000"],
      ["Old Hull", gap, "300 000"],
    ],
    "New Haven\t12 000\nOld Hull\t300 000",
  ],
  [
    "code keeps its lines and indentation",
    [code("if tide.is_high() and moon.is_full():"), code("# sail", 24)],
    "if tide.is_high() and moon.is_full():\n    \\# sail",
  ],
  ["radicals become the ideographs that they stand for", [["\u2F47本 \u2ED3江"]], "日本 长江"],
  [
    "Hebrew drawn from the left is put in reading order",
    [["New", " ", "York", " ", rtl("עולם"), " ", rtl("שלום")]],
    "שלום עולם New York",
  ],
  ["Hebrew quoted in English stays where it is", [["He", " ", "said", " ", rtl("שלום")]], "He said שלום"],
  ["Arabic's joined shapes become letters", [[rtl("\uFEAA"), rtl("\uFEE3")]], "مد"],
])("%s", (_name, rows, text) => {
  expect(layOutPage(set(...rows))).toBe(text);
});

test("the title is the largest text, other than arXiv's stamp, if it stands out", () => {
  const body = [["Abstract"], ["Tides rise."], ["Tides fall."]];
  const stamp = [{ str: "arXiv:2601.00001v1", height: 20 }];
  expect(printedTitle(set([{ str: "On tides", height: 16 }], ...body, stamp))).toBe("On tides");
  expect(printedTitle(set(...body))).toBe("");
});
