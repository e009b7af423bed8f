import type { Page } from "../../src/contract/generated/types.js";
import { PICKER_ID } from "../../src/text/picker-marks.js";
import type { Host } from "../host/host.js";
import { type PageReply, pageReplyOf } from "../host/tool-results.js";
import { sameWords } from "../parts/words.js";
import type { Part } from "./page-text.js";
import type { PagePick, Target } from "./reading.js";

/** A page that fits in this is returned whole, with no passages. */
export const PASSAGE_CHARS = 2000;

export interface FetchedPart extends Part {
  /** Whether the target is on the page. For a place that is not, the part is the page's start. */
  isFound: boolean;
}

/** A part has no offset when its fragment matched nothing, and also when that led to the page's very start. */
function leadsToStart(fragment: string, { content, content_length = 0, next_offset }: Page): boolean {
  const isSection = next_offset === undefined && content.length < content_length;
  return isSection || ["top", ...content.split("\n", 1)].some((name) => sameWords(name, fragment));
}

/** Reads one part of one page, so that no page waits for another. */
export async function fetchPart(
  host: Host,
  { url, title }: PagePick,
  target: Target,
  signal: AbortSignal,
): Promise<FetchedPart> {
  async function read(
    place: { url?: string; offset?: number; section?: string },
    rest = {},
  ): Promise<PageReply> {
    const picks = [{ id: PICKER_ID, url, title, ...place }];
    return pageReplyOf(await host.callTool("delve_sources", { picks, ...rest }, signal));
  }

  const readFrom = async (from: number): Promise<Part> => ({
    ...(await read(from > 0 ? { offset: from } : {})),
    from,
  });

  if ("offset" in target) return { ...(await readFrom(target.offset)), isFound: true };
  if ("figure" in target) {
    const reply = await read({ section: target.figure.section });
    return { ...reply, isFound: reply.pictures.length > 0 };
  }
  if ("fragment" in target) {
    const reply = await read({ url: `${url}#${target.fragment}` });
    return {
      ...reply,
      isFound: reply.page.offset !== undefined || leadsToStart(target.fragment, reply.page),
    };
  }
  const answer = await read({}, { query: target.query, max_chars: PASSAGE_CHARS });
  if (answer.page.error) return { ...answer, isFound: false };
  const offset = answer.page.passages?.[0]?.offset;
  return {
    ...(await readFrom(offset ?? 0)),
    isFound: offset !== undefined || !answer.page.truncated,
  };
}
