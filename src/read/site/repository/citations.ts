// Where a passage is on GitHub: under a heading's anchor, or at its lines.
import type { Passage } from "../../../excerpt/passages.js";
import type { WholePage } from "../../whole-page.js";
import type { ReadPage } from "../read-pages.js";
import { headingAnchors } from "./anchors.js";
import { lineAt, lineStartsOf } from "./lines.js";

/** GitHub gives their headings anchors. */
const HAS_ANCHORS = /\.(?:mdx?|markdown|mdown|re?st)$/i;
/** GitHub renders these, and shows their lines only with `?plain=1`. */
const RENDERED =
  /\.(?:mdx?|markdown|mdown|re?st|adoc|asciidoc|org|pod|rdoc|textile|[rq]md|ipynb|(?:geo|topo)json)$/i;
/** Further below its heading, a passage is quicker to find by its lines. */
const MAX_LINES_BELOW_HEADING = 60;
const ADJOINING_CHARS = 4;

/** The span of the passages that are shown in one piece with the one at `start`, within its section. */
function runAround(start: number, shown: Passage[]): { start: number; end: number } {
  const runs: Passage[] = [];
  for (const passage of shown.toSorted((one, other) => one.start - other.start)) {
    const run = runs.at(-1);
    if (run && run.topic === passage.topic && passage.start - run.end <= ADJOINING_CHARS)
      run.end = passage.end;
    else runs.push({ ...passage });
  }
  const run = runs.find(({ end }) => end > start);
  return { start: Math.min(start, run?.start ?? start), end: run?.end ?? start + 1 };
}

/**
 * `file` is the page as a pick gives it, which the offset is for. `read` shows it line for line, with `linesAdded`
 * above it.
 */
export function createCite(
  file: WholePage,
  { page, view }: ReadPage,
  linesAdded: number,
): NonNullable<ReadPage["cite"]> {
  const { finalUrl, firstLine } = file;
  let known: { shown: number[]; picked: number[]; headings: ReturnType<typeof headingAnchors> } | undefined;
  return ({ offset, index }, passages) => {
    known ??= {
      shown: lineStartsOf(page.markdown),
      picked: lineStartsOf(file.markdown),
      headings: HAS_ANCHORS.test(finalUrl) ? headingAnchors(page.markdown, /\.re?st$/i.test(finalUrl)) : [],
    };
    const { shown, picked, headings } = known;
    const lineOf = (at: number): number => Math.max(0, lineAt(shown, at) - linesAdded);
    const place = { offset: page.markdown === file.markdown ? offset : (picked[lineOf(offset)] ?? 0), index };
    const heading = headings.findLast((each) => each.offset <= offset);
    if (heading?.anchor && lineOf(offset) - lineOf(heading.offset) <= MAX_LINES_BELOW_HEADING)
      return { url: `${finalUrl}#${heading.anchor}`, ...place };
    if (firstLine === undefined) return { url: finalUrl, ...place };

    const run = runAround(view.fromSource(offset), passages);
    const start = view.toSource(run.start);
    // Blank lines and a closing fence are not lines of the passage.
    const text = page.markdown.slice(start, view.toSource(run.end)).trimEnd();
    const end = start + Math.max(0, text.replace(/\n+`{3,}$/, "").length - 1);
    const [first, last] = [start, end].map((at) => Math.max(1, lineOf(at) + firstLine));
    const lines = first === last ? `L${first}` : `L${first}-L${last}`;
    return { url: `${finalUrl}${RENDERED.test(finalUrl) ? "?plain=1" : ""}#${lines}`, ...place };
  };
}
