// Which of Excel's colours are white.
import type { Part } from "../package.js";
import { child, descendants, elements } from "../xml.js";

export interface Colour {
  rgb?: string;
  indexed?: string | number;
  theme?: string | number;
  /** Below zero, it darkens the colour. */
  tint?: string | number;
}

/** The first eight colours are fixed, and the next eight repeat them unless the workbook has a palette of its own. */
const WHITE_INDICES = [1, 9];
/** Workbooks count the light colours of a theme before the dark ones. */
const THEME_ORDER = ["lt1", "dk1", "lt2", "dk2"];
const WHITE = /^(?:(?:..)?f{6}|window)$/i;

/** Makes the test for white, from a workbook's palette in hexadecimal and from its theme. */
export function whiteIn(palette: (string | undefined)[], workbook?: Part): (colour: Colour) => boolean {
  const [scheme] = descendants(workbook?.relatedXml("theme"), "clrScheme");
  const themed = scheme
    ? THEME_ORDER.map((name) => elements(child(scheme, name))[0]?.attributes.val)
    : ["window"];
  return ({ rgb, indexed, theme, tint }) => {
    const listed = palette[Number(indexed)] ?? (WHITE_INDICES.includes(Number(indexed)) ? "window" : "");
    const named = theme !== undefined ? themed[Number(theme)] : indexed !== undefined ? listed : rgb;
    return WHITE.test(named ?? "") && !(Number(tint) < 0);
  };
}
