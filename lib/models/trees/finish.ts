// From grown nodes to the arrays of a forest.
import type { Forest, Nodes } from "./forest.ts";
import type { TreeNode } from "./grow.ts";
import type { Settings } from "./options.ts";

/** One tree, with the gain of each split. */
export interface Tree extends Nodes {
  gain: Float64Array;
}

function emptyNodes(count: number): Nodes {
  return {
    feature: new Int32Array(count).fill(-1),
    threshold: new Float64Array(count),
    missingLeft: new Uint8Array(count),
    left: new Int32Array(count),
    value: new Float32Array(count),
  };
}

/** Turns bins back into thresholds, and gives each leaf its step, -rate G / (H + l2). */
export function finishTree(nodes: TreeNode[], { rate, l2, minLeafWeight }: Settings): Tree {
  const tree = { ...emptyNodes(nodes.length), gain: new Float64Array(nodes.length) };
  nodes.forEach(({ sums, branch }, node) => {
    if (branch) {
      const { column, bin, missingLeft, gain } = branch.split;
      tree.feature[node] = column.feature;
      tree.threshold[node] = column.edges[bin];
      tree.missingLeft[node] = missingLeft ? 1 : 0;
      tree.left[node] = branch.left;
      tree.gain[node] = gain;
    } else if (sums.hessian >= minLeafWeight) {
      tree.value[node] = -rate * sums.gradient / (sums.hessian + l2);
    }
  });
  return tree;
}

/** Lays trees end to end, and sums their gains by column. */
export function joinTrees(trees: Tree[], columns: number): Omit<Forest, "outputs" | "start"> {
  const nodes = emptyNodes(trees.reduce((count, tree) => count + tree.feature.length, 0));
  const roots = new Int32Array(trees.length);
  const gains = new Float64Array(columns);
  let root = 0;
  trees.forEach((tree, t) => {
    roots[t] = root;
    for (const name of Object.keys(nodes) as (keyof Nodes)[]) nodes[name].set(tree[name], root);
    tree.feature.forEach((feature, node) => {
      if (feature >= 0) gains[feature] += tree.gain[node];
    });
    root += tree.feature.length;
  });
  return { columns, roots, gains, ...nodes };
}
