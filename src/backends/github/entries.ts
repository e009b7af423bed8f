import { byline, isoDay, literal } from "../../extract/markup.js";
import { fenced } from "../../extract/text.js";
import type { Section } from "../common/sections.js";

/** A comment or a review. */
export interface Entry {
  /** Its fragment on the site, which also tells its kind. */
  id: string;
  author: string | undefined;
  time: string | undefined;
  markdown: string;
  /** A review's verdict, or how its author stands to the project. */
  remarks?: (string | undefined)[];
  /** The file and the lines that it is about. */
  code?: { place: string; diff: string };
  isReply?: boolean;
}

/** GitHub's name for a deleted account. */
export const GHOST = "ghost";

function kindOf({ id, isReply }: Entry): string {
  if (isReply) return "Reply";
  return id.startsWith("pullrequestreview") ? "Review" : "Comment";
}

/** The headings are numbered, so that each is unlike the others. */
export const sectionsOf = (entries: Entry[]): Section[] =>
  entries.map((entry, index) => {
    const { id, author = GHOST, time, markdown, remarks = [], code, isReply } = entry;
    return {
      heading: `${kindOf(entry)} ${index + 1} by ${author}${code ? ` on ${code.place}` : ""}`,
      level: isReply ? 3 : 2,
      ids: [id, id.startsWith("discussion_") ? id.replace("discussion_", "") : undefined],
      blocks: [
        byline(isoDay(time), ...remarks.map((remark) => remark && literal(remark))),
        code?.diff && fenced(code.diff, "diff"),
        markdown,
      ],
    };
  });
