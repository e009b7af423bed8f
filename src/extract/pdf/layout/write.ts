import { escapeLineStart, escapeParagraphStart } from "../../html/markdown/escape.js";
import { fenced } from "../../text.js";
import { around, widthOf } from "../geometry.js";
import { commonest } from "../lists.js";
import { LEADER } from "../runs.js";
import { headingLevel } from "./headings.js";
import { type Compounds, inlineMarkdown, joinedMarkdown, runningOn } from "./inline.js";
import { advanceOf, type Line } from "./lines.js";
import { BULLET, isFull, isProse, NUMBER_MARK, type Paragraph } from "./paragraphs.js";

/** A line that fills this share of its paragraph's width ended only because the margin came. */
const FULL_LINE = 0.85;
const MAX_SPACES = 80;
const MAX_LIST_DEPTH = 5;
const LEADERS = new RegExp(`[ \\t]?${LEADER.source}\\t?`, "g");

/** Each character goes to the column in which it is printed, and blank lines stay. */
function listing(lines: Line[]): string {
  const margin = around(lines).left;
  const advance =
    commonest(
      lines.flatMap(({ runs }) => runs),
      (run) => Math.round(advanceOf(run) * 20) / 20,
    ) || 1;
  const texts = lines.map((line, at) => {
    const spaced = line.runs.map((run, place) => {
      const spaces = Math.round((run.left - (line.runs[place - 1]?.right ?? margin)) / advance);
      return " ".repeat(Math.max(0, Math.min(spaces, MAX_SPACES))) + run.text;
    });
    const drop = line.baseline - (lines[at - 1] ?? line).baseline;
    return (drop > line.size * 1.8 ? "\n" : "") + spaced.join("");
  });
  // Pages are also found by their markers' lines alone.
  return fenced(texts.join("\n").replace(/^(?=## Page \d)/gm, " "), "");
}

/** Undoes the wrapping of prose, and keeps the break after a short line. */
function unwrapped(lines: Line[], compounds: Compounds): string[] {
  const widest = lines.reduce((most, line) => (isProse(line) ? Math.max(most, widthOf(line)) : most), 0);
  const hasGap = ({ text }: Line): boolean => /^.{6,}\t/.test(text);
  const spans = lines.flatMap((line, at) => {
    const next = lines[at + 1];
    if (!next) return line.spans;
    const fills =
      widthOf(line) >= widest * FULL_LINE ||
      (/^\p{Ll}/u.test(next.text) && isFull(line, next, widest * FULL_LINE));
    const goesOn =
      isProse(line) && fills && !next.text.includes("\t") && !(hasGap(line) && /\t\S{1,6}$/.test(line.text));
    return goesOn ? runningOn(line, next, compounds) : [...line.spans, { text: "\n" }];
  });
  return inlineMarkdown(spans).replace(LEADERS, " …\t").split("\n");
}

/** Nothing that is printed can pass for a page's marker. */
const inert = (lines: string[]): string[] => lines.map((line) => escapeLineStart(line.trim()));

/** Makes the function that writes a page's paragraphs in turn, each with the break that comes before it. */
export function createWriter(textSize: number, compounds: Compounds): (paragraph: Paragraph) => string {
  /** The list items that the next one may be nested in. */
  let open: { left: number; indent: string }[] = [];

  function item({ lines }: Paragraph): string {
    const [{ left, size }] = lines;
    const [first = "", ...rest] = unwrapped(lines, compounds);
    const unescaped = first.replace(/^\\/, "");
    const number = /^\d{1,3}[.)](?=\s)/.exec(first)?.[0];
    const mark = `${number ?? "-"} `;
    const text = number
      ? first.slice(number.length)
      : NUMBER_MARK.test(first)
        ? first
        : unescaped.replace(BULLET, "");
    const lead = open.length > 0 ? "\n" : "\n\n";
    open = open
      .filter((outer) => outer.left < left - size * 0.7 && outer.left > left - size * 8)
      .slice(0, MAX_LIST_DEPTH);
    const outer = open.at(-1)?.indent ?? "";
    const indent = outer + " ".repeat(mark.length);
    open.push({ left, indent });
    return lead + outer + mark + inert([text.replace("\t", " "), ...rest]).join(`\n${indent}`);
  }

  return (paragraph) => {
    const { kind, lines } = paragraph;
    const level = headingLevel(paragraph, textSize);
    if (kind === "item" && !level) return item(paragraph);
    open = [];
    if (level) return `\n\n${"#".repeat(level)} ${joinedMarkdown(lines, compounds)}`;
    if (kind === "code") return `\n\n${listing(lines)}`;
    return `\n\n${escapeParagraphStart(inert(unwrapped(lines, compounds)).join("\n"))}`;
  };
}
