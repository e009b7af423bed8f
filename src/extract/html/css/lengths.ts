const PIXELS_IN = new Map(
  Object.entries({
    "": 1,
    px: 1,
    pt: 4 / 3,
    em: 16,
    rem: 16,
    ch: 8,
    ex: 8,
    mm: 3.8,
    cm: 38,
    in: 96,
    vw: 12.8,
    vh: 8,
  }),
);
const LENGTH = /^(?:calc\(\s*)?([-+]?(?:\d+(?:\.\d+)?|\.\d+)(?:e\d+)?)([a-z%]*)(?:\s*\))?$/;

/** Nothing for a length that depends on the layout. A percentage is taken of `whole`. */
export function pixelsOf(length: string | undefined, whole?: number): number | undefined {
  const [, amount, unit = ""] = (length && LENGTH.exec(length)) || [];
  if (amount === undefined) return undefined;
  const scale = unit === "%" && whole !== undefined ? whole / 100 : PIXELS_IN.get(unit);
  return Number(amount) === 0 ? 0 : scale === undefined ? undefined : Number(amount) * scale;
}

/** The top, right, bottom and left of a shorthand such as `margin`. */
export function sidesOf(value: string): string[] {
  const [top = "", right = top, bottom = top, left = right] = value.split(/\s+(?![^(]*\))/);
  return [top, right, bottom, left];
}
