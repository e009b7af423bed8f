import { unescape as percentDecode } from "node:querystring";
import { headingsOf } from "../excerpt/headings.js";
import { createLocator } from "../excerpt/locate.js";
import { headingNamed } from "../excerpt/section.js";
import type { WholePage } from "./whole-page.js";

/** Code hosts link to a line as #L12, to several as #L12-L20, and to a part of one as #L12C3. */
function lineOffset(id: string, { markdown, firstLine }: WholePage): number | undefined {
  // A source file's fence takes up line 0.
  const first = firstLine ?? (markdown.startsWith("```") ? 0 : undefined);
  const number = /^L(\d+)(?:C\d+)?\b/.exec(id)?.[1];
  if (!number || first === undefined) return undefined;
  const lines = markdown.split("\n").slice(0, first === 0 ? -1 : undefined);
  const above = Math.max(0, Number(number) - first);
  return above < lines.length
    ? lines.slice(0, above).reduce((sum, { length }) => sum + length + 1, 0)
    : undefined;
}

/** Where a fragment, given without its `#`, leads. Part of a heading is not enough: `#top` is seldom meant for one. */
export function fragmentOffset(fragment: string, page: WholePage): number | undefined {
  const { markdown, anchors } = page;
  const id = percentDecode(fragment);
  // GitHub prefixes the ids in a README, and its scripts do the same to the fragment.
  const name = [id, `user-content-${id}`].find((each) => Object.hasOwn(anchors, each));
  const byId = name === undefined ? undefined : createLocator(markdown)(anchors[name] ?? "")?.offset;
  return byId ?? lineOffset(id, page) ?? headingNamed(headingsOf(markdown), id)?.offset;
}
