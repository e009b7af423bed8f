import { stripInvisible } from "../../text/clean.js";
import { tooMuchInside } from "../failures.js";
import { NEGATION, plainCharacters } from "./characters.js";
import { type Box, turned, widthOf } from "./geometry.js";
import { overflowCount } from "./inflate.js";
import type { Pdf } from "./open.js";

export interface Span {
  text: string;
  /** The address to which it links, ready for Markdown. */
  link?: string;
}

/** Text in one font and on one line. Its box is as seen with the page turned so that the text is level. */
export interface Run extends Box, Span {
  baseline: number;
  size: number;
  /** The direction of the writing, in degrees clockwise. */
  angle: number;
  /** Its place in the order of drawing. */
  order: number;
  font: string;
  isMonospace: boolean;
  isBold?: boolean;
}

/** How far letters reach above their baseline, in font sizes. */
export const ASCENT = 0.8;
/** Scanned text is never quite level, so angles are rounded to this many degrees. */
const ANGLE_STEP = 15;
/** The fonts of Chinese, Japanese and Korean prose have one width too. */
export const WIDE_CHARACTER = /[\u3000-\uD7AF\uFF00-\uFF60]/;
/** The dots that lead from an entry to its page or its figure. */
export const LEADER = /(?:[.·…] ?){5,}/;

/** A poor man's bold draws the same text twice, a hair apart. */
const repeats = (run: Run, before: Run | undefined): boolean =>
  run.text === before?.text &&
  Math.hypot(run.left - before.left, run.baseline - before.baseline) < Math.min(run.size, widthOf(run)) / 8;

/** Cuts a run before each of these characters. Where they stand is estimated from their number. */
export function cutRun(run: Run, places: number[]): Run[] {
  const leftAt = (place: number): number => run.left + (widthOf(run) * place) / run.text.length;
  return [0, ...places].flatMap((start, at) => {
    const part = run.text.slice(start, places[at]);
    const text = part.trim();
    const first = start + part.indexOf(text);
    return text ? { ...run, text, left: leftAt(first), right: leftAt(first + text.length) } : [];
  });
}

export const isRightToLeft = (text: string): boolean =>
  /[\u05D0-\u065F\u066E-\u06EF\u06FA-\u08FF]/.test(text);

/** A page's text, in the order in which it is drawn. */
export async function runsOn(pdf: Pdf, number: number): Promise<Run[]> {
  const overflows = overflowCount();
  const page = await pdf.getPage(number);
  const { items, styles } = await page.getTextContent();
  if (overflowCount() > overflows) throw tooMuchInside();
  const view = page.getViewport({ scale: 1 });
  page.cleanup();
  const runs = items.flatMap((item, order): Run[] => {
    if (!("str" in item)) return [];
    const [a, b, c, d, e, f] = item.transform;
    const isVertical = item.dir === "ttb";
    const [x, y] = view.convertToViewportPoint(e, f);
    const [toX, toY] = isVertical
      ? view.convertToViewportPoint(e - c, f - d)
      : view.convertToViewportPoint(e + a, f + b);
    const degrees = (Math.atan2(toY - y, toX - x) * 180) / Math.PI;
    const angle = (Math.round(degrees / ANGLE_STEP) * ANGLE_STEP + 360) % 360;
    const { left, top: baseline } = turned({ left: x, right: x, top: y, bottom: y }, angle);
    const [length, size] = isVertical ? [item.height, item.width] : [item.width, item.height || 1];
    // TeX's symbol font keeps the stroke of ≠ where others have a 6, and gives it no width.
    const isStroke = item.str === "6" && length === 0;
    const text = isStroke
      ? NEGATION
      : plainCharacters(stripInvisible(item.str.replace(/\u00AD$/, "-")))
          .replace(/\s/g, " ")
          .trim();
    if (!text) return [];
    const isMonospace = styles[item.fontName]?.fontFamily === "monospace" && !WIDE_CHARACTER.test(text);
    const top = baseline - size * ASCENT;
    const box = { left, right: left + length, top, bottom: top + size };
    const run = { ...box, text, baseline, size, angle, order, font: item.fontName, isMonospace };
    const leader = isRightToLeft(text) ? null : LEADER.exec(text);
    return leader && !isMonospace ? cutRun(run, [leader.index + leader[0].length]) : [run];
  });
  return runs.filter((run, at) => !repeats(run, runs[at - 1]));
}
