// One output's proximal Newton step, by coordinate descent as in glmnet. The gradient is exact. The
// curvature comes from a sample of the rows, so that a step costs little more than one pass.
import { indices, mix } from "../../base/mod.ts";
import { floatsAt, kernels, Workspace } from "../../engine/mod.ts";
import { BLOCK, type Design } from "./design.ts";

/** Adds l1 |w| + l2 w² / 2 for each weight but the intercept to the loss summed over the rows. */
export type Penalty = Record<"l1" | "l2", number>;

/** Where one output stands. */
export interface Output {
  /** For each term, and then the intercept. */
  weights: Float64Array;
  /** The gradient of the loss at those weights. */
  gradients: Float64Array;
  /** The second derivative of each row's loss. */
  hessian: Float32Array;
  /** The square of a typical entry of each term. */
  peaks: number[];
  penalty: Penalty;
  /** The sample is at least this large, if memory allows. */
  leastRows: number;
  /** Changes the sample and the order of the coordinates. */
  seed: number;
}

/** Rows of the sample for each weight that may move. */
const ROWS_A_WEIGHT = 6;
const MOST_CELLS = 2 ** 24;
const MOST_SWEEPS = 12;
/** A sweep that adds less than this share to the gain is the last. */
const TOLERANCE = 0.02;
/** Keeps the intercept's step finite where the labels are all alike. */
const DAMPING = 0.01;

/** The change of the weights that minimises the penalty plus a quadratic model of the loss. */
export function newtonDirection(design: Design, output: Output): Float64Array {
  const { weights, gradients, peaks, penalty: { l1, l2 }, seed } = output;
  const intercept = design.places - 1;
  // A weight at 0 stays there unless its gradient outweighs the penalty.
  const free = indices(intercept).filter((j) => weights[j] !== 0 || Math.abs(gradients[j]) > l1);
  const wanted = Math.max(output.leastRows, ROWS_A_WEIGHT * free.length);
  const sample = sampleByCurvature(output, Math.min(wanted, MOST_CELLS / (free.length + 1)));
  const space = new Workspace();
  const { columnAt, length } = denseColumns(design, { free, sample, space });
  const ones = columnAt(free.length);
  const mass = kernels.dot(ones, ones, length) + DAMPING;

  // Centred columns are independent of the intercept, whose step is then known.
  const [means, curvatures, damping] = [0, 1, 2].map(() => new Float64Array(free.length));
  free.forEach((j, c) => {
    means[c] = kernels.dot(columnAt(c), ones, length) / mass;
    kernels.addMultiple(columnAt(c), ones, -means[c], length);
    // The sample may have missed a rare term, so each is given one more row of its own.
    damping[c] = sample.missed * peaks[j];
    curvatures[c] = kernels.dot(columnAt(c), columnAt(c), length) + damping[c];
  });

  const change = new Float64Array(design.places);
  const moved = space.zeros(length);
  const order = indices(free.length);
  for (let sweep = 0, total = 0; sweep < MOST_SWEEPS; sweep++) {
    let gain = 0;
    for (let i = 0; i < order.length; i++) {
      // Neighbouring columns are alike, and a random order then converges much sooner.
      const pick = i + (mix(seed + sweep, i) >>> 0) % (order.length - i);
      const c = order[pick], j = free[c];
      order[pick] = order[i], order[i] = c;
      const weight = weights[j] + change[j];
      if (weight === 0 && sweep % 3 === 2) continue;
      const gradient = gradients[j] - means[c] * gradients[intercept] + damping[c] * change[j] +
        kernels.dot(columnAt(c), moved, length);
      const pull = curvatures[c] * weight - gradient;
      const best = Math.sign(pull) * Math.max(0, Math.abs(pull) - l1) / (curvatures[c] + l2);
      if (best === weight) continue;
      kernels.addMultiple(moved, columnAt(c), best - weight, length);
      change[j] = best - weights[j];
      gain += (curvatures[c] + l2) * (best - weight) ** 2;
    }
    total += gain;
    if (gain <= TOLERANCE * total) break;
  }
  space.close();
  change[intercept] = free.reduce(
    (sum, j, c) => sum - means[c] * change[j],
    -gradients[intercept] / mass,
  );
  return change;
}

interface Sample {
  rows: number[];
  /** The square root of the curvature that each stands for. */
  roots: number[];
  /** About how much curvature a row stands for beside its own. */
  missed: number;
}

/** At most about `count` rows, each drawn with a chance in proportion to its curvature. */
function sampleByCurvature({ hessian, seed }: Output, count: number): Sample {
  let total = 0;
  for (let row = 0; row < hessian.length; row++) total += hessian[row];
  const share = total / count;
  const sample: Sample = { rows: [], roots: [], missed: 0 };
  let due = share * (mix(seed, 0) >>> 0) / 2 ** 32;
  for (let row = 0; row < hessian.length && share > 0; row++) {
    const own = hessian[row];
    if (own < share && (due += own) < share) {
      sample.missed += own / count;
      continue;
    }
    if (own < share) due -= share;
    sample.rows.push(row);
    sample.roots.push(Math.sqrt(Math.max(own, share)));
  }
  return sample;
}

/** The sample's `free` terms and then its intercept, each a column of `length` floats. */
function denseColumns(
  { blocks, places }: Design,
  { free, sample, space }: { free: Int32Array; sample: Sample; space: Workspace },
): { columnAt(column: number): number; length: number } {
  // Columns of an odd number of eights do not compete for the same lines of the cache.
  const length = 8 * (Math.ceil(sample.rows.length / 8) | 1);
  // Blocks are reused only at their own size, so few sizes keep the heap small.
  const cells = (free.length + 2) * length;
  const dense = space.floats(2 ** Math.ceil(Math.log2(cells)));
  floatsAt(dense, cells).fill(0);
  const targets = space.list(places);
  // Every other term goes to a last column, which nothing reads.
  targets.view.fill((free.length + 1) * length);
  [...free, places - 1].forEach((place, column) => targets.view[place] = column * length);
  sample.rows.forEach((row, i) => {
    const { starts, places, values } = blocks[Math.floor(row / BLOCK)];
    const root = sample.roots[i];
    kernels.scatterRow(dense + 4 * i, targets.address, starts, places, values, row % BLOCK, root);
  });
  return { columnAt: (column) => dense + 4 * column * length, length };
}
