import { unescape as percentDecode } from "node:querystring";
import { headingsOf } from "../rank/headings.js";
import type { WholePage } from "./reader.js";

/** Sites make ids from headings in many ways, which agree on the letters and digits. */
const lettersOf = (text: string): string => text.toLowerCase().replace(/[^\p{L}\p{N}]+/gu, "");

/** The title of the heading that a fragment, given without its `#`, leads to. */
export function headingAt(fragment: string, { markdown, anchors }: WholePage): string | undefined {
  const name = percentDecode(fragment);
  const wanted = lettersOf((Object.hasOwn(anchors, name) && anchors[name]) || name);
  return wanted ? headingsOf(markdown).find(({ title }) => lettersOf(title) === wanted)?.title : undefined;
}
