import { unescape as percentDecode } from "node:querystring";
import { headingsOf } from "../excerpt/headings.js";
import { createLocator } from "../excerpt/locate.js";
import { headingNamed } from "../excerpt/section.js";
import type { WholePage } from "./whole-page.js";

/** Code hosts link to a line as #L12, or to several as #L12-L20. A source file's fence takes up line 0. */
function lineOffset(id: string, markdown: string): number | undefined {
  const number = /^L(\d+)\b/.exec(id)?.[1];
  if (!number || !markdown.startsWith("```")) return undefined;
  const lines = markdown.split("\n").slice(0, -1);
  return Number(number) < lines.length ? lines.slice(0, Number(number)).join("\n").length + 1 : undefined;
}

/** Where a fragment, given without its `#`, leads. Part of a heading is not enough: `#top` is seldom meant for one. */
export function fragmentOffset(fragment: string, { markdown, anchors }: WholePage): number | undefined {
  const id = percentDecode(fragment);
  // GitHub prefixes the ids in a README, and its scripts do the same to the fragment.
  const name = [id, `user-content-${id}`].find((each) => Object.hasOwn(anchors, each));
  const byId = name === undefined ? undefined : createLocator(markdown)(anchors[name] ?? "")?.offset;
  return byId ?? lineOffset(id, markdown) ?? headingNamed(headingsOf(markdown), id)?.offset;
}
