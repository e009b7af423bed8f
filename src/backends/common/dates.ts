import type { TimeRange } from "../../contract/generated/types.js";
import { DAY_MS } from "../../throttle/limits.js";

const RANGE_DAYS: Record<TimeRange, number> = { day: 1, week: 7, month: 31, year: 365 };
const ISO_LIKE = /^(\d{4}-\d\d-\d\d)(?:[T ](\d\d:\d\d(?::\d\d)?)(?:\.\d+)?(Z|[+-]\d\d:?\d\d)?)?$/;
const HTTP_DATE = /^\w{3}, \d\d? \w{3} \d{4} [\d:]{8} (?:GMT|[+-]\d{4})$/;

function format(ms: number): string | undefined {
  const date = new Date(ms);
  return date.getUTCFullYear() > 0 && date.getUTCFullYear() < 10_000
    ? `${date.toISOString().slice(0, 19)}Z`
    : undefined;
}

/** From Unix seconds, or a date in ISO or HTTP form. A time with no zone is UTC, and a bare day stays one. */
export function isoDate(value: string | number | undefined): string | undefined {
  if (typeof value === "number") return format(value * 1000);
  if (HTTP_DATE.test(value ?? "")) return format(Date.parse(value ?? ""));
  const [, day, time, zone = "Z"] = ISO_LIKE.exec(value?.trim() ?? "") ?? [];
  if (!day) return undefined;
  return time ? format(Date.parse(`${day}T${time}${zone}`)) : format(Date.parse(day))?.slice(0, 10);
}

export const startOf = (range: TimeRange, now: number): Date => new Date(now - RANGE_DAYS[range] * DAY_MS);

/** As YYYY-MM-DD. */
export const firstDayOf = (range: TimeRange, now: number): string =>
  startOf(range, now).toISOString().slice(0, 10);

/** In Unix seconds. */
export const firstSecondOf = (range: TimeRange, now: number): number =>
  Math.floor(startOf(range, now).getTime() / 1000);
