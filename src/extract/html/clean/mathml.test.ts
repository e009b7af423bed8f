import { expect, test } from "vitest";
import { htmlToMarkdown } from "../fragment.js";

const [ONE, TWO, NINE, X] = ["<mn>1</mn>", "<mn>2</mn>", "<mn>9</mn>", "<mi>x</mi>"];

test.each([
  [`<menclose notation="radical">${NINE}</menclose>`, "\\sqrt{9}"],
  [`${TWO}<menclose>${NINE}</menclose>`, "2\\overline{)9}"],
  [`<menclose notation="updiagonalstrike box">${X}</menclose>`, "\\boxed{\\cancel{x}}"],
  [`<menclose notation="circle">${X}</menclose>`, "\\enclose{circle}{x}"],
  [`<mroot>${NINE}${TWO}</mroot>`, "\\sqrt[2]{9}"],
  [`<mfrac linethickness="0">${NINE}${TWO}</mfrac>`, "{9 \\atop 2}"],
  [`<mfenced open="[" separators=";">${ONE}${TWO}${NINE}</mfenced>`, "[1;2;9)"],
  [`<msup><mrow>${X}<mo>+</mo>${ONE}</mrow>${TWO}</msup>`, "{x+1}^{2}"],
  [`<msubsup>${X}${ONE}${TWO}</msubsup>`, "x_{1}^{2}"],
  [`<munderover><mo>∑</mo>${ONE}${NINE}</munderover>${X}`, "∑_{1}^{9}x"],
  [`<munder>${X}<mo>⏟</mo></munder>`, "\\underbrace{x}"],
  [`<mover><mo>=</mo>${X}</mover>`, "\\overset{x}{=}"],
  [`<mmultiscripts>${X}${ONE}<none/><mprescripts/>${TWO}${NINE}</mmultiscripts>`, "{}_{2}^{9}x_{1}"],
  [`${TWO}<mo>&InvisibleTimes;</mo>${NINE}`, "2\\cdot 9"],
  [`${TWO}<mo>&#x2064;</mo><mfrac>${ONE}${TWO}</mfrac>`, "2+\\frac{1}{2}"],
  [`<mpadded>${ONE}</mpadded><mstyle>${TWO}</mstyle>`, "1\\,2"],
  [`${ONE}<mphantom>${TWO}</mphantom>`, "1"],
  [`<maction selection="2">${ONE}${TWO}</maction>`, "2"],
  [`<semantics>${ONE}<annotation-xml><cn>2</cn></annotation-xml></semantics>`, "1"],
  ["<ms>a b</ms>", '\\text{"a b"}'],
  ['<mi><mglyph alt="knot"/></mi>', "\\mathrm{knot}"],
  [
    `<mtable><mtr><mtd>${ONE}</mtd><mtd>${TWO}</mtd></mtr><mlabeledtr><mtd><mtext>(a)</mtext></mtd><mtd>${X}</mtd></mlabeledtr></mtable>`,
    "\\begin{matrix}1 & 2 \\\\ x \\qquad \\text{(a)}\\end{matrix}",
  ],
  [
    `<mstack>${NINE}<msrow><mo>+</mo>${TWO}</msrow><msline/><mn>11</mn></mstack>`,
    "\\begin{array}{r}9 \\\\ +2 \\\\ \\hline 11\\end{array}",
  ],
  [`<mlongdiv>${ONE}${NINE}${NINE}</mlongdiv>`, "\\begin{array}{r}9 \\\\ 1\\overline{)9}\\end{array}"],
])("%s keeps its meaning", (mathMl, tex) => {
  expect(htmlToMarkdown(`<math>${mathMl}</math>`)).toBe(`$${tex}$`);
});

test("content MathML leaves a mark, and not its operands in a row", () => {
  expect(htmlToMarkdown("<math><apply><plus/><cn>1</cn><cn>2</cn></apply></math>")).toBe("[formula]");
});
