import { PRIVATE_SYMBOL, shownIn, symbolTableOf } from "../symbols.js";

/** Browsers print many ideographs as the radicals that look the same, and Arabic letters as their joined shapes. */
const LOOKALIKES = /[\u2E80-\u2FDF\uFB00-\uFDFF\uFE70-\uFEFC]/g;
/** These radicals have no decomposition that leads back to their ideograph, which is at the same place below. */
const RADICALS = "⺠⻄⻅⻆⻉⻋⻑⻓⻔⻘⻙⻚⻛⻜⻝⻢⻣⻤⻥⻦⻧⻨⻩⻫⻬⻭⻮⻯⻰⻲⻳";
const IDEOGRAPHS = "民西见角贝车長长门青韦页风飞食马骨鬼鱼鸟卤麦黄斉齐歯齿竜龙亀龟";

/** Word's bullets, which come from Wingdings and Symbol under private codes. */
const PRIVATE_BULLET = /[\uF06E\uF076\uF0A7\uF0B7\uF0D8]/;
/** Symbol has these, though at other codes, so they were decoded already. */
const DECODED_SYMBOL = /[¬×÷µ®©]/;
const OPEN_SYMBOL = /(?:Open|Star)Symbol/;
/** That font has no letters, so these are the keys that were typed. */
const OPEN_SYMBOL_KEY = /[A-Za-z£¨³¹»û-þ]/;
/** What Symbol has at these codes is hardly used, unlike Wingdings' boxes, ticks, bullets and arrows. */
const LIKELY_WINGDING = /[\uF06F\uF076\uF0A7\uF0A8\uF0D8\uF0DF-\uF0E2\uF0E8\uF0FB-\uF0FE]/;
/** In font sizes. Symbol's small Greek letters are narrower than this, and the boxes and bullets at their codes wider. */
const MIN_WINGDING_WIDTH = 0.72;

export const isRightToLeft = (text: string): boolean =>
  /[\u05D0-\u065F\u066E-\u06EF\u06FA-\u08FF]/.test(text);

export const NEGATION = "\u0338";
/** TeX draws the stroke of ≠ or ∉, and an accent, before the character that it belongs to. */
const MARK_FIRST = /(\u0338) ?([=<>∈∋≡∼≃≈≅≤≥⊂⊃⊆⊇∃|∣∥→⇒⇔])|([¨´])([aeiouyı])|(ˇ)([cersz])/giu;
const COMBINING: Record<string, string> = { "¨": "\u0308", "´": "\u0301", ˇ: "\u030C" };

/** The characters that the glyphs stand for. */
export const plainCharacters = (text: string): string =>
  text.replace(LOOKALIKES, (shape) => IDEOGRAPHS[RADICALS.indexOf(shape)] ?? shape.normalize("NFKC"));

/** LibreOffice draws both Symbol and Wingdings with one font of its own, and keeps only their keys or codes. */
function fromOpenSymbol(character: string, width: number): string {
  const code = character.replace(OPEN_SYMBOL_KEY, (key) => String.fromCharCode(0xf000 + key.charCodeAt(0)));
  const isWide = /[\uF061-\uF07A]/.test(code) && width > MIN_WINGDING_WIDTH;
  const font = isWide || LIKELY_WINGDING.test(code) ? "Wingdings" : "Symbol";
  return PRIVATE_SYMBOL.test(code) ? shownCharacter(code, { font, width }) : code;
}

export const isSymbolFont = (font = ""): boolean =>
  OPEN_SYMBOL.test(font) || symbolTableOf(font) !== undefined;

/** What a character of a symbol font shows. Any other stays as it is. */
export function shownCharacter(character: string, { font, width }: { font: string; width: number }): string {
  if (OPEN_SYMBOL.test(font)) return fromOpenSymbol(character, width);
  const isSymbol = symbolTableOf(font) === "Symbol";
  if (!isSymbol && PRIVATE_BULLET.test(character)) return "•";
  return isSymbol && DECODED_SYMBOL.test(character) ? character : shownIn(font, character);
}

/** Joins each mark that was drawn on its own to its character. */
export function withMarksJoined(text: string): string {
  return text.replace(MARK_FIRST, (pair) => {
    const mark = pair.charAt(0);
    return (pair.slice(-1).replace("ı", "i") + (COMBINING[mark] ?? mark)).normalize("NFC");
  });
}
