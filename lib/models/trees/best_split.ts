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

/** A way to part a leaf's rows in two. */
export interface TreeSplit {
  /** The column that decides. */
  column: BinnedColumn;
  /** This bin and those below it go left. */
  bin: number;
  /** Whether missing values go left. */
  missingLeft: boolean;
  /** Twice the fall in loss, to second order. */
  gain: number;
  /** The totals of the rows that go left. */
  left: Sums;
}

// A gain this small beside the leaf's own score is rounding error.
const LEAST_GAIN = 1e-10;

/**
 * The split of greatest gain, if any gains. A leaf scores G² / (H + l2), and a split gains its two
 * leaves' scores less their parent's. The first of equal splits wins.
 */
export function bestSplit(
  histogram: Float64Array,
  { columns, offsets }: Layout,
  total: Sums,
  { l2, minLeafRows, minLeafWeight }: Settings,
): TreeSplit | undefined {
  const parentScore = total.gradient * total.gradient / (total.hessian + l2);
  let bestScore = parentScore * (1 + LEAST_GAIN);
  let best: TreeSplit | undefined;
  for (let c = 0; c < columns.length; c++) {
    const missing = offsets[c + 1] - BIN_WIDTH;
    const sides = histogram[missing + 2] > 0 ? 2 : 1;
    // Missing values are tried on the right (side 0), and then on the left.
    for (let side = 0; side < sides; side++) {
      let gradient = side * histogram[missing];
      let hessian = side * histogram[missing + 1];
      let count = side * histogram[missing + 2];
      for (let at = offsets[c]; at < missing; at += BIN_WIDTH) {
        if (histogram[at + 2] === 0) continue;
        gradient += histogram[at];
        hessian += histogram[at + 1];
        count += histogram[at + 2];
        if (count < minLeafRows || hessian < minLeafWeight) continue;
        const rightGradient = total.gradient - gradient;
        const rightHessian = total.hessian - hessian;
        if (total.count - count < minLeafRows || rightHessian < minLeafWeight) break;
        const score = gradient * gradient / (hessian + l2) +
          rightGradient * rightGradient / (rightHessian + l2);
        if (!(score > bestScore)) continue;
        bestScore = score;
        best = {
          column: columns[c],
          bin: (at - offsets[c]) / BIN_WIDTH,
          // With none to learn from, missing values will follow the majority.
          missingLeft: sides === 2 ? side === 1 : 2 * count > total.count,
          gain: score - parentScore,
          left: { gradient, hessian, count },
        };
      }
    }
  }
  return best;
}
