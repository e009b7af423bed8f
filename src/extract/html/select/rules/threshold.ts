import type { Block } from "../layout.js";
import type { Outline } from "../outline.js";
import { ratio } from "../ranges.js";
import type { Choice } from "./choice.js";

/** A page with enough prose that the model is sure of has found its content, and asks this much more of the rest. */
const CAUTION = 0.1;
const SURE = 0.85;
const ENOUGH_PROSE = 500;
const CHANCE_STEPS = 100;

/** Keeps what is likely enough for this page, so that one that the model is unsure about still gives its likeliest part. */
export function applyThreshold({ blocks }: Outline, choice: Choice): void {
  const sure = blocks.reduce(
    (sum, { index, prose }) => sum + ((choice.chances[index] ?? 0) > SURE ? prose : 0),
    0,
  );
  const threshold = bestExpectedF1(blocks, choice.chances) / 2 + CAUTION * Math.min(sure / ENOUGH_PROSE, 1);
  choice.kept = choice.chances.map((chance) => chance > threshold);
}

/** The F1 to expect from the best cut-off. A block is worth keeping when its chance is above half of that. */
function bestExpectedF1(blocks: Block[], chances: number[]): number {
  const steps = Array.from({ length: CHANCE_STEPS + 1 }, () => ({ size: 0, content: 0 }));
  for (const { index, size } of blocks) {
    const chance = chances[index] ?? 0;
    const step = steps[Math.floor((1 - chance) * CHANCE_STEPS)];
    if (!step) continue;
    step.size += size;
    step.content += size * chance;
  }
  const total = steps.reduce((sum, step) => sum + step.content, 0);
  let [size, content, best] = [0, 0, 0];
  for (const step of steps) {
    size += step.size;
    content += step.content;
    best = Math.max(best, ratio(2 * content, size + total));
  }
  return best;
}
