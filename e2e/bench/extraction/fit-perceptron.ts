import { compress, type Perceptron, sigmoid } from "../../../src/extract/html/select/perceptron.js";
import { createRandom, type Example } from "./example.js";

const COPIES_PER_PAGE = 200;
const UNITS = 32;
const STEPS = 2400;
const BATCH = 128;
const LEARNING_RATE = 0.003;
const WEIGHT_DECAY = 0.002;
/** This share of the features is left out of each row, so that no single sign is relied on. */
const DROPOUT = 0.25;
/** Added to each feature's spread, so that a rare one is not blown up. */
const MIN_SPREAD = 0.1;

interface Point {
  inputs: Float32Array;
  label: number;
}

/** Fits the network to the logistic loss with Adam, on standardised features. */
export function fitPerceptron(examples: Example[]): Perceptron {
  const random = createRandom(2);
  const points = drawPoints(examples, random);
  const { means, spreads } = standardise(points);
  const width = means.length;
  // One vector: the hidden weights by feature, the hidden biases, the output weights and the output's bias.
  const biasesAt = width * UNITS;
  const outputAt = biasesAt + UNITS;
  const weights = Float64Array.from({ length: outputAt + UNITS + 1 }, () => (random() - 0.5) * 0.2);
  const [momentum, squares] = [weights.map(() => 0), weights.map(() => 0)];

  for (let step = 0; step < STEPS; step++) {
    const gradients = weights.map((weight) => weight * WEIGHT_DECAY * BATCH);
    for (let drawn = 0; drawn < BATCH; drawn++) {
      const point = points[Math.floor(random() * points.length)];
      if (!point) continue;
      const inputs = point.inputs.map((input) => (random() < DROPOUT ? 0 : input / (1 - DROPOUT)));
      addGradients({ inputs, label: point.label }, weights, gradients);
    }
    const rate = LEARNING_RATE * (1 - step / STEPS);
    gradients.forEach((gradient, at) => {
      momentum[at] = 0.9 * momentum[at] + 0.1 * gradient;
      squares[at] = 0.99 * squares[at] + 0.01 * gradient ** 2;
      weights[at] -= (rate * momentum[at]) / (Math.sqrt(squares[at]) + 1e-6);
    });
  }

  // The standardising is folded into the weights, so that extraction need not do it.
  const round = (weight: number): number => Number(weight.toFixed(3)) || 0;
  const hidden = Array.from(weights.subarray(0, biasesAt), (weight, at) =>
    round(weight / spreads[Math.floor(at / UNITS)]),
  );
  const biases = Array.from(weights.subarray(biasesAt, outputAt), (bias, unit) =>
    round(means.reduce((sum, mean, feature) => sum - mean * hidden[feature * UNITS + unit], bias)),
  );
  const output = Array.from(weights.subarray(outputAt, -1), round);
  return { hidden, biases, output, outputBias: round(weights[outputAt + UNITS]) };
}

function addGradients({ inputs, label }: Point, weights: Float64Array, gradients: Float64Array): void {
  const biasesAt = inputs.length * UNITS;
  const outputAt = biasesAt + UNITS;
  const units = weights.slice(biasesAt, outputAt);
  for (let feature = 0; feature < inputs.length; feature++) {
    const input = inputs[feature];
    if (input !== 0)
      for (let unit = 0; unit < UNITS; unit++) units[unit] += input * weights[feature * UNITS + unit];
  }
  const sum = units.reduce(
    (total, value, unit) => total + Math.max(value, 0) * weights[outputAt + unit],
    weights[outputAt + UNITS],
  );
  const error = sigmoid(sum) - label;
  gradients[outputAt + UNITS] += error;
  for (let unit = 0; unit < UNITS; unit++) {
    if (units[unit] <= 0) continue;
    const share = error * weights[outputAt + unit];
    gradients[outputAt + unit] += error * units[unit];
    gradients[biasesAt + unit] += share;
    for (let feature = 0; feature < inputs.length; feature++)
      gradients[feature * UNITS + unit] += share * inputs[feature];
  }
}

/** Each block appears about in proportion to its weight. */
function drawPoints(examples: Example[], random: () => number): Point[] {
  return examples.flatMap(({ rows: { values, width }, labels, weights }) =>
    labels.flatMap((label, row) => {
      const length = Math.floor(weights[row] * COPIES_PER_PAGE + random());
      return Array.from({ length }, () => ({
        inputs: values.subarray(row * width, (row + 1) * width).map(compress),
        label,
      }));
    }),
  );
}

/** Shifts and scales each feature in place, and tells by how much. */
function standardise(points: Point[]): { means: number[]; spreads: number[] } {
  const average = (measure: (input: number, feature: number) => number): number[] => {
    const sums = Array.from(points[0].inputs, () => 0);
    for (const { inputs } of points)
      for (let at = 0; at < sums.length; at++) sums[at] += measure(inputs[at], at);
    return sums.map((sum) => sum / points.length);
  };
  const means = average((input) => input);
  const spreads = average((input, at) => (input - means[at]) ** 2).map(
    (variance) => Math.sqrt(variance) + MIN_SPREAD,
  );
  for (const { inputs } of points) inputs.set(inputs.map((input, at) => (input - means[at]) / spreads[at]));
  return { means, spreads };
}
