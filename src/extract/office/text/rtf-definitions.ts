// What the head of an RTF file defines: fonts, styles and lists.
import { symbolTableOf } from "../../symbols.js";
import { inCodePage } from "../compound.js";
import { createNumbering, formatOfCode, type Level, type NextItem } from "../content/numbering.js";
import { bytesIn, type Group, groupsIn, isGroup, isWord, type Word, wordValue } from "./rtf-groups.js";

/** By a font's character set. */
const CODE_PAGES: Record<number, number> = {
  77: 10000,
  128: 932,
  129: 949,
  130: 1361,
  134: 936,
  136: 950,
  161: 1253,
  162: 1254,
  163: 1258,
  177: 1255,
  178: 1256,
  186: 1257,
  204: 1251,
  222: 874,
  238: 1250,
  254: 437,
  255: 850,
};

export interface Definitions {
  fontName(font: number): string | undefined;
  /** By the number of each colour. The first is mostly the automatic one. */
  areWhite: boolean[];
  /** Whether some style of tables gives its cells a colour. */
  hasShadedTables: boolean;
  decode(bytes: string, font?: number): string;
  /** By the word that names the style, such as `s1` or `cs12`. */
  styles: Map<string, { name: string; words: Word[] }>;
  nextItem: NextItem;
}

function fontsOf(table: Group | undefined): Map<number, { name: string; codePage?: number }> {
  const fonts = new Map<number, { name: string; codePage?: number }>();
  let font: { name: string; codePage?: number } = { name: "" };
  // Each font may have a group of its own, or none.
  for (const item of (table?.items ?? []).flatMap((each) =>
    isGroup(each) && !each.isOptional ? each.items : each,
  )) {
    if (typeof item === "string") font.name += item.replace(";", "").trim();
    else if (!isWord(item)) continue;
    else if (item.word === "f") {
      font = { name: "" };
      fonts.set(item.value ?? 0, font);
    } else if (item.word === "fcharset") font.codePage = CODE_PAGES[item.value ?? 0];
    else if (item.word === "cpg") font.codePage = item.value;
  }
  return fonts;
}

function levelOf(level: Group): Level {
  const text = bytesIn(groupsIn(level, "leveltext")[0]);
  // The first byte is the length, and a byte below 9 stands for the number of that level.
  const pattern = [...text.slice(1, 1 + text.charCodeAt(0))].map((sign) =>
    sign < "\t" ? `%${sign.charCodeAt(0) + 1}` : sign,
  );
  return {
    format: formatOfCode(wordValue(level, "levelnfc") ?? 0),
    pattern: pattern.join(""),
    start: wordValue(level, "levelstartat") ?? 1,
    restartedBy: wordValue(level, "levelnorestart") ? 0 : undefined,
    isLegal: wordValue(level, "levellegal") === 1,
  };
}

function numberingOf(root: Group): NextItem {
  const lists = groupsIn(groupsIn(root, "listtable")[0], "list");
  const instances = groupsIn(groupsIn(root, "listoverridetable")[0], "listoverride").map((instance) => {
    const id = wordValue(instance, "listid");
    const levels = groupsIn(
      lists.find((list) => wordValue(list, "listid") === id),
      "listlevel",
    ).map(levelOf);
    const restarts = groupsIn(instance, "lfolevel").map((level) => wordValue(level, "levelstartat"));
    return [String(wordValue(instance, "ls")), { definition: String(id), levels, restarts }] as const;
  });
  return createNumbering(new Map(instances));
}

export function definitionsOf(root: Group): Definitions {
  const fonts = fontsOf(groupsIn(root, "fonttbl")[0]);
  const usual =
    wordValue(root, "ansicpg") ?? (wordValue(root, "mac") ? 10000 : wordValue(root, "pc") ? 437 : 1252);
  const styles = groupsIn(groupsIn(root, "stylesheet")[0]).map((style) => {
    const words = style.items.filter(isWord);
    const { word = "s", value = 0 } = words.find(({ word }) => /^[cdt]?s$/.test(word)) ?? {};
    return [
      word + value,
      {
        name: bytesIn(style)
          .replace(/[,;].*/, "")
          .trim(),
        words,
      },
    ] as const;
  });
  return {
    fontName: (font) => fonts.get(font)?.name,
    areWhite: (groupsIn(root, "colortbl")[0]?.items ?? [])
      .map((item) => (isWord(item) ? `${item.word}${item.value}` : item))
      .join("")
      .split(";")
      .map((colour) => colour.includes("red255green255blue255")),
    hasShadedTables: styles.some(([, { words }]) =>
      words.some(({ word, value }) => /^tscell(?:cbpat|pct)$/.test(word) && value),
    ),
    decode(bytes, number): string {
      const font = fonts.get(number ?? -1);
      if (!/[\x80-\xFF]/.test(bytes) || symbolTableOf(font?.name)) return bytes;
      return inCodePage(Buffer.from(bytes, "latin1"), font?.codePage ?? usual);
    },
    styles: new Map(styles),
    nextItem: numberingOf(root),
  };
}
