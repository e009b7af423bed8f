import type { Block, Box } from "../layout.js";
import type { Outline } from "../outline.js";
import { placeAgainst, RangeSum, ratio, smallestHolding } from "../ranges.js";
import { describeAround, type Row } from "./rows.js";

const BOX_GROUPS = ["judgedBox1", "judgedBox2", "judgedBox3"];
const SURE = 0.8;

/** How the first pass judged a page. A block's content is its size times its chance. */
export interface Verdict {
  page: Outline;
  chances: number[];
  contentIn: RangeSum;
  total: number;
  /** The smallest boxes with most of the content, and with nearly all. */
  core: Box | undefined;
  body: Box | undefined;
  best: number;
  /** The block at which half of the content has passed. */
  middle: number;
  sure: number;
  inItems: number;
  byPath: Map<number, { size: number; content: number }>;
}

export function surveyVerdict(page: Outline, chances: number[]): Verdict {
  const { boxes, blocks, items } = page;
  const contents = new Float64Array(blocks.length);
  const byPath: Verdict["byPath"] = new Map();
  let [best, sure, inItems] = [0, 0, 0];
  for (const { index, size, box } of blocks) {
    const chance = chanceAt(chances, index);
    const content = chance * size;
    contents[index] = content;
    best = Math.max(best, chance);
    if (chance > SURE) sure += size;
    if (items[box.index]) inItems += content;
    const alike = byPath.get(box.path) ?? { size: 0, content: 0 };
    alike.size += size;
    alike.content += content;
    byPath.set(box.path, alike);
  }
  const contentIn = new RangeSum(contents);
  const total = contentIn.range(0, blocks.length);
  const contentOf = (box: Box): number => contentIn.range(box.first, box.end);
  const core = smallestHolding(boxes, 0.6, contentOf);
  const body = smallestHolding(boxes, 0.85, contentOf);
  const middle = blocks.findIndex(({ index }) => contentIn.range(0, index + 1) >= total / 2);
  return { page, chances, contentIn, total, core, body, best, middle, sure, inItems, byPath };
}

const chanceAt = (chances: number[], index: number): number =>
  (index >= 0 && index < chances.length && chances[index]) || 0;

function meanIn({ contentIn, page }: Verdict, first: number, end: number): number {
  return ratio(contentIn.range(first, end), page.sizeIn.range(first, end));
}

const meanOf = (verdict: Verdict, box: Box | undefined): number =>
  box ? meanIn(verdict, box.first, box.end) : -1;

/** Describes a block by how the first pass judged it and the blocks around it. */
export function describeContext(row: Row, block: Block, verdict: Verdict): void {
  const { page, chances, contentIn, total, core, body, best, middle, sure, inItems, byPath } = verdict;
  const { blocks, headings, items, sizeIn } = page;
  const { index, box, size } = block;
  const heading = headings[index]?.index ?? -1;
  const alike = byPath.get(box.path) ?? { size: 0, content: 0 };
  const from = index < middle ? index + 1 : middle;
  const to = Math.max(index, middle);
  row.begin("judged");
  row.put("own", chanceAt(chances, index));
  row.put("againstBest", ratio(chanceAt(chances, index), best));
  row.put("previous", chanceAt(chances, index - 1));
  row.put("next", chanceAt(chances, index + 1));
  row.put("heading", chanceAt(chances, heading));
  row.put("threeBefore", meanIn(verdict, index - 3, index));
  row.put("threeAfter", meanIn(verdict, index + 1, index + 4));
  row.put("tenBefore", meanIn(verdict, index - 10, index));
  row.put("tenAfter", meanIn(verdict, index + 1, index + 11));
  row.put("section", meanIn(verdict, Math.max(heading, 0), index + 1));
  row.put("contentBefore", ratio(contentIn.range(0, index), total));
  row.put("contentAfter", ratio(contentIn.range(index + 1, blocks.length), total));
  row.put("restFromMiddle", ratio(sizeIn.range(from, to) - contentIn.range(from, to), total));
  row.put("shareOfContent", ratio(size, total));
  row.put("alike", ratio(alike.content, alike.size));
  row.put("alikeShare", ratio(alike.content, total));
  row.put("item", meanOf(verdict, items[box.index]?.box));
  row.put("list", meanOf(verdict, items[box.index]?.box.parent));
  row.put("againstCore", placeAgainst(block, core));
  row.put("againstBody", placeAgainst(block, body));
  row.put("core", meanOf(verdict, core));
  row.put("sureShare", Math.round(ratio(sure, total) * 5));
  row.put("shareInItems", Math.round(ratio(inItems, total) * 5));
  describeAround(row, block, BOX_GROUPS, describeBox, verdict);
}

function describeBox(row: Row, box: Box, verdict: Verdict): void {
  row.put("mean", meanOf(verdict, box));
  row.put("share", ratio(verdict.contentIn.range(box.first, box.end), verdict.total));
}
