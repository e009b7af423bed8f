import { monthNamed } from "./months.js";

/** A date as found in a text. */
export interface FoundDate {
  iso: string;
  start: number;
  end: number;
}

const ISO_DATE =
  /^(\d{4})-?(\d\d)-?(\d\d)(?:[T ]\s?(\d\d:\d\d(?::\d\d)?)(?:[.,]\d+)? ?(Z|[+-]\d\d:?\d\d)?|T\d{4,6}|$)/;
const YEAR_FIRST = /(?<![\d.])(\d{4}) ?([-/.年년]) ?(\d\d?) ?[-/.月월] ?(\d\d?)(?!\d(?!\d?:))/g;
const YEAR_LAST = /(?<![\d.:/-])(\d\d?)([-/.]) ?(\d\d?)\2 ?(\d{4}(?!\d(?!\d?:))|\d\d(?![\d:]|\.\d))/g;
const DAY_FIRST =
  /(?<!\d)(\d\d?)(?:\.|st|nd|rd|th|er|º)?[ /-]?(?:of |de )?([A-Za-zÀ-ӿ]{3,12})\.?,?[ /-]?(?:de )?(\d{4})(?!\d(?!\d?:))/g;
const MONTH_FIRST =
  /(?<![A-Za-zÀ-ӿ])([A-Za-zÀ-ӿ]{3,12})\.? (\d\d?)(?:st|nd|rd|th|\.)?(?:, ?| )(?:[\d:]{8} (?:\w{3,4} )?)?(\d{4})(?!\d(?!\d?:))/g;
/** What systems write when they have no date. */
const PLACEHOLDER = /^(?:0|1970-01-01|1969-12-31|1900-01-01|1899-12-3)/;
const DAY_MS = 86_400_000;

/** For a value meant for machines. Its time and offset stay as given, whatever this machine's time zone. */
export function toIsoDate(value: string | undefined, language?: string): string | undefined {
  const text = value?.trim().slice(0, 80) ?? "";
  if (/^1\d{9}(?:\d{3})?$/.test(text)) return dayOf(...utcDay(Number(text.slice(0, 10)) * 1000));
  const [, year, month, day, time, zone = ""] = ISO_DATE.exec(text) ?? [];
  if (!year) return datesIn(text, language)[0]?.iso;
  const date = dayOf(Number(year), Number(month), Number(day));
  const moment = `${date}T${time}${zone.replace(/(\d\d)(\d\d)/, "$1:$2")}`;
  return date && time && !Number.isNaN(Date.parse(moment)) ? moment : date;
}

function utcDay(time: number): [number, number, number] {
  const date = new Date(time);
  return [date.getUTCFullYear(), date.getUTCMonth() + 1, date.getUTCDate()];
}

/** The whole dates in a short text, in order. */
export function datesIn(text: string, language = ""): FoundDate[] {
  const found: FoundDate[] = [];
  const read = (pattern: RegExp, toDay: (parts: string[]) => string | undefined): void => {
    for (const match of text.matchAll(pattern)) {
      const [start, end] = [match.index, match.index + match[0].length];
      const iso = found.some((other) => start < other.end && end > other.start)
        ? undefined
        : toDay(match.slice(1));
      if (iso) found.push({ iso, start, end });
    }
  };
  read(YEAR_FIRST, ([year, , month, day]) => dayOf(Number(year), Number(month), Number(day)));
  read(YEAR_LAST, (parts) =>
    numericDay(parts, language || (/[\p{sc=Cyrillic}\p{sc=Greek}]/u.test(text) ? "und" : "")),
  );
  read(MONTH_FIRST, ([name = "", day, year]) => dayOf(Number(year), monthNamed(name), Number(day)));
  read(DAY_FIRST, ([day, name = "", year]) => dayOf(Number(year), monthNamed(name), Number(day)));
  return found.sort((a, b) => a.start - b.start);
}

/** 01/02/2024 is read only if the page's language settles it. Many a British page calls itself `en-US`. */
function numericDay(
  [first = "", mark, second = "", written = ""]: string[],
  language: string,
): string | undefined {
  // 1.2.24 is more likely a version.
  if (written.length === 2 && mark !== "/" && (first + second).length < 4) return undefined;
  const [a, b] = [Number(first), Number(second)];
  const year =
    written.length === 4 ? Number(written) : Number(written) + (Number(written) < 90 ? 2000 : 1900);
  if (written.length === 2 && (mark === "-" || /^(?:zh|ja|ko|hu)/i.test(language))) return undefined;
  if (b > 12) return dayOf(year, a, b);
  const isEnglish = /^en(?!-(?:gb|au|nz|ie|in|za))/i.test(language);
  const isDayFirst =
    a > 12 || a === b || (mark === "." ? !isEnglish || written.length === 4 : language !== "" && !isEnglish);
  return isDayFirst ? dayOf(year, b, a) : undefined;
}

/** Nothing for a day that does not exist, or has not come. */
function dayOf(year: number, month: number | undefined, day: number): string | undefined {
  const time = month && year > 1000 ? Date.UTC(year, month - 1, day) : Number.NaN;
  if (!(time < Date.now() + 2 * DAY_MS) || utcDay(time).join() !== [year, month, day].join())
    return undefined;
  const iso = new Date(time).toISOString().slice(0, 10);
  return PLACEHOLDER.test(iso) ? undefined : iso;
}
