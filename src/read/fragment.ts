import { unescape as percentDecode } from "node:querystring";
import { Failure } from "../contract/failure.js";
import type { Heading } from "../contract/generated/types.js";
import { headingsOf } from "../rank/headings.js";
import { findSection } from "../rank/section.js";
import type { WholePage } from "./reader.js";

/** Part of a heading is not enough: `#top` and `#comments` are seldom meant for one. */
function headingNamed(headings: Heading[], name: string): Heading | undefined {
  try {
    const { heading, partial } = findSection(headings, name);
    return partial ? undefined : heading;
  } catch (error) {
    if (error instanceof Failure) return undefined;
    throw error;
  }
}

/** The name of the section that a fragment, given without its `#`, leads to. */
export function sectionAt(fragment: string, { markdown, anchors }: WholePage): string | undefined {
  const headings = headingsOf(markdown);
  const id = percentDecode(fragment);
  const title = Object.hasOwn(anchors, id) ? anchors[id] : undefined;
  const byId = title === undefined ? undefined : headingNamed(headings, title);
  const bySlug = headingNamed(headings, id);
  // Where the two agree on the title, only the slug can tell a repeated heading, as in usage-1, from the first.
  return bySlug && (!byId || byId.title === bySlug.title) ? id : byId?.title;
}
