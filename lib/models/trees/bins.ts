import { type Matrix, mixNumber } from "../../base/mod.ts";
import { ascendingOrder } from "../../stats/mod.ts";

const MOST_BINS = 255;
// Columns are copied out a cache line's worth at a time, so the matrix is read from memory once.
const COLUMNS_A_PASS = 16;

/** A feature with each value replaced by the number of its bin. */
export interface BinnedColumn {
  /** Its column in the matrix. */
  feature: number;
  /** A hash of its values. */
  key: number;
  /** Each bin's upper edge, which it includes. The last is Infinity. */
  edges: number[];
  /** Each row's bin. A missing value is in one more bin, number `edges.length`. */
  bins: Uint8Array;
}

/**
 * The columns that are not constant, binned, in the order of their hashes. Everything after works
 * in that order, so the place of a column in the matrix decides no tie and no draw.
 */
export function binColumns({ rows, columns, data }: Matrix): BinnedColumn[] {
  const binned: BinnedColumn[] = [];
  const block = new Float32Array(Math.min(COLUMNS_A_PASS, columns) * rows);
  for (let first = 0; first < columns; first += COLUMNS_A_PASS) {
    const width = Math.min(COLUMNS_A_PASS, columns - first);
    for (let row = 0; row < rows; row++) {
      for (let c = 0; c < width; c++) block[c * rows + row] = data[row * columns + first + c];
    }
    for (let c = 0; c < width; c++) {
      binned.push(binColumn(block.subarray(c * rows, (c + 1) * rows), first + c));
    }
  }
  return binned.filter(({ bins }) => bins.some((bin) => bin !== bins[0]))
    .sort((a, b) => a.key - b.key);
}

function binColumn(values: Float32Array, feature: number): BinnedColumn {
  const order = ascendingOrder(values);
  const edges = quantileEdges(values, order);
  const bins = new Uint8Array(values.length);
  for (let i = 0, bin = 0; i < order.length; i++) {
    const value = values[order[i]];
    if (value > edges[bin]) bin++;
    bins[order[i]] = Number.isNaN(value) ? edges.length : bin;
  }
  let key = 0;
  for (let row = 0; row < values.length; row++) key = mixNumber(key, values[row]);
  return { feature, key, edges, bins };
}

/** A bin for each distinct value if they are few, and otherwise bins of about equal rows. */
function quantileEdges(values: Float32Array, order: Int32Array): number[] {
  const distinct = new Float32Array(order.length);
  const weights = new Int32Array(order.length);
  // A common value counts for one bin's rows at most, or it would use up the rarer values' bins.
  const heaviest = Math.ceil(order.length / MOST_BINS);
  let count = 0;
  let weightLeft = 0;
  for (let i = 0; i < order.length && !Number.isNaN(values[order[i]]); i++) {
    if (count === 0 || values[order[i]] !== distinct[count - 1]) {
      distinct[count++] = values[order[i]];
    }
    if (weights[count - 1] < heaviest) {
      weights[count - 1]++;
      weightLeft++;
    }
  }
  const edges: number[] = [];
  for (let v = 0, weight = 0; v + 1 < count && edges.length + 1 < MOST_BINS; v++) {
    weight += weights[v];
    const binsLeft = MOST_BINS - edges.length;
    const full = weight * binsLeft >= weightLeft || weights[v + 1] === heaviest;
    if (!full && count - v > binsLeft) continue;
    const middle = (distinct[v] + distinct[v + 1]) / 2;
    edges.push(Number.isFinite(middle) ? middle : distinct[v]);
    weightLeft -= weight;
    weight = 0;
  }
  return [...edges, Infinity];
}
