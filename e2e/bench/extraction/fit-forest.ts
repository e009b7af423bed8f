import type { Forest } from "../../../src/extract/html/select/forest.js";
import { sigmoid } from "../../../src/extract/html/select/perceptron.js";
import { createRandom, type Example } from "./example.js";

const TREES = 120;
const DEPTH = 4;
const LEARNING_RATE = 0.07;
const BINS = 32;
/** Each tree sees this share of the features and of the pages. */
const FEATURE_SHARE = 0.25;
const PAGE_SHARE = 0.6;
/** A page weighs about 1 in all, so these are in pages. */
const L2 = 1;
const MIN_LEAF_WEIGHT = 0.15;
/** Lighter rows are sampled, and count as this much when drawn. */
const SAMPLED_WEIGHT = 0.01;

interface Point {
  page: number;
  bins: Uint8Array;
  label: number;
  weight: number;
  sum: number;
  gradient: number;
  curvature: number;
}

/** Fits gradient-boosted trees to the logistic loss, on histograms of the features. */
export function fitForest(examples: Example[]): Forest {
  const random = createRandom(1);
  const cuts = chooseCuts(examples, random);
  const points = toPoints(examples, cuts);
  const forest: Forest = { depth: DEPTH, features: [], thresholds: [], leaves: [] };

  for (let tree = 0; tree < TREES; tree++) {
    const pages = examples.map(() => random() < PAGE_SHARE);
    const candidates = cuts.map((_, feature) => feature).filter(() => random() < FEATURE_SHARE);
    const sample = points.filter(({ page, weight }) => pages[page] && random() * SAMPLED_WEIGHT < weight);
    for (const point of sample) {
      const chance = sigmoid(point.sum);
      const weight = Math.max(point.weight, SAMPLED_WEIGHT);
      point.gradient = weight * (point.label - chance);
      point.curvature = weight * chance * (1 - chance);
    }

    const splits: Split[] = [];
    let nodes = [sample];
    for (let level = 0; level < DEPTH; level++) {
      nodes = nodes.flatMap((node) => {
        const split = bestSplit(node, candidates);
        splits.push(split);
        return [
          node.filter((point) => !goesRight(point, split)),
          node.filter((point) => goesRight(point, split)),
        ];
      });
    }
    const leaves = nodes.map((node) => {
      const [gradient, curvature] = totals(node);
      return Number(((LEARNING_RATE * gradient) / (curvature + L2)).toFixed(3)) || 0;
    });
    for (const point of points) {
      let node = 0;
      for (let split = splits[0]; split; split = splits[node])
        node = 2 * node + (goesRight(point, split) ? 2 : 1);
      point.sum += leaves[node - splits.length] ?? 0;
    }
    forest.features.push(...splits.map(({ feature }) => feature));
    forest.thresholds.push(...splits.map(({ feature, bin }) => cuts[feature]?.[bin] ?? 1e9));
    forest.leaves.push(...leaves);
  }
  return forest;
}

interface Split {
  feature: number;
  bin: number;
}

function goesRight({ bins }: Point, { feature, bin }: Split): boolean {
  return (bins[feature] ?? 0) > bin;
}

function totals(points: Point[]): [number, number] {
  return [
    points.reduce((sum, point) => sum + point.gradient, 0),
    points.reduce((sum, point) => sum + point.curvature, 0),
  ];
}

function bestSplit(points: Point[], candidates: number[]): Split {
  const histogram = new Float64Array(candidates.length * BINS * 2);
  for (const { bins, gradient, curvature } of points) {
    for (let place = 0; place < candidates.length; place++) {
      const at = (place * BINS + (bins[candidates[place] ?? 0] ?? 0)) * 2;
      histogram[at] = (histogram[at] ?? 0) + gradient;
      histogram[at + 1] = (histogram[at + 1] ?? 0) + curvature;
    }
  }
  const [gradient, curvature] = totals(points);
  let best = { feature: 0, bin: BINS };
  let bestGain = gradient ** 2 / (curvature + L2);
  candidates.forEach((feature, place) => {
    let leftGradient = 0;
    let leftCurvature = 0;
    for (let bin = 0; bin < BINS - 1; bin++) {
      leftGradient += histogram[(place * BINS + bin) * 2] ?? 0;
      leftCurvature += histogram[(place * BINS + bin) * 2 + 1] ?? 0;
      const rightCurvature = curvature - leftCurvature;
      if (leftCurvature < MIN_LEAF_WEIGHT || rightCurvature < MIN_LEAF_WEIGHT) continue;
      const gain =
        leftGradient ** 2 / (leftCurvature + L2) + (gradient - leftGradient) ** 2 / (rightCurvature + L2);
      if (gain > bestGain) [best, bestGain] = [{ feature, bin }, gain];
    }
  });
  return best;
}

/** For each feature, its quantiles by weight, rounded to keep the model short. */
function chooseCuts(examples: Example[], random: () => number): number[][] {
  const drawn = examples.flatMap(({ rows: { values, width }, weights }) =>
    weights.flatMap((weight, row) =>
      random() < weight * 10 ? [values.subarray(row * width, (row + 1) * width)] : [],
    ),
  );
  return Array.from(drawn[0] ?? [], (_, feature) => {
    const sorted = Float32Array.from(drawn, (row) => row[feature] ?? 0).sort();
    // Leaving out the copies of the least value gives a feature that is mostly zero its share of cuts.
    const rest = sorted.subarray(sorted.lastIndexOf(sorted[0] ?? 0));
    const quantiles = Array.from(
      { length: BINS - 1 },
      (_, bin) => rest[Math.floor((rest.length * bin) / (BINS - 1))] ?? 0,
    );
    return [...new Set(quantiles.map((value) => Number(value.toPrecision(3))))];
  });
}

function toPoints(examples: Example[], cuts: number[][]): Point[] {
  return examples.flatMap(({ rows: { values, width }, labels, weights }, page) =>
    labels.map((label, row) => {
      const bins = new Uint8Array(width);
      cuts.forEach((edges, feature) => {
        const value = values[row * width + feature] ?? 0;
        let bin = 0;
        while (bin < edges.length && value > (edges[bin] ?? 0)) bin++;
        bins[feature] = bin;
      });
      return { page, bins, label, weight: weights[row] ?? 0, sum: 0, gradient: 0, curvature: 0 };
    }),
  );
}
