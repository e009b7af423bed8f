import type { Glyph } from "./drawing.js";
import { around, type Box, turned, widthOf } from "./geometry.js";
import { stretches } from "./lists.js";

export interface Span {
  text: string;
  /** The address to which it links, ready for Markdown. */
  link?: string;
  isStruck?: boolean;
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
  /** What draws each unit of the text, where that is known. A space has none. */
  glyphs?: (Glyph | undefined)[];
}

/** How far letters reach above their baseline, in font sizes. */
export const ASCENT = 0.8;
/** The fonts of Chinese, Japanese and Korean prose have one width too. */
export const WIDE_CHARACTER = /[\u3000-\uD7AF\uFF00-\uFF60]/;
/** The dots that lead from an entry to its page or its figure. */
export const LEADER = /(?:[.·…] ?){5,}/;

/** Where a stretch of a run's text stands. Without its glyphs, that is estimated from the number of characters. */
export function extentOf(run: Run, start: number, end: number): Box {
  const drawn =
    run.glyphs?.slice(start, end).flatMap((glyph) => (glyph ? turned(glyph.base, run.angle) : [])) ?? [];
  const leftAt = (place: number): number => run.left + (widthOf(run) * place) / run.text.length;
  const { left, right } = drawn.length > 0 ? around(drawn) : { left: leftAt(start), right: leftAt(end) };
  return { left, right, top: run.top, bottom: run.bottom };
}

/** Cuts a run before each of these characters. */
export function cutRun(run: Run, places: number[]): Run[] {
  return [0, ...places].flatMap((start, at) => {
    const part = run.text.slice(start, places[at]);
    const text = part.trim();
    const first = start + part.indexOf(text);
    const last = first + text.length;
    return text
      ? { ...run, ...extentOf(run, first, last), text, glyphs: run.glyphs?.slice(first, last) }
      : [];
  });
}

/** Cuts a run wherever the test of its characters changes its answer, and gives each part with that answer. */
export function cutWhere(run: Run, test: (at: number) => boolean): [Run, boolean][] {
  const answers = [...run.text.matchAll(/\S/gu)].map(({ index }) => ({ index, answer: test(index) }));
  const starts = stretches(answers, ({ answer }, [first]) => answer === first.answer).map(([first]) => first);
  const places = starts.slice(1).map(({ index }) => index);
  return (places.length > 0 ? cutRun(run, places) : [run]).map((part, at) => [
    part,
    starts[at]?.answer ?? false,
  ]);
}
