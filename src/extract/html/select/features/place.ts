import { hasHint, hintSet } from "../hints.js";
import { findLead, findStory, meetingPoints, summaryOverlap } from "../landmarks.js";
import type { Box } from "../layout.js";
import type { Outline } from "../outline.js";
import { placeAgainst, rangeSum, ratio } from "../ranges.js";
import type { Describer } from "./rows.js";

/** What often follows the end of the content. */
const CLOSING = hintSet("comments", "related", "social", "taxonomy", "footer");

/** How far the block is from the headline, the lead, the story and the core: down the page, and through the tree. */
export function describePlace(page: Outline, core: Box | undefined): Record<string, Describer> {
  const { root, blocks, declared, headline, proseIn, linksIn, timesIn } = page;
  const overlaps = blocks.map((block) => summaryOverlap(block, declared));
  const lead = findLead(blocks, overlaps);
  const story = findStory(blocks, headline, proseIn);
  const closers = new Set(
    page.boxes.filter(({ naming }) => hasHint(naming, CLOSING)).map(({ first }) => first),
  );
  const closersIn = rangeSum(blocks.map(({ index }) => Number(closers.has(index))));
  const storyEnd = story?.end ?? blocks.length;

  const describeMeeting = (landmark: Box | undefined): Describer => {
    const points = landmark && meetingPoints(page, landmark);
    return ({ box }) => {
      const point = points?.[box.index];
      return {
        shareOfPage: point ? ratio(point.size, root.size) : -1,
        shareOfProse: point ? ratio(point.prose, root.prose) : -1,
        levelsUp: point ? box.depth - point.depth : -1,
      };
    };
  };
  return {
    place: (block) => {
      const { index, box } = block;
      return {
        likeSummary: overlaps[index] ?? 0,
        proseFromLead: lead ? ratio(proseIn(lead.index, index), root.prose) : -2,
        blocksFromHeadline: headline ? index - headline.index : 0,
        proseFromHeadline: headline ? ratio(proseIn(headline.index, index), root.prose) : -1,
        linksFromHeadline: headline ? linksIn(headline.index, index) : 0,
        proseBefore: ratio(proseIn(0, index), root.prose),
        againstCore: placeAgainst(block, core),
        depthFromCore: box.depth - (core?.depth ?? 0),
        againstStory: placeAgainst(block, story),
        storyShare: ratio(story?.prose ?? 0, root.prose),
        linksAfterStory: linksIn(Math.min(storyEnd, index), index),
        timesAfterStory: timesIn(Math.min(storyEnd, index), index),
        closersAfterStory: closersIn(Math.min(storyEnd, index + 1), index + 1),
      };
    },
    withHeadline: describeMeeting(headline?.box),
    withLead: describeMeeting(lead?.box),
    withStory: describeMeeting(story),
    withCore: describeMeeting(core),
  };
}
