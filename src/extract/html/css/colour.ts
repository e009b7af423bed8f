import { colord, extend, type RgbaColor } from "colord";
import names from "colord/plugins/names";

extend([names]);

/** Of 255. `#eee` on white is within it. */
const MAX_UNSEEN_DIFFERENCE = 18;

const SYSTEM_COLOURS = new Map(Object.entries({ canvas: "white", window: "white", canvastext: "black" }));
const GREY = /^(ok)?l(?:ab|ch)\(\s*([\d.]+)(%?)\s+0\s+(?:0|none)\s*(\/[^)]*)?\)$/;
const FRACTIONS = /^color\(\s*(?:srgb|display-p3)\s+([\d.]+)\s+([\d.]+)\s+([\d.]+)\s*(\/[^)]*)?\)$/;

/** Nothing for a value that is no colour, or is a hue in a space such as `oklch`. */
export function colourOf(value: string): RgbaColor | undefined {
  const parsed = colord(greyOf(value) ?? rgbOf(value) ?? SYSTEM_COLOURS.get(value) ?? value);
  return parsed.isValid() ? parsed.toRgb() : undefined;
}

/** White and black are the same in every space, and the greys between are near enough. */
function greyOf(value: string): string | undefined {
  const [, isFraction, lightness, percent, alpha = ""] = GREY.exec(value) ?? [];
  return lightness && `hsl(0 0% ${Number(lightness) * (isFraction && !percent ? 100 : 1)}% ${alpha})`;
}

function rgbOf(value: string): string | undefined {
  const [, red, green, blue, alpha = ""] = FRACTIONS.exec(value) ?? [];
  return red && `rgb(${[red, green, blue].map((share) => Number(share) * 255).join(" ")} ${alpha})`;
}

/** Whether the ink cannot be told from the ground. On an unknown ground, only ink that is next to clear. */
export function blends(ink: RgbaColor, ground: RgbaColor | undefined): boolean {
  const difference = ground
    ? Math.max(Math.abs(ink.r - ground.r), Math.abs(ink.g - ground.g), Math.abs(ink.b - ground.b))
    : 255;
  return difference * ink.a <= MAX_UNSEEN_DIFFERENCE;
}
