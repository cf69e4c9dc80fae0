import type { Workspace } from "../../engine/mod.ts";
import type { BinnedColumn } from "./bins.ts";
import { inHeap, layOut } from "./histogram.ts";
import type { Settings } from "./options.ts";

/** What growing needs, all of it reused from tree to tree. What the kernels read is in their heap. */
export interface Room {
  /** The limits on growth. */
  settings: Settings;
  /** Every column that could be split on. */
  columns: BinnedColumn[];
  /** Room for a layout's table. */
  table: Int32Array;
  /** Room for a tree's rows. */
  rows: Int32Array;
  /** [rows, 2]: each row's gradient and hessian. They are reordered in step with the rows. */
  pairs: Float64Array;
  /** Where a partition puts the rows that go right. */
  spareRows: Int32Array;
  /** Where it puts their derivatives. */
  sparePairs: Float64Array;
  /** One column's gains by bin. */
  gains: Float64Array;
  /** Histograms that are not in use. */
  pool: Float64Array[];
  /** Makes one more. */
  newHistogram(): Float64Array;
}

/** Room to grow trees on these columns, for as long as `heap` is open. */
export function roomFor(
  binned: BinnedColumn[],
  { heap, rows, settings }: { heap: Workspace; rows: number; settings: Settings },
): Room {
  const cells = inHeap(heap, Uint8Array, binned.length * rows);
  const columns = binned.map((column, c) => {
    cells.set(column.bins, c * rows);
    return { ...column, bins: cells.subarray(c * rows, (c + 1) * rows) };
  });
  const table = inHeap(heap, Int32Array, 2 * columns.length);
  const length = layOut(columns, table).offsets[columns.length];
  return {
    settings,
    columns,
    table,
    rows: inHeap(heap, Int32Array, rows),
    pairs: inHeap(heap, Float64Array, 2 * rows),
    spareRows: new Int32Array(rows),
    sparePairs: new Float64Array(2 * rows),
    gains: inHeap(heap, Float64Array, 256),
    pool: [],
    newHistogram: () => inHeap(heap, Float64Array, length),
  };
}
