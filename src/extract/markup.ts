import { oneLine } from "../text/clean.js";
import { escapeText } from "./html/markdown/escape.js";

/** Plain text, such as a title from an API, made safe to stand in a line of Markdown. */
export const literal = (text: string): string => escapeText(oneLine(text));

/** A bare link, or nothing if the address is not a web address. */
export function autolink(address: string | null | undefined, base?: string): string {
  const url = address ? URL.parse(address.trim(), base || undefined) : null;
  return url && /^https?:$/.test(url.protocol) ? `<${url.href}>` : "";
}

/** Joins the parts that are there. */
export const blocks = (...parts: (string | undefined)[]): string => parts.filter(Boolean).join("\n\n");
export const byline = (...parts: (string | false | undefined)[]): string => parts.filter(Boolean).join(" · ");

/** ISO 8601 in UTC, from Unix seconds or a date that names its zone. */
export function isoTime(time: number | string | null | undefined): string | undefined {
  const date = new Date(typeof time === "number" ? time * 1000 : (time ?? ""));
  return Number.isNaN(date.getTime()) ? undefined : date.toISOString().replace(".000", "");
}

export const isoDay = (time: number | string | null | undefined): string | undefined =>
  isoTime(time)?.slice(0, 10);

/** Moves each heading down, so that a post's own headings stay inside the section that holds the post. */
export function nestHeadings(markdown: string, levels: number): string {
  let fence = "";
  return markdown.replace(/^(?:(`{3,}|~{3,})|#{1,6}(?= ))/gm, (mark: string, run: string | undefined) => {
    if (!run) return fence ? mark : "#".repeat(Math.min(6, mark.length + levels));
    if (!fence) fence = run;
    else if (run.startsWith(fence)) fence = "";
    return mark;
  });
}
