// TreeSHAP (Lundberg, Erion and Lee, 2018): each column's Shapley value in a forest's raw score.
//
// On the way to a leaf, let r be the share of training rows that pass a column's splits, and s be 1
// if this row does, else 0. If each column is known with chance t, the leaf is reached with chance
// the product of f(t) = (1 - t) r + t s. A column's Shapley value is the sum over the leaves of
//
//   value * integral from 0 to 1 of (s - r) * (the product of the other columns' f) dt
//
// That is a polynomial, so Gauss-Legendre quadrature is exact with half as many points as columns.
import { InputError, type Matrix } from "../../base/mod.ts";
import { kernels, Workspace } from "../../engine/mod.ts";
import { cached } from "../../features/mod.ts";
import { bitsAtMost } from "./float_at_most.ts";
import { checkShape, type Forest, sendsLeft, SET_BYTES } from "./forest.ts";
import { inHeap } from "./heap_arrays.ts";

/** The rows that the kernel takes at a time. */
const ROWS = 64;

/** Rows to explain, and the weight of each of their outputs, `[rows, outputs]`. */
type Asked = { features: Matrix; toward: Matrix };

/** The plain definition, leaf by leaf, for one row and one output. */
export function plainContributions(
  forest: Forest,
  { row, output }: { row: Float32Array; output: number },
): Float64Array {
  const { feature, left, value, roots, outputs } = forest;
  const [cover, effects] = [coverOf(forest), new Float64Array(forest.columns)];
  function visit(root: number, node: number, path: Map<number, { r: number; s: number }>): void {
    const column = feature[node];
    if (column >= 0) {
      const { r, s } = path.get(column) ?? { r: 1, s: 1 };
      return [true, false].forEach((side, k) => {
        const child = root + left[node] + k;
        const passes = Number(sendsLeft(forest, node, row[column]) === side);
        const edge = { r: r * cover[child] / cover[node] || 0, s: s * passes };
        visit(root, child, new Map(path).set(column, edge));
      });
    }
    for (const { t, weight } of quadrature(Math.ceil(path.size / 2))) {
      for (const [own, { r, s }] of path) {
        let term = value[node] * weight * (s - r);
        for (const [other, { r, s }] of path) if (other !== own) term *= (1 - t) * r + t * s;
        effects[own] += term;
      }
    }
  }
  roots.forEach((root, tree) => tree % outputs === output && visit(root, root, new Map()));
  return effects;
}

const plans = new WeakMap<Forest, Plan[]>();

/** For each column, its contribution to each row's weighted sum of outputs. */
export function forestContributions(forest: Forest, { features, toward }: Asked): Float32Array[] {
  checkShape(features, forest.columns);
  const { rows, columns, data } = features;
  const { outputs, roots, sets = new Uint8Array(0) } = forest;
  const all = cached(plans, forest, () => Array.from(roots, (_, tree) => planOf(forest, tree)));
  const heap = new Workspace();
  const floats = (length: number): Float32Array => inHeap(heap, Float32Array, length);
  const setsInHeap = inHeap(heap, Uint8Array, sets.length + 1);
  setsInHeap.set(sets);
  const trees = all.map(({ splits, coefficients, points }, tree) => {
    const [cells, numbers] = [inHeap(heap, Int32Array, splits.length), floats(coefficients.length)];
    cells.set(splits);
    numbers.set(coefficients);
    for (let at = 6; at < cells.length; at += 8) {
      cells[at] = cells[at] < 0 ? 0 : setsInHeap.byteOffset + cells[at];
    }
    return { cells, numbers, points, count: splits.length / 8, output: tree % outputs };
  }).filter(({ count }) => count > 0);
  const most = trees.reduce(
    (most, { count, points }) => Math.max(most, (2 * count + 1) * points),
    1,
  );
  const [x, sums, weights, products, masks] = [columns, columns, outputs, most, most]
    .map((lines) => floats(lines * ROWS).fill(0));
  const effects = Array.from({ length: columns }, () => new Float32Array(rows));
  for (let first = 0; first < rows; first += ROWS) {
    const [size, wanted] = [Math.min(ROWS, rows - first), new Uint8Array(outputs)];
    for (let r = 0; r < size; r++) {
      for (let c = 0; c < columns; c++) x[c * ROWS + r] = data[(first + r) * columns + c];
      for (let k = 0; k < outputs; k++) {
        weights[k * ROWS + r] = toward.data[(first + r) * outputs + k];
        if (weights[k * ROWS + r] !== 0) wanted[k] = 1;
      }
    }
    sums.fill(0);
    for (const { cells, numbers, points, count, output } of trees) {
      if (!wanted[output]) continue;
      // deno-fmt-ignore
      kernels.treeShap(sums.byteOffset, x.byteOffset, weights.byteOffset + 4 * ROWS * output,
        cells.byteOffset, numbers.byteOffset, count, points, products.byteOffset, masks.byteOffset);
    }
    effects.forEach((own, c) => own.set(sums.subarray(c * ROWS, c * ROWS + size), first));
  }
  heap.close();
  return effects;
}

/** One tree as assembly/tree_shap.ts reads it. A set is given by its first byte, or -1. */
type Plan = { splits: Int32Array; coefficients: Float32Array; points: number };

/**
 * The kernel multiplies the factors f on the way down, and sums the leaves' products on the way up.
 * A split on a column that was split on before replaces that factor and its (s - r) / f.
 */
function planOf(forest: Forest, tree: number): Plan {
  const { feature, left, value, threshold, missingLeft, categorical } = forest;
  const [cover, root] = [coverOf(forest), forest.roots[tree]];
  const found: { node: number; before: number; r: number }[] = [];
  let deepest = 1;
  (function visit(node: number, path: Map<number, { before: number; r: number }>): void {
    deepest = Math.max(deepest, path.size);
    if (feature[node] < 0) return;
    const { before, r } = path.get(feature[node]) ?? { before: 0, r: 1 };
    found.push({ node, before, r });
    for (const child of [left[node], left[node] + 1]) {
      const edge = { before: child, r: r * cover[root + child] / cover[node] || 0 };
      visit(root + child, new Map(path).set(feature[node], edge));
    }
  })(root, new Map());

  const rule = quadrature(Math.ceil(deepest / 2));
  const coefficients: number[] = [];
  const splits = found.flatMap(({ node, before, r }) => {
    for (const { t, weight } of rule) {
      for (const child of [root + left[node], root + left[node] + 1]) {
        const [share, scale] = [
          cover[child] / cover[node] || 0,
          feature[child] < 0 ? value[child] : 1,
        ];
        const [was, missed] = [(1 - t) * r + t, (1 - t) * r * share];
        coefficients.push(
          scale * share,
          scale * (missed / was - share),
          scale * t / was,
          weight * (-1 / (1 - t) - (1 - r) / was),
          weight * ((1 - r * share) / (missed + t) + 1 / (1 - t)),
        );
      }
    }
    const [column, limit] = [feature[node], threshold[node]];
    const set = categorical?.[column] ? SET_BYTES * limit : -1;
    return [node - root, left[node], column, before, bitsAtMost(limit), -missingLeft[node], set, 0];
  });
  return {
    splits: Int32Array.from(splits),
    coefficients: Float32Array.from(coefficients),
    points: rule.length,
  };
}

const rules = new Map<number, { t: number; weight: number }[]>();

/** Gauss-Legendre points on [0, 1]: the roots of the Legendre polynomial, by Newton's method. */
function quadrature(count: number): { t: number; weight: number }[] {
  return cached(rules, count, () =>
    Array.from({ length: count }, (_, k) => {
      let [x, slope] = [Math.cos(Math.PI * (k + 0.75) / (count + 0.5)), 1];
      for (let step = 0; step < 8; step++) {
        let [lower, p] = [1, x];
        for (let n = 2; n <= count; n++) {
          [lower, p] = [p, ((2 * n - 1) * x * p - (n - 1) * lower) / n];
        }
        slope = count * (x * p - lower) / (x * x - 1);
        x -= p / slope;
      }
      return { t: (1 + x) / 2, weight: 1 / ((1 - x * x) * slope * slope) };
    }));
}

function coverOf({ cover }: Forest): Float32Array {
  if (cover) return cover;
  throw new InputError(
    "Cannot give reasons: these trees were saved in format version 1, which does not record how " +
      "many examples reach each node. Fit again, or leave out --reasons",
  );
}
