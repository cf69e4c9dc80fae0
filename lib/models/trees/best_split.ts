import type { BinnedColumn } from "./bins.ts";
import { BIN_WIDTH, type Layout } from "./histogram.ts";
import type { Settings } from "./options.ts";

/** Totals over a set of rows. */
export interface Sums {
  /** Of first derivatives. */
  gradient: number;
  /** Of second derivatives. */
  hessian: number;
  /** How many rows. */
  count: number;
}

/** A leaf that may be split. */
export interface Summed {
  /** Its rows' totals. */
  sums: Sums;
  /** The same by column and bin. */
  histogram: Float64Array;
}

/** What a node asks of each row. */
export interface Question {
  /** The column that decides. */
  column: BinnedColumn;
  /** This bin and those below it go left. */
  bin: number;
  /** Whether missing values go left. */
  missingLeft: boolean;
}

/** A way to part a leaf's rows in two. */
export interface TreeSplit extends Question {
  /** Twice the fall in loss, to second order. */
  gain: number;
  /** The totals of the rows that go left. */
  left: Sums;
}

// A gain this small beside the leaf's own score is rounding error.
const LEAST_GAIN = 1e-10;

/** One column's gains by bin, with missing values on the right and then with them on the left. */
const gains = new Float64Array(2 * 256);

/**
 * Each leaf's split by the one question that gains most over them all; none for a leaf that it
 * does not improve. A leaf scores G² / (H + l2), and a split gains its two leaves' scores less
 * their parent's. The first of equal questions wins.
 */
export function bestSplits(
  leaves: Summed[],
  { layout: { columns, offsets }, settings }: { layout: Layout; settings: Settings },
): (TreeSplit | undefined)[] {
  const best = { gain: 0, c: -1, bin: 0, side: 0, sides: 1 };
  for (let c = 0; c < columns.length; c++) {
    const bins = columns[c].edges.length;
    const missing = offsets[c + 1] - BIN_WIDTH;
    const sides = leaves.some(({ histogram }) => histogram[missing + 2] > 0) ? 2 : 1;
    for (let side = 0; side < sides; side++) {
      gains.fill(0, 0, bins);
      for (const leaf of leaves) addGains(leaf, offsets[c], missing, side, settings);
      for (let bin = 0; bin < bins; bin++) {
        if (gains[bin] > best.gain) Object.assign(best, { gain: gains[bin], c, bin, side, sides });
      }
    }
  }
  if (best.c < 0) return [];
  const { c, bin, side, sides } = best;
  const missing = offsets[c + 1] - BIN_WIDTH;
  const parts = leaves.map((leaf) => {
    gains.fill(0);
    addGains(leaf, offsets[c], missing, side, settings);
    const [gradient, hessian, count] = [0, 1, 2].map((k) => {
      let sum = side * leaf.histogram[missing + k];
      for (let b = 0; b <= bin; b++) sum += leaf.histogram[offsets[c] + b * BIN_WIDTH + k];
      return sum;
    });
    return { gain: gains[bin], left: { gradient, hessian, count } };
  });
  // With none to learn from, missing values will follow the majority.
  const lead = parts.reduce((sum, { left }, i) => sum + 2 * left.count - leaves[i].sums.count, 0);
  const question = { column: columns[c], bin, missingLeft: sides === 2 ? side === 1 : lead > 0 };
  return parts.map((part) => part.gain > 0 ? { ...question, ...part } : undefined);
}

/** Adds what one leaf gains by a split after each bin. Side 1 sends missing values left. */
function addGains(
  { histogram, sums: total }: Summed,
  first: number,
  missing: number,
  side: number,
  { l2, minLeafRows, minLeafWeight }: Settings,
): void {
  const parentScore = total.gradient * total.gradient / (total.hessian + l2);
  let gradient = side * histogram[missing];
  let hessian = side * histogram[missing + 1];
  let count = side * histogram[missing + 2];
  for (let at = first, bin = 0; at < missing; at += BIN_WIDTH, bin++) {
    // Subtraction leaves rounding error in an empty bin.
    if (histogram[at + 2] > 0) {
      gradient += histogram[at];
      hessian += histogram[at + 1];
      count += histogram[at + 2];
    }
    if (count < minLeafRows || hessian < minLeafWeight) continue;
    const rightGradient = total.gradient - gradient;
    const rightHessian = total.hessian - hessian;
    if (total.count - count < minLeafRows || rightHessian < minLeafWeight) break;
    const gain = gradient * gradient / (hessian + l2) +
      rightGradient * rightGradient / (rightHessian + l2) - parentScore;
    if (gain > parentScore * LEAST_GAIN) gains[bin] += gain;
  }
}
