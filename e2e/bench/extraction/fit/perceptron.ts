import { type Perceptron, sigmoid } from "../../../../src/extract/html/select/model/perceptron.js";
import { createRandom, type Example } from "./example.js";

const UNITS = 16;
const STEPS = 2400;
const BATCH = 128;
const LEARNING_RATE = 0.003;
const WEIGHT_DECAY = 0.002;
/** This share of the features is left out of each row, so that no single sign is relied on. */
const DROPOUT = 0.25;
/** Added to each feature's spread, so that a rare one is not blown up. */
const MIN_SPREAD = 0.1;
/** A block is in the pool that batches are drawn from this many times for each unit of its weight. */
const COPIES_PER_PAGE = 200;

/** The features of one row that dropout spared, padded with zeros to a multiple of four. */
interface Inputs {
  count: number;
  values: Float64Array;
  weightsAt: Int32Array;
}

/** Fits the network to the logistic loss with Adam. The rows have been through `compress`. */
export function fitPerceptron(examples: Example[]): Perceptron {
  const random = createRandom(2);
  const rows = examples.flatMap((example) => example.rows);
  const labels = examples.flatMap((example) => example.labels);
  const pool = examples
    .flatMap(({ weights }) => weights)
    .flatMap((weight, row) => new Array<number>(Math.floor(weight * COPIES_PER_PAGE + random())).fill(row));
  const { means, spreads } = measureSpread(pool.filter((_, at) => at % 16 === 0).map((row) => rows[row]));
  const scales = spreads.map((spread) => 1 / spread / (1 - DROPOUT));
  const width = means.length;
  // One vector: the hidden weights by feature, the hidden biases, the output weights and the output's bias.
  const biasesAt = width * UNITS;
  const outputAt = biasesAt + UNITS;
  const weights = Float64Array.from({ length: outputAt + UNITS + 1 }, () => (random() - 0.5) * 0.2);
  const [momentum, squares, gradients] = [0, 1, 2].map(() => new Float64Array(weights.length));
  const inputs: Inputs = {
    count: 0,
    values: new Float64Array(width + 3),
    weightsAt: new Int32Array(width + 3),
  };
  const spared = Uint8Array.from({ length: 2 ** 16 + width }, () => Number(random() >= DROPOUT));

  for (let step = 0; step < STEPS; step++) {
    gradients.fill(0);
    for (let drawn = 0; drawn < BATCH; drawn++) {
      const row = pool[Math.floor(random() * pool.length)];
      readRow(rows[row], means, scales, spared.subarray(Math.floor(random() * 2 ** 16)), inputs);
      addGradients(inputs, labels[row], weights, gradients);
    }
    const rate = LEARNING_RATE * (1 - step / STEPS);
    for (let at = 0; at < weights.length; at++) {
      const gradient = gradients[at] + weights[at] * WEIGHT_DECAY * BATCH;
      momentum[at] = 0.9 * momentum[at] + 0.1 * gradient;
      squares[at] = 0.99 * squares[at] + 0.01 * gradient * gradient;
      weights[at] -= (rate * momentum[at]) / (Math.sqrt(squares[at]) + 1e-6);
    }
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

function readRow(
  row: Float32Array,
  means: Float64Array,
  scales: Float64Array,
  spared: Uint8Array,
  inputs: Inputs,
): void {
  const { values, weightsAt } = inputs;
  let count = 0;
  for (let feature = 0; feature < row.length; feature++) {
    values[count] = (row[feature] - means[feature]) * scales[feature];
    weightsAt[count] = feature * UNITS;
    count += spared[feature];
  }
  while (count % 4 > 0) values[count++] = 0;
  inputs.count = count;
}

const units = new Float64Array(UNITS);

function addGradients(
  { count, values, weightsAt }: Inputs,
  label: number,
  weights: Float64Array,
  gradients: Float64Array,
): void {
  const outputAt = weights.length - 1 - UNITS;
  const biasesAt = outputAt - UNITS;
  for (let unit = 0; unit < UNITS; unit++) units[unit] = weights[biasesAt + unit];
  for (let at = 0; at < count; at += 4) {
    const a = values[at];
    const b = values[at + 1];
    const c = values[at + 2];
    const d = values[at + 3];
    const aAt = weightsAt[at];
    const bAt = weightsAt[at + 1];
    const cAt = weightsAt[at + 2];
    const dAt = weightsAt[at + 3];
    for (let unit = 0; unit < UNITS; unit++)
      units[unit] +=
        a * weights[aAt + unit] +
        b * weights[bAt + unit] +
        (c * weights[cAt + unit] + d * weights[dAt + unit]);
  }
  let sum = weights[outputAt + UNITS];
  for (let unit = 0; unit < UNITS; unit++) sum += Math.max(units[unit], 0) * weights[outputAt + unit];
  const error = sigmoid(sum) - label;
  gradients[outputAt + UNITS] += error;
  for (let unit = 0; unit < UNITS; unit++) {
    if (units[unit] <= 0) continue;
    const share = error * weights[outputAt + unit];
    gradients[outputAt + unit] += error * units[unit];
    gradients[biasesAt + unit] += share;
    for (let at = 0; at < count; at++) gradients[weightsAt[at] + unit] += share * values[at];
  }
}

function measureSpread(rows: Float32Array[]): { means: Float64Array; spreads: Float64Array } {
  const [means, squares] = [0, 1].map(() => new Float64Array(rows[0].length));
  for (const row of rows) {
    for (let at = 0; at < row.length; at++) {
      means[at] += row[at] / rows.length;
      squares[at] += (row[at] * row[at]) / rows.length;
    }
  }
  return {
    means,
    spreads: squares.map((square, at) => Math.sqrt(Math.max(square - means[at] ** 2, 0)) + MIN_SPREAD),
  };
}
