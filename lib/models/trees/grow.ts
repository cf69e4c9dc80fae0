import { bestSplits, type Summed, type Sums, type TreeSplit } from "./best_split.ts";
import { fillHistogram, type Layout, subtractHistogram } from "./histogram.ts";
import type { Room } from "./room.ts";

/** A node of a tree as it grows. */
export interface TreeNode {
  /** Its rows are `sums.count` of the tree's rows, from this place on. */
  from: number;
  /** Its rows' totals. */
  sums: Sums;
  /** Splits above it. */
  depth: number;
  /** How it was split, and the place of its left child, which the right follows. None at a leaf. */
  branch?: { split: TreeSplit; left: number };
}

/** A leaf that may yet be split, and the split that it would take. */
interface Open extends Summed {
  node: TreeNode;
  split?: TreeSplit;
}

/** Grows one tree, root first, and reorders `rows` so that each node's are together. */
export function growTree(rows: Int32Array, layout: Layout, room: Room): TreeNode[] {
  const { settings, pairs, pool } = room;
  const nodes: TreeNode[] = [{ from: 0, sums: sumPairs(pairs, rows.length), depth: 0 }];
  const canSplit = ({ depth, sums }: TreeNode): boolean =>
    depth < settings.depth && sums.count >= 2 * settings.minLeafRows;
  const opened = (node: TreeNode): Open => {
    const { from, sums } = node;
    const histogram = pool.pop() ?? room.newHistogram();
    fillHistogram(
      histogram,
      layout,
      rows.subarray(from, from + sums.count),
      pairs.subarray(2 * from),
    );
    return { node, sums, histogram };
  };
  const close = ({ histogram }: Open): [] => {
    pool.push(histogram);
    return [];
  };
  /** Splits a leaf, and gives those of its children that may be split in turn. */
  const divide = (leaf: Open, split: TreeSplit, last: boolean): Open[] => {
    const { node, histogram } = leaf;
    partition(rows, node, split, room);
    node.branch = { split, left: nodes.length };
    const [left, right] = children(node, split.left);
    nodes.push(left, right);
    const [small, large] = left.sums.count <= right.sums.count ? [left, right] : [right, left];
    if (last || !canSplit(large)) return close(leaf);
    // Only the smaller child's rows are read; the larger's histogram is what remains.
    const smaller = opened(small);
    subtractHistogram(histogram, smaller.histogram, layout);
    const larger = { node: large, sums: large.sums, histogram };
    return [larger, ...canSplit(small) ? [smaller] : close(smaller)];
  };

  let open = canSplit(nodes[0]) ? [opened(nodes[0])] : [];
  if (settings.symmetric) {
    for (let level = 1; level <= settings.depth; level++) {
      const splits = bestSplits(open, { ...room, layout });
      const last = level === settings.depth;
      open = open.flatMap((leaf, i) => splits[i] ? divide(leaf, splits[i], last) : [leaf]);
    }
  } else {
    const judged = (leaf: Open): Open[] => {
      const [split] = bestSplits([leaf], { ...room, layout });
      return split ? [{ ...leaf, split }] : close(leaf);
    };
    open = open.flatMap(judged);
    for (let leaves = 2; leaves <= settings.leaves && open.length > 0; leaves++) {
      // With no limit every leaf is split in the end, and depth first holds fewest histograms.
      if (settings.leaves < Infinity) open.sort((a, b) => a.split!.gain - b.split!.gain);
      const leaf = open.pop()!;
      open.push(...divide(leaf, leaf.split!, leaves === settings.leaves).flatMap(judged));
    }
  }
  open.forEach(close);
  return nodes;
}

function sumPairs(pairs: Float64Array, count: number): Sums {
  let gradient = 0;
  let hessian = 0;
  for (let i = 0; i < count; i++) {
    gradient += pairs[2 * i];
    hessian += pairs[2 * i + 1];
  }
  return { gradient, hessian, count };
}

function children({ from, sums, depth }: TreeNode, left: Sums): TreeNode[] {
  const right = {
    gradient: sums.gradient - left.gradient,
    hessian: sums.hessian - left.hessian,
    count: sums.count - left.count,
  };
  return [
    { from, sums: left, depth: depth + 1 },
    { from: from + left.count, sums: right, depth: depth + 1 },
  ];
}

/** Moves a node's left rows before its right rows. Each side stays ascending, for the cache. */
function partition(
  rows: Int32Array,
  { from, sums }: TreeNode,
  { column: { bins, edges }, bin, missingLeft }: TreeSplit,
  { pairs, spareRows, sparePairs }: Room,
): void {
  const goesLeft = new Uint8Array(edges.length + 1).fill(1, 0, bin + 1);
  goesLeft[edges.length] = missingLeft ? 1 : 0;
  let left = from;
  let right = 0;
  for (let i = from, end = from + sums.count; i < end; i++) {
    // Written to both sides and kept by one: a branch here could not be predicted.
    const step = goesLeft[bins[rows[i]]];
    rows[left] = spareRows[right] = rows[i];
    pairs[2 * left] = sparePairs[2 * right] = pairs[2 * i];
    pairs[2 * left + 1] = sparePairs[2 * right + 1] = pairs[2 * i + 1];
    left += step;
    right += 1 - step;
  }
  rows.set(spareRows.subarray(0, right), left);
  pairs.set(sparePairs.subarray(0, 2 * right), 2 * left);
}
