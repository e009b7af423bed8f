import { hasHint, hintSet } from "../hints.js";
import { findLead, findStory, meetingPoints, summaryOverlap } from "../landmarks.js";
import type { Block, Box } from "../layout.js";
import type { Outline } from "../outline.js";
import { placeAgainst, RangeSum, ratio } from "../ranges.js";
import type { Row } from "./rows.js";

/** What often follows the end of the content. */
const CLOSING = hintSet("comments", "related", "social", "taxonomy", "footer");

export interface Landmarks {
  core: Box | undefined;
  lead: Block | undefined;
  story: Box | undefined;
  /** By block: how much of it the page's descriptions quote. */
  overlaps: number[];
  closersIn: RangeSum;
  /** For each landmark that the page has: by box, the smallest box that holds both. */
  meetings: { group: string; points: Box[] | undefined }[];
}

export function surveyLandmarks(page: Outline, core: Box | undefined): Landmarks {
  const { boxes, blocks, declared, headline, proseIn } = page;
  const overlaps = blocks.map((block) => summaryOverlap(block, declared));
  const lead = findLead(blocks, overlaps);
  const story = findStory(blocks, headline, proseIn);
  const closers = new Uint8Array(blocks.length);
  for (const { naming, first } of boxes) if (hasHint(naming, CLOSING)) closers[first] = 1;
  const landmarks = { withHeadline: headline?.box, withLead: lead?.box, withStory: story, withCore: core };
  const meetings = Object.entries(landmarks).map(([group, box]) => ({
    group,
    points: box && meetingPoints(page, box),
  }));
  return { core, lead, story, overlaps, closersIn: new RangeSum(closers), meetings };
}

/** How far the block is from the headline, the lead, the story and the core: down the page, and through the tree. */
export function describePlace(row: Row, block: Block, page: Outline, landmarks: Landmarks): void {
  const { root, blocks, headline, proseIn, linksIn, timesIn } = page;
  const { core, lead, story, overlaps, closersIn, meetings } = landmarks;
  const { index, box } = block;
  const storyEnd = story?.end ?? blocks.length;
  row.begin("place");
  row.put("likeSummary", overlaps[index] ?? 0);
  row.put("proseFromLead", lead ? ratio(proseIn.range(lead.index, index), root.prose) : -2);
  row.put("blocksFromHeadline", headline ? index - headline.index : 0);
  row.put("proseFromHeadline", headline ? ratio(proseIn.range(headline.index, index), root.prose) : -1);
  row.put("linksFromHeadline", headline ? linksIn.range(headline.index, index) : 0);
  row.put("proseBefore", ratio(proseIn.range(0, index), root.prose));
  row.put("againstCore", placeAgainst(block, core));
  row.put("depthFromCore", box.depth - (core?.depth ?? 0));
  row.put("againstStory", placeAgainst(block, story));
  row.put("storyShare", ratio(story?.prose ?? 0, root.prose));
  row.put("linksAfterStory", linksIn.range(Math.min(storyEnd, index), index));
  row.put("timesAfterStory", timesIn.range(Math.min(storyEnd, index), index));
  row.put("closersAfterStory", closersIn.range(Math.min(storyEnd, index + 1), index + 1));
  for (const { group, points } of meetings) {
    const point = points?.[box.index];
    row.begin(group);
    row.put("shareOfPage", point ? ratio(point.size, root.size) : -1);
    row.put("shareOfProse", point ? ratio(point.prose, root.prose) : -1);
    row.put("levelsUp", point ? box.depth - point.depth : -1);
  }
}
