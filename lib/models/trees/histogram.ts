// Histograms lie in the kernels' heap, where a view's `byteOffset` is its address.
import { floatsAt, kernels, type Workspace } from "../../engine/mod.ts";
import type { BinnedColumn } from "./bins.ts";

/** Numbers a bin: the sum of gradients, the sum of hessians, and the count of rows. */
export const BIN_WIDTH = 3;

/** The columns of one tree, and where each one's bins lie in a histogram. */
export interface Layout {
  /** The columns that the tree may split on. */
  columns: BinnedColumn[];
  /** Where each column's bins start, and last where they all end. */
  offsets: number[];
  /** For the kernel, [columns, 2]: the address of each column's `bins`, and its offset. */
  table: Int32Array;
}

/** A typed array in the heap, not cleared. It is valid until `heap` is closed. */
export function inHeap<T>(
  heap: Workspace,
  kind: { new (buffer: ArrayBufferLike, at: number, length: number): T; BYTES_PER_ELEMENT: number },
  length: number,
): T {
  const address = heap.floats(Math.ceil(length * kind.BYTES_PER_ELEMENT / 4));
  return new kind(floatsAt(address, 0).buffer, address, length);
}

/** Lays the columns' bins end to end, and writes them into `table`. */
export function layOut(columns: BinnedColumn[], table: Int32Array): Layout {
  const offsets = [0];
  columns.forEach(({ edges, bins }, c) => {
    table[2 * c] = bins.byteOffset;
    table[2 * c + 1] = offsets[c];
    offsets.push(offsets[c] + (edges.length + 1) * BIN_WIDTH);
  });
  return { columns, offsets, table };
}

/**
 * Sums the derivatives of `rows` by column and bin. `pairs` is [rows, 2], each row's gradient and
 * hessian, in the order of `rows`. With many rows, most of boosting's time is spent here.
 */
export function fillHistogram(
  { byteOffset }: Float64Array,
  { columns, offsets, table }: Layout,
  rows: Int32Array,
  pairs: Float64Array,
): void {
  kernels.clearDoubles(byteOffset, offsets[columns.length]);
  kernels.addToHistogram(
    byteOffset,
    table.byteOffset,
    columns.length,
    rows.byteOffset,
    pairs.byteOffset,
    rows.length,
  );
}

/** Turns a parent's histogram into one child's, by taking away the other child's. */
export function subtractHistogram(
  parent: Float64Array,
  child: Float64Array,
  { offsets }: Layout,
): void {
  kernels.subtractDoubles(parent.byteOffset, child.byteOffset, offsets.at(-1)!);
}
