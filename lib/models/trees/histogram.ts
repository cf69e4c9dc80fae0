import type { BinnedColumn } from "./bins.ts";

/** Numbers a bin: the sum of gradients, the sum of hessians, and the count of rows. */
export const BIN_WIDTH = 3;

/** The columns of one tree, and where each one's bins lie in a histogram. */
export interface Layout {
  /** The columns that the tree may split on. */
  columns: BinnedColumn[];
  /** Where each column's bins start, and last where they all end. */
  offsets: number[];
}

/** A histogram's length beyond its columns: room for one column whose sums nobody reads. */
export const SPARE_LENGTH = 256 * BIN_WIDTH;

/** Lays the columns' bins end to end. */
export function layOut(columns: BinnedColumn[]): Layout {
  const offsets = [0];
  columns.forEach(({ edges }, c) => offsets.push(offsets[c] + (edges.length + 1) * BIN_WIDTH));
  return { columns, offsets };
}

/**
 * Sums the derivatives of `rows` by column and bin. `pairs` is [rows, 2], each row's gradient and
 * hessian, in the order of `rows`. Nearly all of boosting's time is spent here.
 */
export function fillHistogram(
  histogram: Float64Array,
  { columns, offsets }: Layout,
  rows: Int32Array,
  pairs: Float64Array,
): void {
  histogram.fill(0);
  // Four columns a pass share the reading of each row, and their bins fit the fastest cache.
  // Where the columns run out, the first is summed again, into the spare room.
  for (let first = 0; first < columns.length; first += 4) {
    const lanes = [first, first + 1, first + 2, first + 3];
    const [binsA, binsB, binsC, binsD] = lanes.map((c) => (columns[c] ?? columns[first]).bins);
    const [atA, atB, atC, atD] = lanes.map((c) => offsets[Math.min(c, columns.length)]);
    for (let i = 0; i < rows.length; i++) {
      const row = rows[i];
      const gradient = pairs[2 * i];
      const hessian = pairs[2 * i + 1];
      const a = atA + 3 * binsA[row] | 0;
      const b = atB + 3 * binsB[row] | 0;
      const c = atC + 3 * binsC[row] | 0;
      const d = atD + 3 * binsD[row] | 0;
      histogram[a] += gradient;
      histogram[a + 1 | 0] += hessian;
      histogram[a + 2 | 0]++;
      histogram[b] += gradient;
      histogram[b + 1 | 0] += hessian;
      histogram[b + 2 | 0]++;
      histogram[c] += gradient;
      histogram[c + 1 | 0] += hessian;
      histogram[c + 2 | 0]++;
      histogram[d] += gradient;
      histogram[d + 1 | 0] += hessian;
      histogram[d + 2 | 0]++;
    }
  }
}

/** Turns a parent's histogram into one child's, by taking away the other child's. */
export function subtractHistogram(parent: Float64Array, child: Float64Array): void {
  for (let i = 0; i < parent.length; i++) parent[i] -= child[i];
}
