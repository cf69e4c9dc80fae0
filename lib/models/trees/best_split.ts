import { kernels } from "../../engine/mod.ts";
import type { BinnedColumn } from "./bins.ts";
import { BIN_WIDTH, type Layout } from "./histogram.ts";
import type { Room } from "./room.ts";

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

/**
 * Each leaf's split by the one question that gains most over them all; none for a leaf that it
 * does not improve. A leaf scores G² / (H + l2), and a split gains its two leaves' scores less
 * their parent's. The first of equal questions wins.
 */
export function bestSplits(
  leaves: Summed[],
  { layout: { columns, offsets }, settings, gains }: Room & { layout: Layout },
): (TreeSplit | undefined)[] {
  const { l2, minLeafRows, minLeafWeight } = settings;
  /** Fills `gains` for a split after each bin of column `c`. Side 1 sends missing values left. */
  const sumGains = (over: Summed[], c: number, side: number): void => {
    const bins = columns[c].edges.length;
    kernels.clearDoubles(gains.byteOffset, bins);
    for (const { histogram, sums: { gradient, hessian, count } } of over) {
      // deno-fmt-ignore
      kernels.addGains(
        gains.byteOffset, histogram.byteOffset + 8 * offsets[c], bins, side,
        gradient, hessian, count, l2, minLeafRows, minLeafWeight,
      );
    }
  };
  let best = { gain: 0, c: -1, bin: 0, side: 0, sides: 1 };
  for (let c = 0; c < columns.length; c++) {
    const missing = offsets[c + 1] - BIN_WIDTH;
    const sides = leaves.some(({ histogram }) => histogram[missing + 2] > 0) ? 2 : 1;
    for (let side = 0; side < sides; side++) {
      sumGains(leaves, c, side);
      const bin = kernels.greatestAbove(gains.byteOffset, columns[c].edges.length, best.gain);
      if (bin >= 0) best = { gain: gains[bin], c, bin, side, sides };
    }
  }
  if (best.c < 0) return [];
  const { c, bin, side, sides } = best;
  const missing = offsets[c + 1] - BIN_WIDTH;
  const parts = leaves.map((leaf) => {
    sumGains([leaf], c, side);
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
