import { type Matrix, mixNumber } from "../../base/mod.ts";
import { kernels, Workspace } from "../../engine/mod.ts";
import { ascendingOrder } from "../../stats/mod.ts";
import { floatAtMost } from "./float_at_most.ts";
import { inHeap } from "./heap_arrays.ts";
import { MOST_BINS } from "./most_bins.ts";

// Columns are copied out a cache line's worth at a time, so the matrix is read from memory once.
const COLUMNS_A_PASS = 16;
/** Rows are binned about this many cells at a time, which stay in the cache. */
const CELLS_A_BLOCK = 2 ** 16;

/** How a feature's values are put into bins. */
export interface Binning {
  /** Its column in the matrix. */
  feature: number;
  /** Each bin's upper edge, which it includes. The last is Infinity. */
  edges: number[];
  /** Whether its values are the codes of categories, with a bin each. */
  categorical: boolean;
}

/** A feature with each value replaced by the number of its bin. */
export interface BinnedColumn extends Binning {
  /** Each row's bin. A missing value is in one more bin, number `edges.length`. */
  bins: Uint8Array;
}

/** How finely to bin. */
export interface BinOptions {
  /** The most bins of a column of numbers. */
  bins?: number;
  /** The edges are found from this many rows, evenly spaced. Default: all. */
  sampled?: number;
  /** For each column that holds codes from 0: how many there are. */
  categories?: (number | undefined)[];
}

/** The edges that give each of `count` codes a bin. */
export function codeEdges(count: number): number[] {
  return Array.from({ length: count }, (_, code) => code + 1 < count ? code : Infinity);
}

/**
 * The columns that are not constant, binned, in the order of their hashes. Everything after works
 * in that order, so the place of a column in the matrix decides no tie and no draw.
 */
export function binColumns(matrix: Matrix, options: BinOptions = {}): BinnedColumn[] {
  const { bins = MOST_BINS, sampled = Infinity, categories = [] } = options;
  const { columns, data } = matrix;
  const rows = Math.min(matrix.rows, sampled);
  const keyed: (Binning & { key: number })[] = [];
  const block = new Float32Array(Math.min(COLUMNS_A_PASS, columns) * rows);
  for (let first = 0; first < columns; first += COLUMNS_A_PASS) {
    const width = Math.min(COLUMNS_A_PASS, columns - first);
    for (let row = 0; row < rows; row++) {
      const at = Math.floor(row * matrix.rows / rows) * columns + first;
      for (let c = 0; c < width; c++) block[c * rows + row] = data[at + c];
    }
    for (let c = 0; c < width; c++) {
      const [values, codes] = [block.subarray(c * rows, (c + 1) * rows), categories[first + c]];
      let key = 0;
      for (let row = 0; row < rows; row++) key = mixNumber(key, values[row]);
      const edges = codes ? codeEdges(codes) : quantileEdges(values, bins);
      keyed.push({ feature: first + c, key, edges, categorical: !!codes });
    }
  }
  return assignBins(matrix, keyed.sort((a, b) => a.key - b.key))
    .filter(({ bins }) => bins.some((bin) => bin !== bins[0]));
}

/** Puts a matrix's values into the given bins. */
export function assignBins({ rows, columns, data }: Matrix, binnings: Binning[]): BinnedColumn[] {
  const binned = binnings.map((binning) => ({ ...binning, bins: new Uint8Array(rows) }));
  const heap = new Workspace();
  // An odd number of cache lines between columns spreads them over the cache.
  const size = 16 * (Math.max(16, Math.floor(CELLS_A_BLOCK / 16 / (columns + 1))) | 1);
  const [block, turned] = [0, 1].map(() => inHeap(heap, Float32Array, size * columns));
  const bins = inHeap(heap, Uint8Array, size);
  const allEdges = inHeap(heap, Float32Array, MOST_BINS * binnings.length);
  binnings.forEach(({ edges }, c) => allEdges.set(edges.map(floatAtMost), MOST_BINS * c));
  for (let first = 0; first < rows; first += size) {
    const count = Math.min(size, rows - first);
    block.set(data.subarray(first * columns, (first + count) * columns));
    kernels.transpose(turned.byteOffset, size, block.byteOffset, columns, count, columns);
    const found = bins.subarray(0, count);
    binned.forEach(({ feature, edges, categorical, bins }, c) => {
      const values = turned.byteOffset + 4 * size * feature;
      const address = categorical ? 0 : allEdges.byteOffset + 4 * MOST_BINS * c;
      kernels.assignBins(found.byteOffset, values, count, address, edges.length - 1);
      bins.set(found, first);
    });
  }
  heap.close();
  return binned;
}

/** A bin for each distinct value if they are few, and otherwise bins of about equal rows. */
function quantileEdges(values: Float32Array, most: number): number[] {
  const order = ascendingOrder(values);
  const distinct = new Float32Array(order.length);
  const weights = new Int32Array(order.length);
  // A common value counts for one bin's rows at most, or it would use up the rarer values' bins.
  const heaviest = Math.ceil(order.length / most);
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
  for (let v = 0, weight = 0; v + 1 < count && edges.length + 1 < most; v++) {
    weight += weights[v];
    const binsLeft = most - edges.length;
    const full = weight * binsLeft >= weightLeft || weights[v + 1] === heaviest;
    if (!full && count - v > binsLeft) continue;
    const middle = (distinct[v] + distinct[v + 1]) / 2;
    edges.push(Number.isFinite(middle) ? middle : distinct[v]);
    weightLeft -= weight;
    weight = 0;
  }
  return [...edges, Infinity];
}
