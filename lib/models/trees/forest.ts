import { InputError, type Matrix } from "../../base/mod.ts";

/** Trees as arrays with one cell a node. */
export interface Nodes {
  /** The column that a node splits on; -1 at a leaf. */
  feature: Int32Array;
  /** Values up to and including this go left. */
  threshold: Float64Array;
  /** 1 where NaN goes left. */
  missingLeft: Uint8Array;
  /** The left child, counted from the tree's root. The right child is the next node. */
  left: Int32Array;
  /** What a leaf adds to the raw score. */
  value: Float32Array;
}

/** Fitted trees, as plain data. */
export interface Forest extends Nodes {
  /** How many columns it was fitted to. */
  columns: number;
  /** Raw scores a row. */
  outputs: number;
  /** Each output's raw score before the first tree. */
  start: number[];
  /** Each tree's first node. Tree `t` adds to output `t % outputs`. */
  roots: Int32Array;
  /** Each column's importance: the sum of its splits' gains. */
  gains: Float64Array;
}

/** The value of the leaf that one row reaches. The row starts at `data[at]`. */
export function leafValue(nodes: Nodes, root: number, data: Float32Array, at: number): number {
  const { feature, threshold, missingLeft, left } = nodes;
  let node = root;
  while (feature[node] >= 0) {
    const value = data[at + feature[node]];
    const step = Number.isNaN(value) ? 1 - missingLeft[node] : +(value > threshold[node]);
    node = root + left[node] + step;
  }
  return nodes.value[node];
}

/** The raw scores before the first tree, [rows, outputs]. */
export function startScores(start: number[], rows: number): Float32Array {
  const raw = new Float32Array(rows * start.length);
  for (let i = 0; i < raw.length; i++) raw[i] = start[i % start.length];
  return raw;
}

/** Refuses a matrix that does not have the given columns, or the cells that it claims. */
export function checkShape({ rows, columns, data }: Matrix, wanted: number): void {
  if (columns === wanted && data.length === rows * columns) return;
  throw new InputError(
    `Cannot give the features to the trees: ${rows} rows of ${wanted} columns are needed, but ` +
      `there are ${columns} columns and ${data.length} cells`,
  );
}

/** Raw scores, [rows, outputs]. NaN in `features` is a missing value. */
export function predictForest(forest: Forest, features: Matrix): Float32Array {
  checkShape(features, forest.columns);
  const { roots, outputs, columns } = forest;
  const raw = startScores(forest.start, features.rows);
  // A block of rows stays in the cache while every tree visits it.
  const block = 256;
  for (let first = 0; first < features.rows; first += block) {
    const end = Math.min(first + block, features.rows);
    for (let tree = 0; tree < roots.length; tree++) {
      const output = tree % outputs;
      for (let row = first; row < end; row++) {
        raw[row * outputs + output] += leafValue(forest, roots[tree], features.data, row * columns);
      }
    }
  }
  return raw;
}
