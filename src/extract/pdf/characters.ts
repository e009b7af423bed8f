/** Browsers print many ideographs as the radicals that look the same, and Arabic letters as their joined shapes. */
const LOOKALIKES = /[\u2E80-\u2FDF\uFB00-\uFDFF\uFE70-\uFEFC]/g;
/** These radicals have no decomposition that leads back to their ideograph, which is at the same place below. */
const RADICALS = "⺠⻄⻅⻆⻉⻋⻑⻓⻔⻘⻙⻚⻛⻜⻝⻢⻣⻤⻥⻦⻧⻨⻩⻫⻬⻭⻮⻯⻰⻲⻳";
const IDEOGRAPHS = "民西见角贝车長长门青韦页风飞食马骨鬼鱼鸟卤麦黄斉齐歯齿竜龙亀龟";

/** Word's bullets, which come from symbol fonts under private codes. */
const PRIVATE_BULLET = /^[\uF06E\uF076\uF0A7\uF0A8\uF0B7\uF0D8\uF0FC](?=\s|$)/;
/** The ligature of lam and alef comes out backwards. After the article's alef that can be told, as no word has two. */
const BACKWARD_LIGATURE = /\u0627([\u0622\u0623\u0625\u0627])\u0644/g;

export const NEGATION = "\u0338";
/** TeX draws the stroke of ≠ or ∉, and an accent, before the character that it belongs to. */
const MARK_FIRST = /(\u0338) ?([=<>∈∋≡∼≃≈≅≤≥⊂⊃⊆⊇∃|∣∥→⇒⇔])|([¨´])([aeiouyı])|(ˇ)([cersz])/giu;
const COMBINING: Record<string, string> = { "¨": "\u0308", "´": "\u0301", ˇ: "\u030C" };

/** The characters that the glyphs stand for. */
export function plainCharacters(text: string): string {
  return text
    .replace(LOOKALIKES, (shape) => IDEOGRAPHS[RADICALS.indexOf(shape)] ?? shape.normalize("NFKC"))
    .replace(PRIVATE_BULLET, "•")
    .replace(BACKWARD_LIGATURE, "\u0627\u0644$1");
}

/** Joins each mark that was drawn on its own to its character. */
export function withMarksJoined(text: string): string {
  return text.replace(MARK_FIRST, (pair) => {
    const mark = pair.charAt(0);
    return (pair.slice(-1).replace("ı", "i") + (COMBINING[mark] ?? mark)).normalize("NFC");
  });
}
