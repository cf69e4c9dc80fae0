import { type Learned, learnRepresentation, represent, type RowSettings } from "../splits/mod.ts";
import type { LearnerKind } from "./learner_kind.ts";
import { boost, type Forest, predictForest } from "./trees/mod.ts";

/** Gradient-boosted trees on a row. */
export interface TreesLearner {
  /** Tells learners apart. */
  kind: "trees";
  /** The features of the row. */
  row: RowSettings;
  /** How many trees. */
  trees: number;
  /** The most splits from a tree's root to a leaf. */
  depth: number;
  /** The share of each tree's correction that is applied. */
  rate: number;
}

/** What boosted trees learned. */
export interface TreesState {
  /** The row's representation. */
  row: Learned<RowSettings>;
  /** The trees. */
  forest: Forest;
}

/** Trains and scores boosted trees. */
export const boostedTrees: LearnerKind<TreesLearner, TreesState> = {
  balanced: false,

  fit({ row: settings, trees, depth, rate }, { training, head, headState, seed }) {
    const row = learnRepresentation(settings, training);
    const objective = head.objective(training.examples.labels, headState);
    return {
      row,
      forest: boost(represent(row, training), { objective, seed, trees, depth, rate }),
    };
  },

  logits(_learner, { row, forest }, query) {
    const rows = represent(row, query);
    return { rows: rows.rows, columns: query.outputs, data: predictForest(forest, rows) };
  },
};
