// A page's text from pdf.js, in the order in which it is drawn.
import { getResolvedPDFJS } from "unpdf";
import { stripInvisible } from "../../text/clean.js";
import { tooMuchInside } from "../failures.js";
import { isRightToLeft, isSymbolFont, NEGATION, plainCharacters, shownCharacter } from "./characters.js";
import { drawingOf, type Glyph } from "./drawing.js";
import { turned, widthOf } from "./geometry.js";
import { overflowCount } from "./inflate.js";
import { createSpeller, type Letter } from "./letters.js";
import type { Pdf } from "./open.js";
import { ASCENT, cutRun, cutWhere, LEADER, type Run, WIDE_CHARACTER } from "./runs.js";
import { unseenIn } from "./unseen.js";

export interface PageText {
  runs: Run[];
  /** Text that cannot be seen was left out. */
  hasUnseen: boolean;
}

/** Scanned text is never quite level, so angles are rounded to this many degrees. */
const ANGLE_STEP = 15;
/** A page whose text takes longer holds a huge drawing, which would take several times that to follow. */
const MAX_TEXT_MS = 1500;
/** A ligature's letters come out backwards in Arabic, unless its glyph is looked at. */
const MAY_HOLD_LIGATURE = /[\u0622\u0623\u0625\u0627]\u0644/;

/** A poor man's bold draws the same text twice, a hair apart. */
const repeats = (run: Run, before: Run | undefined): boolean =>
  run.text === before?.text &&
  Math.hypot(run.left - before.left, run.baseline - before.baseline) < Math.min(run.size, widthOf(run)) / 8;

const cleaned = (text: string): string =>
  plainCharacters(stripInvisible(text.replace(/\u00AD$/, "-"))).replace(/\s/g, " ");

/** The text as a person reads it, with the glyph of each unit. */
function spelled(written: string, letters: Letter[] | undefined): Pick<Run, "text" | "glyphs"> {
  if (!letters) return { text: cleaned(written).trim() };
  const font = letters.find(({ glyph }) => glyph)?.glyph?.font;
  if (/^[!-~][ -~]*$/.test(written) && !isSymbolFont(font))
    return { text: written.trimEnd(), glyphs: letters.map(({ glyph }) => glyph) };
  const shown = letters.map(({ text, glyph }) =>
    glyph ? plainCharacters(shownCharacter(text, glyph)) : text,
  );
  const [whole, text] = [shown.join(""), cleaned(shown.join(""))];
  const glyphs = shown.flatMap((part, at) =>
    new Array<Glyph | undefined>(part.length).fill(letters[at]?.glyph),
  );
  // Characters that show nothing were taken out.
  let from = 0;
  const kept = text
    .trim()
    .split("")
    .map((unit) => {
      const at = unit === " " ? -1 : whole.indexOf(unit, from);
      from = Math.max(from, at + 1);
      return glyphs[at];
    });
  return { text: text.trim(), glyphs: kept };
}

/** `isForSearch` saves most pages the look at how their text is painted, and leaves unseen text in. */
export async function textOn(pdf: Pdf, number: number, isForSearch = false): Promise<PageText> {
  const [overflows, started] = [overflowCount(), performance.now()];
  const page = await pdf.getPage(number);
  const { items, styles } = await page.getTextContent();
  const texts = items.filter((item) => "str" in item);
  const looksCloser =
    overflowCount() === overflows &&
    performance.now() - started < MAX_TEXT_MS &&
    texts.some(({ str }) => !isForSearch || MAY_HOLD_LIGATURE.test(str));
  const drawing = (looksCloser && (await drawingOf(pdf, page).catch(() => undefined))) || {
    glyphs: [],
    areas: [],
  };
  if (overflowCount() > overflows) throw tooMuchInside();
  const view = page.getViewport({ scale: 1 });
  page.cleanup();
  const spell = createSpeller(drawing.glyphs, (await getResolvedPDFJS()).normalizeUnicode);
  const all = texts.flatMap((item, order): Run[] => {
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
    const own = spelled(item.str, isVertical ? undefined : spell(item.str, x, y));
    // TeX's symbol font keeps the stroke of ≠ where others have a 6, and gives it no width.
    const text = item.str === "6" && length === 0 ? NEGATION : own.text;
    if (!text) return [];
    const isMonospace = styles[item.fontName]?.fontFamily === "monospace" && !WIDE_CHARACTER.test(text);
    const top = baseline - size * ASCENT;
    // No spread here: Node 20 would give each run a shape of its own, which slows all that reads it.
    const run = {
      left,
      right: left + length,
      top,
      bottom: top + size,
      text,
      glyphs: own.glyphs,
      baseline,
      size,
      angle,
      order,
      font: item.fontName,
      isMonospace,
      isBold: false,
    };
    const leader = isRightToLeft(text) ? null : LEADER.exec(text);
    return leader && !isMonospace ? cutRun(run, [leader.index + leader[0].length]) : [run];
  });

  const unseen: Set<Glyph | undefined> = unseenIn(drawing);
  const parts = all.flatMap((run): [Run, boolean][] =>
    unseen.size > 0 ? cutWhere(run, (at) => unseen.has(run.glyphs?.[at])) : [[run, false]],
  );
  const seen = parts.flatMap(([run, isUnseen]) => (isUnseen ? [] : run));
  // A halo or a shadow only repeats what is seen.
  const said = new Set(seen.map(({ text }) => text));
  return {
    runs: seen.filter((run, at) => !repeats(run, seen[at - 1])),
    hasUnseen: parts.some(([{ text }]) => !said.has(text) && /[\p{L}\p{N}]/u.test(text)),
  };
}
