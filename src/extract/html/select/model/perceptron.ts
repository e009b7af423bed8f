import type { Rows } from "../features/rows.js";

/** A neural network with one hidden layer. Its inputs are a row's features, after `compress`. */
export interface Perceptron {
  /** For each feature in turn, its weight in each hidden unit. */
  hidden: number[];
  biases: number[];
  output: number[];
  outputBias: number;
}

/** Larger counts are too rare in training for the network to know what to make of them. */
const MAX_INPUT = 2000;

/** Counts run to thousands, and matter by their order of size. */
export function compress(value: number): number {
  const size = Math.log(1 + Math.min(Math.abs(value), MAX_INPUT));
  return value < 0 ? -size : size;
}

export function sigmoid(sum: number): number {
  return 1 / (1 + Math.exp(-sum));
}

/** The chance, for each row, that its block is content. */
export function runPerceptron(
  { hidden, biases, output, outputBias }: Perceptron,
  { width, values }: Rows,
): number[] {
  const units = Float64Array.from(biases);
  const inputs = new Float64Array(width);
  const changes: Changes = {
    count: 0,
    sizes: new Float64Array(width + 3),
    weightsAt: new Int32Array(width + 3),
  };
  const chances: number[] = [];
  for (let row = 0; row < values.length; row += width) {
    // Neighbouring blocks share most features, so the sums are carried over and only the changes added.
    changes.count = 0;
    for (let feature = 0; feature < width; feature++) {
      const value = values[row + feature] ?? 0;
      if (value === (row === 0 ? 0 : values[row - width + feature])) continue;
      const input = compress(value);
      changes.sizes[changes.count] = input - (inputs[feature] ?? 0);
      changes.weightsAt[changes.count++] = feature * units.length;
      inputs[feature] = input;
    }
    addChanges(units, hidden, changes);
    let sum = outputBias;
    for (let unit = 0; unit < units.length; unit++)
      sum += Math.max(units[unit] ?? 0, 0) * (output[unit] ?? 0);
    chances.push(sigmoid(sum));
  }
  return chances;
}

/** The inputs that differ from the row before: by how much, and where the weights of each begin. */
interface Changes {
  count: number;
  sizes: Float64Array;
  weightsAt: Int32Array;
}

/** Four at a time, which halves the time of the extractor's hottest loop. */
function addChanges(units: Float64Array, weights: number[], { count, sizes, weightsAt }: Changes): void {
  sizes.fill(0, count, count + 3);
  for (let at = 0; at < count; at += 4) {
    const a = sizes[at] ?? 0;
    const b = sizes[at + 1] ?? 0;
    const c = sizes[at + 2] ?? 0;
    const d = sizes[at + 3] ?? 0;
    const aAt = weightsAt[at] ?? 0;
    const bAt = weightsAt[at + 1] ?? 0;
    const cAt = weightsAt[at + 2] ?? 0;
    const dAt = weightsAt[at + 3] ?? 0;
    for (let unit = 0; unit < units.length; unit++) {
      const ab = a * (weights[aAt + unit] ?? 0) + b * (weights[bAt + unit] ?? 0);
      const cd = c * (weights[cAt + unit] ?? 0) + d * (weights[dAt + unit] ?? 0);
      units[unit] = (units[unit] ?? 0) + ab + cd;
    }
  }
}
