// The settings of trees that follow from the amount of data, and the work that they take.
import type { Task } from "../../targets/mod.ts";
import type { Sizes } from "../entry.ts";
import type { Work } from "../learner_kind.ts";
import { clamp } from "../../base/mod.ts";
import { settingsOf, type TreeOptions } from "./options.ts";

type Evidence = Pick<Sizes, "examples" | "durations" | "censored">;

const fourthRoot = (x: number): number => Math.sqrt(Math.sqrt(x));
const rounded = (x: number): number => Number(x.toPrecision(2));

/** About how many trees a round grows. */
export function outputsOf({ kinds, responses, wait }: Task): number {
  const widths = kinds?.map((kind) => kind.kind === "class" ? kind.classes.length : 1);
  return widths?.reduce((sum, width) => sum + width, 0) ?? responses.length * (wait ? 2 : 1);
}

/**
 * Few examples get many small, unlike trees at a slow rate, which averages their noise away. Many
 * get larger trees at a faster rate, each grown on the rows that it has most to learn from.
 */
export function sizedTrees(
  sizes: Evidence & { outputs: number },
): TreeOptions & { leaves: number; betaRate?: number } {
  const { examples, outputs } = sizes;
  const scale = fourthRoot(examples / 1000);
  const leaves = Math.round(clamp(8 * scale, 4, 64));
  // A tree's rows grow as the root of the examples, and the outputs share them out.
  const drawn = Math.max(60, Math.min(0.35 * examples, 150 * Math.sqrt(examples / outputs)));
  return {
    trees: 2000,
    depth: 16,
    leaves,
    rate: rounded(
      clamp(0.025 * scale * fourthRoot(outputs), 0.03, 0.08 * fourthRoot(Math.sqrt(outputs))),
    ),
    minLeafRows: Math.round(clamp(examples / 100, 2, 20)),
    l2: rounded(clamp(Math.sqrt(examples) / 10, 1, 30)),
    featureShare: examples < 50_000 ? 0.2 : 0.3,
    rowShare: rounded(clamp(drawn / examples, 0.01, 0.8)),
    byGradient: true,
    bins: examples < 5000 ? 32 : 64,
    fast: true,
    ...forFewDurations(sizes, leaves),
  };
}

/**
 * Whoever is scored at the cut-off is in the middle of a duration whose examples all say "no event".
 * Trees that can single those out predict too long, and so stop early, still near a first guess that
 * the gone have made too long as well. So the leaves follow from the number of durations, and beta,
 * which gains most from learning one by heart, is slowed. A small tree needs more columns to choose from.
 */
function forFewDurations(
  { durations = Infinity, censored }: Evidence,
  usual: number,
): { leaves?: number; featureShare?: number; betaRate?: number } {
  const leaves = Math.max(3, Math.round(Math.sqrt(durations) / 6));
  return censored && leaves < usual ? { leaves, featureShare: 0.4, betaRate: 0.25 } : {};
}

/** The rounds to wait for a lower held-out loss: slower trees are given longer. */
export function patienceAt(rate: number): number {
  return Math.round(clamp(1.5 / rate, 10, 100));
}

/** What a search tries, around the defaults. */
export function treeChoices(sizes: Evidence): Record<string, unknown[]> {
  const { leaves, l2, minLeafRows } = sizedTrees({ ...sizes, outputs: 1 });
  return {
    leaves: [Math.ceil(leaves / 2), leaves, 2 * leaves, 4 * leaves],
    l2: [l2! / 10, l2, 5 * l2!].map((value) => rounded(value!)),
    minLeafRows: [Math.ceil(minLeafRows! / 4), minLeafRows, 3 * minLeafRows!],
    featureShare: [0.1, 0.2, 0.3, 0.6],
    bins: [16, 64, 255],
  };
}

/** The work of a fit. Each term is a loop's length times its measured cost in multiply-adds. */
export function treeWork(
  options: TreeOptions & { stopping?: unknown },
  { rows, columns, outputs }: Record<"rows" | "columns" | "outputs", number>,
): Work {
  const { trees, rate, depth, leaves, featureShare, rowShare, bins, fast } = settingsOf({
    ...options,
    seed: 0,
  });
  const grown = Math.min(leaves, 2 ** depth, Math.max(2, rows / 20));
  // The root reads all its rows, and each level below the smaller child's.
  const cells = rows * rowShare * columns * (1 + Math.log2(grown) / 3);
  const histograms = cells * featureShare * 10;
  const searches = grown * columns * featureShare * bins * 40 + 1_000_000;
  const usual = Math.ceil(8 * fourthRoot(Math.max(5, rows / outputs / 1000)) / rate) +
    patienceAt(rate);
  return {
    // Building the row, and binning it.
    setUp: rows * columns * (fast ? 400 : 650),
    round: outputs * (histograms + searches + rows * (fast ? 60 : 400)),
    rounds: options.stopping ? Math.min(trees, usual) : trees,
  };
}
