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
  const chances: number[] = [];
  for (let row = 0; row < values.length; row += width) {
    // Neighbouring blocks share most features, so the sums are carried over and only the changes added.
    for (let feature = 0; feature < width; feature++) {
      const value = values[row + feature] ?? 0;
      if (value === (row === 0 ? 0 : values[row - width + feature])) continue;
      const input = compress(value);
      const change = input - (inputs[feature] ?? 0);
      inputs[feature] = input;
      for (let unit = 0, at = feature * units.length; unit < units.length; unit++, at++)
        units[unit] = (units[unit] ?? 0) + change * (hidden[at] ?? 0);
    }
    let sum = outputBias;
    for (let unit = 0; unit < units.length; unit++)
      sum += Math.max(units[unit] ?? 0, 0) * (output[unit] ?? 0);
    chances.push(sigmoid(sum));
  }
  return chances;
}
