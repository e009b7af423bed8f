// What a page draws, in order. pdf.js's text tells neither where each letter stands nor how it is painted.
import { setImmediate } from "node:timers/promises";
import { getResolvedPDFJS } from "unpdf";
import { type Box, intersection, overlapAcross, overlapDown } from "./geometry.js";
import type { Pdf } from "./open.js";

/** `#rrggbb`, or nothing for a pattern or a blend, whose colour is not known. */
export type Colour = string | undefined;

export interface Glyph {
  text: string;
  font: string;
  /** In font sizes. */
  width: number;
  /** Its baseline goes from the first corner to the second, so `left` may be right of `right`. */
  base: Box;
  /** The part that any letter's ink covers. */
  core: Box;
  /** None if it is neither filled nor outlined. */
  inks: Colour[];
  /** How many areas were painted before it. */
  areasBefore: number;
  isClipped: boolean;
  /** It only shapes what is painted later. */
  isMask: boolean;
  isInHiddenLayer: boolean;
}

/** Only an opaque rectangle has a colour. Any other area may look like anything. */
export type Area = Box & { colour: Colour };

export interface Drawing {
  glyphs: Glyph[];
  areas: Area[];
}

type Page = Awaited<ReturnType<Pdf["getPage"]>>;
type Matrix = [number, number, number, number, number, number];
type Shown = number | { unicode: string; width: number; isSpace: boolean };

const IDENTITY: Matrix = [1, 0, 0, 1, 0, 0];
/** Fainter paint does not show. */
const MIN_OPACITY = 0.03;
/** In points. A thinner line is no background for text. */
const MIN_BAND = 3;
const LINE_TO = 1;

const product = ([a, b, c, d, e, f]: Matrix, [g, h, i, j, k, l]: Matrix): Matrix => [
  a * g + c * h,
  b * g + d * h,
  a * i + c * j,
  b * i + d * j,
  a * k + c * l + e,
  b * k + d * l + f,
];

function boxAt([a, b, c, d, e, f]: Matrix, x0 = 0, y0 = 0, x1 = 1, y1 = 1): Box {
  return {
    left: e + Math.min(a * x0, a * x1) + Math.min(c * y0, c * y1),
    right: e + Math.max(a * x0, a * x1) + Math.max(c * y0, c * y1),
    top: f + Math.min(b * x0, b * x1) + Math.min(d * y0, d * y1),
    bottom: f + Math.max(b * x0, b * x1) + Math.max(d * y0, d * y1),
  };
}

/** A path is a row of commands, each followed by its points. */
function isRectangle(path: number[] | null, [a, b, c, d]: Matrix): boolean {
  if (!path || path.length < 12 || path.length > 16 || (a * b !== 0 && c * d !== 0)) return false;
  const isStraight = (at: number): boolean =>
    path[at] === LINE_TO && (path[at + 1] === path[at - 2]) !== (path[at + 2] === path[at - 1]);
  return [3, 6, 9].every(isStraight) && (path[10] === path[1] || path[11] === path[2]);
}

class State {
  fill: Colour = "#000000";
  stroke: Colour = "#000000";
  /** By the names of PDF's graphics state. */
  settings = { ca: 1, CA: 1, LW: 1, BM: "source-over", SMask: false };
  /** Of the groups around. */
  opacity = 1;
  /** A group blends or masks, or the clip is no rectangle. */
  isVeiled = false;
  isMask = false;
  font = { name: "", scale: 0.001 };
  size = 0;
  mode = 0;
  letterGap = 0;
  wordGap = 0;
  stretch = 1;
  leading = 0;
  rise = 0;

  constructor(
    public matrix: Matrix,
    public clip: Box,
  ) {}
}

/** Has a method for each of pdf.js's operators that matters, under that operator's name. */
class Canvas implements Drawing {
  readonly glyphs: Glyph[] = [];
  readonly areas: Area[] = [];
  private readonly saved: State[] = [];
  private readonly layers: boolean[] = [];
  private line = IDENTITY;
  private advance = 0;
  private clipsNext = false;

  constructor(
    private state: State,
    private readonly page: Page,
    private readonly names: Map<number, string>,
    private readonly isLayerShown: (layer: unknown) => boolean,
  ) {}

  save(): void {
    this.saved.push({ ...this.state });
  }

  restore(): void {
    this.state = this.saved.pop() ?? this.state;
  }

  /** Pictures are too slow to decode, so they are not in the list. Each fills the unit square of some transformation. */
  transform(...matrix: Matrix): void {
    this.state.matrix = product(this.state.matrix, matrix);
    this.paint(boxAt(this.state.matrix), undefined);
  }

  paintFormXObjectBegin(matrix: Matrix | null, bounds: number[] | null): void {
    this.save();
    this.transform(...(matrix ?? IDENTITY));
    if (bounds) this.state.clip = intersection(this.state.clip, boxAt(this.state.matrix, ...bounds));
  }

  paintFormXObjectEnd(): void {
    this.restore();
  }

  beginGroup({ smask }: { smask: unknown }): void {
    this.save();
    const { opacity, settings } = this.state;
    Object.assign(this.state, {
      opacity: opacity * settings.ca,
      isMask: this.state.isMask || Boolean(smask),
      isVeiled: !this.isPlain || Boolean(smask),
      settings: { ...settings, ca: 1, CA: 1 },
    });
  }

  endGroup(): void {
    this.restore();
  }

  beginMarkedContent(): void {
    this.layers.push(true);
  }

  beginMarkedContentProps(tag: string, layer: unknown): void {
    this.layers.push(tag !== "OC" || this.isLayerShown(layer));
  }

  endMarkedContent(): void {
    this.layers.pop();
  }

  setGState(entries: [string, unknown][]): void {
    const { Font, ...settings } = Object.fromEntries(entries);
    this.state.settings = { ...this.state.settings, ...settings };
    if (Font) this.setFont(...(Font as [string, number]));
  }

  setLineWidth(width: number): void {
    this.setGState([["LW", width]]);
  }

  clip(): void {
    this.clipsNext = true;
  }

  eoClip(): void {
    this.clip();
  }

  shadingFill(): void {
    this.paint(this.state.clip, undefined);
  }

  constructPath(operator: number, [path]: [number[] | null], bounds: number[] | null): void {
    const { state, clipsNext } = this;
    this.clipsNext = false;
    if (!bounds) return;
    const [name = "", box] = [this.names.get(operator), boxAt(state.matrix, ...bounds)];
    const isWhole = isRectangle(path, state.matrix);
    const isOpaque = isWhole && this.isPlain && state.opacity * state.settings.ca === 1;
    const reach = (state.settings.LW * Math.hypot(state.matrix[0], state.matrix[1])) / 2;
    if (/fill/i.test(name) && state.settings.ca >= MIN_OPACITY)
      this.paint(box, isOpaque ? state.fill : undefined);
    if (/stroke/i.test(name) && 2 * reach >= MIN_BAND) {
      const { left, right, top, bottom } = box;
      this.paint(
        { left: left - reach, right: right + reach, top: top - reach, bottom: bottom + reach },
        undefined,
      );
    }
    if (clipsNext)
      Object.assign(state, { clip: intersection(state.clip, box), isVeiled: state.isVeiled || !isWhole });
  }

  setFont(id: string, size: number): void {
    const font = this.page.commonObjs.has(id) ? this.page.commonObjs.get(id) : undefined;
    Object.assign(this.state, {
      size,
      font: { name: font?.name ?? "", scale: font?.fontMatrix?.[0] ?? 0.001 },
    });
  }

  beginText(): void {
    this.setTextMatrix(IDENTITY);
  }

  setTextMatrix(matrix: Matrix): void {
    [this.line, this.advance] = [matrix, 0];
  }

  moveText(x: number, y: number): void {
    this.setTextMatrix(product(this.line, [1, 0, 0, 1, x, y]));
  }

  setLeadingMoveText(x: number, y: number): void {
    this.state.leading = -y;
    this.moveText(x, y);
  }

  nextLine(): void {
    this.moveText(0, -this.state.leading);
  }

  showText(shown: Shown[]): void {
    const { font, size, stretch, rise, letterGap, wordGap, clip, isMask } = this.state;
    const matrix = product(this.state.matrix, this.line);
    const [a, b, c, d, e, f] = matrix;
    const [inks, areasBefore] = [this.inks, this.areas.length];
    const isInHiddenLayer = this.layers.includes(false);
    for (const item of shown) {
      if (typeof item === "number") {
        this.advance -= (item / 1000) * size * stretch;
        continue;
      }
      const width = item.width * font.scale;
      const start = this.advance;
      const length = width * size * stretch;
      this.advance += length + (letterGap + (item.isSpace ? wordGap : 0)) * stretch;
      if (!item.unicode.trim()) continue;
      const left = a * start + c * rise + e;
      const top = b * start + d * rise + f;
      const base = { left, right: left + a * length, top, bottom: top + b * length };
      const core = boxAt(
        matrix,
        start + length * 0.2,
        rise + size * 0.05,
        start + length * 0.8,
        rise + size * 0.55,
      );
      const isClipped = overlapAcross(core, clip) < 0 || overlapDown(core, clip) < 0;
      this.glyphs.push({
        text: item.unicode,
        font: font.name,
        width,
        base,
        core,
        inks,
        areasBefore,
        isClipped,
        isMask,
        isInHiddenLayer,
      });
    }
  }

  /** Does what an operator does, if that matters here. */
  apply(operator: number, values: unknown[] | null): void {
    const name = this.names.get(operator) ?? "";
    const set = SETTERS[name];
    if (set) Object.assign(this.state, set(values?.[0] as never));
    else Reflect.get(Canvas.prototype, name)?.apply(this, values ?? []);
  }

  private get isPlain(): boolean {
    const { isVeiled, settings } = this.state;
    return !isVeiled && !settings.SMask && settings.BM === "source-over";
  }

  private get inks(): Colour[] {
    const { fill, stroke, settings, opacity, mode } = this.state;
    const ink = (colour: Colour, own: number): Colour[] =>
      own * opacity < MIN_OPACITY ? [] : [settings.BM === "source-over" ? colour : undefined];
    // Mode 7 paints nothing, but lets a later picture or gradient show through the letters.
    if (mode === 7) return [undefined];
    return [
      ...(mode % 2 === 0 ? ink(fill, settings.ca) : []),
      ...([1, 2].includes(mode % 4) ? ink(stroke, settings.CA) : []),
    ];
  }

  private paint(box: Box, colour: Colour): void {
    if (!this.layers.includes(false)) this.areas.push({ colour, ...intersection(box, this.state.clip) });
  }
}

/** The operators that only set a value. */
const SETTERS: Record<string, (value: never) => Partial<State>> = {
  setFillRGBColor: (fill) => ({ fill }),
  setStrokeRGBColor: (stroke) => ({ stroke }),
  setFillColorN: () => ({ fill: undefined }),
  setStrokeColorN: () => ({ stroke: undefined }),
  setFillTransparent: () => ({ fill: undefined }),
  setTextRenderingMode: (mode) => ({ mode }),
  setCharSpacing: (letterGap) => ({ letterGap }),
  setWordSpacing: (wordGap) => ({ wordGap }),
  setHScale: (percent: number) => ({ stretch: percent / 100 }),
  setLeading: (leading) => ({ leading }),
  setTextRise: (rise) => ({ rise }),
};

/** In the coordinates of the page as it is shown. */
export async function drawingOf(pdf: Pdf, page: Page): Promise<Drawing> {
  const { OPS, AnnotationMode } = await getResolvedPDFJS();
  const { fnArray, argsArray } = await page.getOperatorList({ annotationMode: AnnotationMode.DISABLE });
  const layers = await pdf.getOptionalContentConfig();
  // The fonts arrive just after the list that uses them.
  await setImmediate();
  const { transform, width, height } = page.getViewport({ scale: 1 });
  const canvas = new Canvas(
    new State(transform as Matrix, { left: 0, top: 0, right: width, bottom: height }),
    page,
    new Map(Object.entries(OPS).map(([name, code]) => [code, name])),
    (layer) => layers.isVisible(layer),
  );
  for (const [at, operator] of fnArray.entries()) canvas.apply(operator, argsArray[at]);
  return canvas;
}
