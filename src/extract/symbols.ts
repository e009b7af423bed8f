// Symbol fonts draw other characters than their codes name: in Symbol, "m" is a mu.
import { codePoint } from "dingbat-to-unicode";

const SYMBOL_FONT = /^(?:[A-Z]{6}\+)?(?:(symbol|standard ?sym)(?!a)|(webdings)|(wingdings)[ -]?([23])?)/i;
/** Fonts that are used for a few ticks, crosses and boxes, by their keys. */
const TICK_FONTS: [name: string, pattern: RegExp, keys: string, glyphs: string][] = [
  ["Marlett", /^marlett/i, "abr", "✓✓✗"],
  ["Dingbats", /zapf ?dingbats|monotype sorts/i, "345678Hlmnopqr", "✓✔✕✖✗✘★●❍■☐☐☐☐"],
];
/** Windows moves a symbol font's codes here, in the area for private use. */
const PRIVATE_BASE = 0xf000;
export const PRIVATE_SYMBOL = /[\uF020-\uF0FF]/;
/** The exact glyphs are rare in Unicode, so boxes, ticks and bullets are given as the usual ones. */
const USUAL = new Map(
  Object.entries({ "☑": "🗹", "☒": "🗷🗵⮽", "☐": "◻□❑❒🞎🞏🞐", "✓": "🗸", "✗": "🗶🗴", "•": "⋅⦁" }).flatMap(
    ([usual, rare]) => [...rare].map((glyph) => [glyph, usual] as const),
  ),
);

/** The name of the font's table of symbols, if it has one. */
export function symbolTableOf(font: string | undefined): string | undefined {
  const [, symbol, webdings, wingdings, number = ""] = (font && SYMBOL_FONT.exec(font)) || [];
  if (wingdings) return `Wingdings ${number}`.trim();
  return symbol ? "Symbol" : (webdings ?? TICK_FONTS.find(([, pattern]) => font && pattern.test(font))?.[0]);
}

function symbolAt(table: string, code: number): string | undefined {
  const [, , keys, glyphs] = TICK_FONTS.find(([name]) => name === table) ?? [];
  if (keys) return glyphs?.[keys.indexOf(String.fromCharCode(code))];
  const glyph = codePoint(table, code)?.string;
  return table === "Symbol" ? glyph : (USUAL.get(glyph ?? "") ?? glyph);
}

/** Replaces private codes only. One whose font is unknown would show as nothing, so it becomes a visible gap. */
export function withPrivateSymbols(text: string, font: string | undefined): string {
  if (!PRIVATE_SYMBOL.test(text)) return text;
  const table = symbolTableOf(font);
  return text.replace(
    new RegExp(PRIVATE_SYMBOL, "g"),
    (code) => (table && symbolAt(table, code.charCodeAt(0) - PRIVATE_BASE)) || "\uFFFD",
  );
}

/** The characters that a person sees when the text is set in the font. */
export function shownIn(font: string | undefined, text: string): string {
  const table = symbolTableOf(font);
  const keyed = table
    ? text.replace(/[!-~\xA1-\xFF]/g, (key) => symbolAt(table, key.charCodeAt(0)) ?? key)
    : text;
  return withPrivateSymbols(keyed, font);
}

/** The character that a symbol font has at a code. */
export const symbolOf = (font: string | undefined, code: number): string =>
  shownIn(font, String.fromCharCode(symbolTableOf(font) && code < 0x100 ? PRIVATE_BASE + code : code));

export const tickBox = (isTicked: boolean): string => (isTicked ? "☒" : "☐");
