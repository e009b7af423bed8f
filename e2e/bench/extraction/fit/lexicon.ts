import type { Block, Box } from "../../../../src/extract/html/select/layout.js";
import {
  ANCESTOR_DECAY,
  type Lexicon,
  type Weights,
} from "../../../../src/extract/html/select/model/lexicon.js";
import { sigmoid } from "../../../../src/extract/html/select/model/perceptron.js";
import { drawByWeight } from "./example.js";
import type { LabelledPage } from "./labels.js";

const EPOCHS = 30;
const STEP = 0.4;
const L2 = 0.15;
const LEAST_WEIGHT = 0.01;
/** A word seen on fewer sites gets no weight, so the lexicon learns conventions and not sites. */
const MIN_SITES = 8;
/** Weights are stored as whole numbers of this many to the unit, and the smallest are left out. */
const WEIGHT_SCALE = 20;
const MIN_WEIGHT = 2;

/** Lists of hashes that bear on a block, each with how much it counts. */
type Evidence = { hashes: number[]; scale: number }[];

/** Reads all the pages once, and gives a function that fits the lexicon on some of them. */
export function prepareLexicon(pages: LabelledPage[]): (some: LabelledPage[]) => Lexicon {
  const names = prepareWeights(pages, namesAround);
  const words = prepareWeights(pages, ({ wordHashes }) => [{ hashes: wordHashes, scale: 1 }]);
  const links = prepareWeights(pages, ({ index }, { outline }) => {
    const destination = outline.destinations[index];
    return destination ? [{ hashes: destination.hashes, scale: 1 }] : [];
  });
  return (some) => ({ names: names(some), words: words(some), links: links(some) });
}

function namesAround(block: Block): Evidence {
  const evidence: Evidence = block.inner ? [{ hashes: block.inner.hashes, scale: 1 }] : [];
  let scale = 1;
  for (let box: Box | undefined = block.box; box; box = box.parent) {
    evidence.push({ hashes: box.naming.hashes, scale });
    scale *= ANCESTOR_DECAY;
  }
  return evidence;
}

/** One page's blocks as a sparse matrix. Block n has the entries before `ends[n]`. */
interface Sparse {
  slots: Int32Array;
  amounts: Float32Array;
  ends: number[];
  labels: number[];
  weights: number[];
}

function prepareWeights(
  pages: LabelledPage[],
  evidenceOf: (block: Block, page: LabelledPage) => Evidence,
): (some: LabelledPage[]) => Weights {
  const slotByHash = new Map<number, number>();
  const toSparse = (page: LabelledPage): Sparse => {
    const drawn = drawByWeight(page.weights, LEAST_WEIGHT, page.reference.length);
    const [slots, amounts]: number[][] = [[], []];
    const ends = drawn.map(({ at }) => {
      for (const { hashes, scale } of evidenceOf(page.outline.blocks[at], page)) {
        for (const hash of hashes) {
          if (!slotByHash.has(hash)) slotByHash.set(hash, slotByHash.size);
          slots.push(slotByHash.get(hash) ?? 0);
          amounts.push(scale / Math.sqrt(hashes.length));
        }
      }
      return slots.length;
    });
    return {
      slots: Int32Array.from(slots),
      amounts: Float32Array.from(amounts),
      ends,
      labels: drawn.map(({ at }) => page.labels[at]),
      weights: drawn.map(({ weight }) => weight),
    };
  };
  const matrices = new Map(pages.map((page) => [page, toSparse(page)]));

  return (some) => {
    const bySite = some.toSorted((a, b) => Number(a.site > b.site) - Number(a.site < b.site));
    const own = bySite.flatMap((page) => matrices.get(page) ?? []);
    const [sites, lastSite] = [new Int32Array(slotByHash.size), new Int32Array(slotByHash.size)];
    let site = 0;
    own.forEach(({ slots }, place) => {
      if (bySite[place].site !== bySite[place - 1]?.site) site++;
      for (const slot of slots) {
        if (lastSite[slot] !== site) sites[slot]++;
        lastSite[slot] = site;
      }
    });
    const common = [...slotByHash].filter(([, slot]) => sites[slot] >= MIN_SITES);
    const weights = regress(
      own,
      common.map(([, slot]) => slot),
      slotByHash.size,
    );
    const rounded = common.map(([hash, slot]) => [hash, Math.round(weights[slot] * WEIGHT_SCALE)] as const);
    return new Map(rounded.filter(([, weight]) => Math.abs(weight) >= MIN_WEIGHT));
  };
}

/** Logistic regression by AdaGrad over the whole set. Only the `free` weights leave zero. */
function regress(matrices: Sparse[], free: number[], size: number): Float64Array {
  const [weights, squares, gradients] = [0, 1, 2].map(() => new Float64Array(size));
  for (let epoch = 0; epoch < EPOCHS; epoch++) {
    gradients.fill(0);
    for (const matrix of matrices) addGradients(matrix, weights, gradients);
    for (const slot of free) {
      const gradient = gradients[slot] - L2 * weights[slot];
      squares[slot] += gradient ** 2;
      weights[slot] += (STEP * gradient) / Math.sqrt(squares[slot] + 1e-3);
    }
  }
  return weights;
}

function addGradients(matrix: Sparse, weights: Float64Array, gradients: Float64Array): void {
  const { slots, amounts, ends, labels } = matrix;
  for (let row = 0, start = 0; row < ends.length; start = ends[row++]) {
    const end = ends[row];
    let sum = 0;
    for (let at = start; at < end; at++) sum += weights[slots[at]] * amounts[at];
    const error = matrix.weights[row] * (labels[row] - sigmoid(sum));
    for (let at = start; at < end; at++) gradients[slots[at]] += error * amounts[at];
  }
}
