import type { Forest } from "../../../../src/extract/html/select/model/forest.js";
import { sigmoid } from "../../../../src/extract/html/select/model/perceptron.js";
import { createRandom, type Example } from "./example.js";

const TREES = 200;
const DEPTH = 5;
const LEARNING_RATE = 0.05;
const BINS = 32;
/** Each tree sees this share of the features and of the pages. */
const FEATURE_SHARE = 0.2;
const PAGE_SHARE = 0.5;
/** A page weighs about 1 in all, so these are in pages. */
const L2 = 1;
const MIN_LEAF_WEIGHT = 0.15;
/** The threshold of a node that does not split. */
const NEVER = 1e9;

interface Split {
  feature: number;
  bin: number;
}

/** For each feature, the bin of every row; and for each row, the slope and curvature of its loss, side by side. */
interface Table {
  columns: Uint8Array[];
  slopes: Float64Array;
}

/** Fits gradient-boosted trees to the logistic loss, on histograms of the features. */
export function fitForest(examples: Example[]): Forest {
  const random = createRandom(1);
  const rows = examples.flatMap((example) => example.rows);
  const labels = examples.flatMap((example) => example.labels);
  const weights = examples.flatMap((example) => example.weights);
  const pageOf = examples.flatMap((example, page) => example.rows.map(() => page));
  const cuts = chooseCuts(rows.filter((_, row) => random() < weights[row] * 10));
  const table: Table = { columns: toColumns(rows, cuts), slopes: new Float64Array(rows.length * 2) };
  const sums = new Float64Array(rows.length);
  const forest: Forest = { depth: DEPTH, features: [], thresholds: [], leaves: [] };
  const all = Int32Array.from(rows, (_, row) => row);

  for (let tree = 0; tree < TREES; tree++) {
    const pages = examples.map(() => random() < PAGE_SHARE);
    const candidates = cuts.map((_, feature) => feature).filter(() => random() < FEATURE_SHARE);
    const sample = all.filter((row) => pages[pageOf[row]]);
    for (const row of sample) {
      const chance = sigmoid(sums[row]);
      table.slopes[row * 2] = weights[row] * (labels[row] - chance);
      table.slopes[row * 2 + 1] = weights[row] * chance * (1 - chance);
    }
    const { splits, leaves } = growTree(table, sample, candidates);
    addTree(table, splits, leaves, sums);
    forest.features.push(...splits.map(({ feature }) => feature));
    forest.thresholds.push(...splits.map(({ feature, bin }) => cuts[feature][bin] ?? NEVER));
    forest.leaves.push(...leaves);
  }
  return forest;
}

function growTree(
  table: Table,
  sample: Int32Array,
  candidates: number[],
): { splits: Split[]; leaves: number[] } {
  const splits: Split[] = [];
  let nodes = [{ rows: sample, histogram: histogramOf(table, sample, candidates) }];
  for (let level = 0; level < DEPTH; level++) {
    nodes = nodes.flatMap(({ rows, histogram }) => {
      const split = bestSplit(histogram, candidates);
      splits.push(split);
      const sides = partition(rows, table.columns[split.feature], split.bin);
      // Only the smaller side is counted, as the other is what remains. A leaf needs only its totals.
      const smaller = Number(sides[1].length < sides[0].length);
      const counted = histogramOf(
        table,
        sides[smaller],
        level < DEPTH - 1 ? candidates : candidates.slice(0, 1),
      );
      for (let at = 0; at < counted.length; at++) histogram[at] -= counted[at];
      return sides.map((side, place) => ({ rows: side, histogram: place === smaller ? counted : histogram }));
    });
  }
  const leaves = nodes.map(({ histogram }) => {
    const [gradient, curvature] = totals(histogram);
    return Number(((LEARNING_RATE * gradient) / (curvature + L2)).toFixed(3)) || 0;
  });
  return { splits, leaves };
}

function partition(rows: Int32Array, column: Uint8Array, bin: number): Int32Array[] {
  const [left, right] = [new Int32Array(rows.length), new Int32Array(rows.length)];
  let rights = 0;
  for (let at = 0; at < rows.length; at++) {
    left[at - rights] = right[rights] = rows[at];
    rights += Number(column[rows[at]] > bin);
  }
  return [left.subarray(0, rows.length - rights), right.subarray(0, rights)];
}

function histogramOf({ columns, slopes }: Table, rows: Int32Array, candidates: number[]): Float64Array {
  const histogram = new Float64Array(candidates.length * BINS * 2);
  for (let place = 0; place < candidates.length; place++) {
    const column = columns[candidates[place]];
    for (let at = 0; at < rows.length; at++) {
      const row = rows[at];
      const bin = (place * BINS + column[row]) * 2;
      histogram[bin] += slopes[row * 2];
      histogram[bin + 1] += slopes[row * 2 + 1];
    }
  }
  return histogram;
}

function totals(histogram: Float64Array): number[] {
  const sums = [0, 0];
  for (let at = 0; at < BINS * 2; at++) sums[at % 2] += histogram[at];
  return sums;
}

function bestSplit(histogram: Float64Array, candidates: number[]): Split {
  const [gradient, curvature] = totals(histogram);
  let best = { feature: 0, bin: BINS };
  let bestGain = gradient ** 2 / (curvature + L2);
  for (let place = 0; place < candidates.length; place++) {
    let leftGradient = 0;
    let leftCurvature = 0;
    for (let bin = 0; bin < BINS - 1; bin++) {
      leftGradient += histogram[(place * BINS + bin) * 2];
      leftCurvature += histogram[(place * BINS + bin) * 2 + 1];
      const rightCurvature = curvature - leftCurvature;
      if (leftCurvature < MIN_LEAF_WEIGHT || rightCurvature < MIN_LEAF_WEIGHT) continue;
      const gain =
        leftGradient ** 2 / (leftCurvature + L2) + (gradient - leftGradient) ** 2 / (rightCurvature + L2);
      if (gain <= bestGain) continue;
      best = { feature: candidates[place], bin };
      bestGain = gain;
    }
  }
  return best;
}

function addTree({ columns }: Table, splits: Split[], leaves: number[], sums: Float64Array): void {
  const tested = splits.map(({ feature }) => columns[feature]);
  const bins = splits.map(({ bin }) => bin);
  for (let row = 0; row < sums.length; row++) {
    let node = 0;
    while (node < bins.length) node = 2 * node + 1 + Number(tested[node][row] > bins[node]);
    sums[row] += leaves[node - bins.length];
  }
}

/** For each feature, its quantiles, rounded to keep the model short. */
function chooseCuts(rows: Float32Array[]): number[][] {
  return Array.from(rows[0], (_, feature) => {
    const sorted = new Float32Array(rows.map((row) => row[feature])).sort();
    // Leaving out the copies of the least value gives a feature that is mostly zero its share of cuts.
    const rest = sorted.subarray(sorted.lastIndexOf(sorted[0]));
    const quantiles = Array.from(
      { length: BINS - 1 },
      (_, bin) => rest[Math.floor((rest.length * bin) / (BINS - 1))],
    );
    return [...new Set(quantiles.map((value) => Number(value.toPrecision(3))))];
  });
}

function toColumns(rows: Float32Array[], cuts: number[][]): Uint8Array[] {
  const columns = cuts.map(() => new Uint8Array(rows.length));
  const edges = cuts.map((own) => Float64Array.from({ length: BINS }, (_, bin) => own[bin] ?? Infinity));
  rows.forEach((values, row) => {
    for (let feature = 0; feature < values.length; feature++) {
      let bin = 0;
      for (let step = BINS / 2; step >= 1; step >>= 1)
        bin += step * Number(values[feature] > edges[feature][bin + step - 1]);
      columns[feature][row] = bin;
    }
  });
  return columns;
}
