import { shownIn, symbolTableOf } from "../symbols.js";

/** Browsers print many ideographs as the radicals that look the same, and Arabic letters as their joined shapes. */
const LOOKALIKES = /[\u2E80-\u2FDF\uFB00-\uFDFF\uFE70-\uFEFC]/g;
/** These radicals have no decomposition that leads back to their ideograph, which is at the same place below. */
const RADICALS = "⺠⻄⻅⻆⻉⻋⻑⻓⻔⻘⻙⻚⻛⻜⻝⻢⻣⻤⻥⻦⻧⻨⻩⻫⻬⻭⻮⻯⻰⻲⻳";
const IDEOGRAPHS = "民西见角贝车長长门青韦页风飞食马骨鬼鱼鸟卤麦黄斉齐歯齿竜龙亀龟";

/** Word's bullets, which come from Wingdings and Symbol under private codes. */
const PRIVATE_BULLET = /[\uF06E\uF076\uF0A7\uF0B7\uF0D8]/;
/** Symbol has these, though at other codes, so they were decoded already. */
const DECODED_SYMBOL = /[¬×÷µ®©]/;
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

/** LibreOffice draws both Symbol and Wingdings with one font of its own, and keeps only their codes. */
function replacedFont(character: string, width: number): string {
  const isWide = /[\uF061-\uF07A]/.test(character) && width > MIN_WINGDING_WIDTH;
  return isWide || LIKELY_WINGDING.test(character) ? "Wingdings" : "Symbol";
}

/** What a character of a symbol font shows. Any other stays as it is. */
export function shownCharacter(character: string, { font, width }: { font: string; width: number }): string {
  if (character < "\uF000" && !symbolTableOf(font)) return character;
  const name = /(?:Open|Star)Symbol/.test(font) ? replacedFont(character, width) : font;
  const isSymbol = symbolTableOf(name) === "Symbol";
  if (!isSymbol && PRIVATE_BULLET.test(character)) return "•";
  return isSymbol && DECODED_SYMBOL.test(character) ? character : shownIn(name, character);
}

/** Joins each mark that was drawn on its own to its character. */
export function withMarksJoined(text: string): string {
  return text.replace(MARK_FIRST, (pair) => {
    const mark = pair.charAt(0);
    return (pair.slice(-1).replace("ı", "i") + (COMBINING[mark] ?? mark)).normalize("NFC");
  });
}
