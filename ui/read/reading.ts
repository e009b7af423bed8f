import type { Page, Result } from "../../src/contract/generated/types.js";

/** A stretch of a page's Markdown, as one call returned it. */
export interface Part {
  offset: number;
  content: string;
  /** Absent when the part reaches the end of the page. */
  nextOffset?: number;
}

/** A pick, and as much of its page as has been read. */
export interface Reading {
  pick: Result;
  /** The first reply, which has the metadata and the outline, or the error. Absent while it loads. */
  page?: Page;
  /** In page order. There are gaps after a jump through the outline. */
  parts: Part[];
  /** Counts up with each request of the person's. Later rounds come first in the model's budget. */
  round: number;
  /** A further part that is on its way, or that failed. */
  further?: { offset: number; error?: string };
}

export function titleOf({ page, pick }: Reading): string {
  return page?.title || pick.title || pick.url;
}

export function endOf(part: Part): number {
  return part.nextOffset ?? Number.POSITIVE_INFINITY;
}

/** A part that starts inside the new one gives way to it, so that no text is shown twice. */
export function withPart(parts: Part[], added: Part): Part[] {
  const apart = parts.filter(({ offset }) => offset < added.offset || offset >= endOf(added));
  return [...apart, added].sort((one, other) => one.offset - other.offset);
}

/** Where the unread text after this part starts, if there is any. */
export function gapAfter(part: Part, parts: Part[]): number | undefined {
  return parts.some(({ offset }) => offset === part.nextOffset) ? undefined : part.nextOffset;
}

/** Joins the parts that touch, as a call may end in the middle of a code block or a table. */
export function joined(parts: Part[]): Part[] {
  const stretches: Part[] = [];
  for (const part of parts) {
    const last = stretches.at(-1);
    if (last?.nextOffset === part.offset) {
      Object.assign(last, { content: last.content + part.content, nextOffset: part.nextOffset });
    } else {
      stretches.push({ ...part });
    }
  }
  return stretches;
}
