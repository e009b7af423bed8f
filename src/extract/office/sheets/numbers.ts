// Numbers and dates as a spreadsheet shows them.
import { format, formatColor, isDateFormat } from "numfmt";

const DATE = "yyyy-mm-dd";
/**
 * The formats that a file names only by number. Dates follow the reader's country there, so they are given in the one
 * order that cannot be mistaken, and the country's currency is left out.
 */
const BUILT_IN: [ids: number[], pattern: string][] = [
  [[1], "0"],
  [[2], "0.00"],
  [[3], "#,##0"],
  [[4], "#,##0.00"],
  [[9], "0%"],
  [[10], "0.00%"],
  [[11], "0.00E+00"],
  [[12], "# ?/?"],
  [[13], "# ??/??"],
  [[14, 27, 28, 29, 30, 31, 36, 50, 51, 52, 53, 54, 57, 58], DATE],
  [[15], "d-mmm-yy"],
  [[16], "d-mmm"],
  [[17], "mmm-yy"],
  [[18], "h:mm AM/PM"],
  [[19], "h:mm:ss AM/PM"],
  [[20, 32, 34, 55], "h:mm"],
  [[21, 33, 35, 56], "h:mm:ss"],
  [[22], `${DATE} h:mm`],
  [[5, 6, 37, 38, 41, 42], "#,##0;(#,##0)"],
  [[7, 8, 39, 40, 43, 44], "#,##0.00;(#,##0.00)"],
  [[45], "mm:ss"],
  [[46], "[h]:mm:ss"],
  [[47], "mm:ss.0"],
  [[48], "##0.0E+0"],
];
const PATTERNS = new Map(BUILT_IN.flatMap(([ids, pattern]) => ids.map((id) => [id, pattern] as const)));
const CURRENCY = /\[\$([^\]-]*)-[^\]]*\]/g;
const LITERALS = /\[[^\]]*\]|"[^"]*"|[\\_*]./g;
/** LibreOffice saves its codes for a quarter and a week in Excel's formats too, which have none. */
const LIBREOFFICE_DATE = /Q.*[yY]{2}|[yY]{2}.*Q|QQ|WW/;
/** Between the two days from which workbooks count. */
const DAYS_TO_1904 = 1462;
/** A spreadsheet keeps this many digits. Further ones are only the noise of binary fractions. */
const DIGITS = 15;

export const builtInFormat = (id: number): string => PATTERNS.get(id) ?? "";

/** A format may show a loss by its colour alone, which text cannot. */
export const withMinus = (shown: string): string =>
  /[1-9]/.test(shown) && !/[-−–(<▲△▼▽↓]/.test(shown) ? `-${shown}` : shown;

export function shownNumber(value: number, pattern: string, is1904: boolean): string {
  if (pattern && !/^(?:general|@)$/i.test(pattern)) {
    try {
      if (LIBREOFFICE_DATE.test(pattern) && LIBREOFFICE_DATE.test(pattern.replace(LITERALS, "")))
        return shownNumber(value, DATE, is1904);
      const isDate = isDateFormat(pattern);
      // A span of time below zero would be counted back from midnight.
      if (isDate && value < 0 && !/[dy]/i.test(pattern.replace(LITERALS, "")))
        return `-${shownNumber(-value, pattern, false)}`;
      const days = is1904 && isDate && !/\[[hms]+\]/i.test(pattern) ? DAYS_TO_1904 : 0;
      // The country of a currency does not choose the separators, or 1,234 euros would read as 1.234.
      const own = isDate ? pattern : pattern.replace(CURRENCY, (_, sign: string) => sign && `[$${sign}]`);
      const shown = format(own, value + days, { nbsp: false, dateErrorNumber: true }).trim();
      return value < 0 && formatColor(own, value) ? withMinus(shown) : shown;
    } catch {
      // A pattern that cannot be read leaves the plain number.
    }
  }
  const plain = String(value);
  return plain.length <= DIGITS || Number.isInteger(value)
    ? plain
    : String(Number(value.toPrecision(DIGITS)));
}

/** A format may add to a text too, as `@ "kg"` does, or hide it, as `;;;` does. */
export function shownText(text: string, pattern: string): string {
  try {
    return text && /.@|@.|;;;/.test(pattern) ? format(pattern, text, { nbsp: false }).trim() : text;
  } catch {
    return text;
  }
}

/** A format's colour overrides the font's. It is undefined where the format gives this value none. */
export function isWhiteBy(pattern: string, value: string | number | undefined): boolean | undefined {
  try {
    const colour = pattern.includes("[") && value !== undefined && formatColor(pattern, value);
    return colour ? /^(?:white|#fff(?:fff)?)$/i.test(String(colour)) : undefined;
  } catch {
    return undefined;
  }
}

/** Excel's binary formats pack most numbers into 30 bits. */
export function packedNumber(packed: number): number {
  const double = Buffer.alloc(8);
  double.writeInt32LE(packed & ~3, 4);
  const value = packed & 2 ? packed >> 2 : double.readDoubleLE();
  return packed & 1 ? value / 100 : value;
}

const ERRORS: Record<number, string> = {
  0: "#NULL!",
  7: "#DIV/0!",
  15: "#VALUE!",
  23: "#REF!",
  29: "#NAME?",
  36: "#NUM!",
};
export const errorOf = (code: number): string => ERRORS[code] ?? "#N/A";
export const truthOf = (value: unknown): string => (value ? "TRUE" : "FALSE");
