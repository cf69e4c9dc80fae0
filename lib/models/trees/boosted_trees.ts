import { type Matrix, varies } from "../../base/mod.ts";
import {
  columnCauses,
  columnsEstimate,
  type Learned,
  learnRepresentation,
  once,
  permutingWork,
  represent,
  type RowSettings,
} from "../../features/mod.ts";
import { holdOut } from "../../splits/mod.ts";
import { takeMatrixRows } from "../../targets/mod.ts";
import { slowingBeta } from "../few_durations.ts";
import type { TreesLearner } from "../learner.ts";
import type { Fitting, LearnerKind } from "../learner_kind.ts";
import { binColumns } from "./bins.ts";
import { forestContributions } from "./contributions.ts";
import { boost, type BoostOptions, type Forest, predictForest } from "./mod.ts";
import { outputsOf, treeWork } from "./sizing.ts";

/** What boosted trees learned. */
export interface TreesState {
  /** The row's representation. */
  row: Learned<RowSettings>;
  /** The trees. */
  forest: Forest;
}

/** The loss of fewer examples than this is mostly noise. */
const FEWEST_HELD_OUT = 30;
/** For trees that are given held-out examples and have no `stopping` of their own. */
const PATIENCE = 20;

/** Trains and scores boosted trees. */
export const boostedTrees: LearnerKind<TreesLearner, TreesState> = {
  fit(learner, fitting) {
    const { training, heldOut, head, headState, seed } = fitting;
    const row = learnRepresentation(learner.row, training);
    const features = represent(row, training);
    const options: BoostOptions = {
      ...learner,
      seed,
      objective: slowingBeta(head.objective(training.examples.labels, headState), learner),
      categories: features.features.map(({ categories }) => categories),
      binned: (rows, binning) =>
        once(training.examples, ["binned", learner.row, binning], () => binColumns(rows, binning)),
    };
    // Sized trees lack `stopping` only where their number was asked for.
    const fixed = learner.fast && !learner.stopping;
    if (heldOut && !fixed && canJudge(training.examples.labels, heldOut.labels)) {
      const { loss, classes } = head.objective(heldOut.labels, headState);
      const validation = {
        features: represent(row, { data: training.data, examples: heldOut }),
        loss,
        classes,
        patience: learner.stopping?.patience ?? PATIENCE,
      };
      return { row, forest: boost(features, { ...options, validation }) };
    }
    const trees = chooseRounds(features, { ...learner, categories: options.categories }, fitting);
    return { row, forest: boost(features, { ...options, trees }) };
  },

  logits(_learner, { row, forest }, query) {
    const rows = represent(row, query);
    return { rows: rows.rows, columns: query.outputs, data: predictForest(forest, rows) };
  },

  causes(_learner, { row, forest }, query) {
    const { toward, usual, data } = query;
    const features = represent(row, query);
    const effects = forestContributions(forest, { features, toward });
    return columnCauses(features, { effects, usual, data });
  },

  rounds: {
    most: ({ stopping, trees }) => stopping && trees,
    kept: (_learner, { forest }) => forest.roots.length / forest.outputs,
    set: ({ stopping, ...learner }, { count, exactly }) =>
      exactly ? { ...learner, trees: count } : { ...learner, stopping, trees: count },
    work(learner, training) {
      const work = treeWork(learner, {
        rows: training.examples.labels.rows,
        columns: columnsEstimate(learner.row, training),
        outputs: outputsOf(training.task),
      });
      return { ...work, setUp: work.setUp + permutingWork(learner.row, training) };
    },
  },
};

/**
 * The number of rounds at which a trial forest does best on held-out training entities. Where they
 * are too few to judge, or either part's labels are all alike, it is the patience: a short forest.
 */
function chooseRounds(
  features: Matrix,
  learner: TreesLearner & Pick<BoostOptions, "categories">,
  fitting: Fitting,
): number {
  if (!learner.stopping) return learner.trees;
  const { training, head, headState, seed } = fitting;
  const { share, patience } = learner.stopping;
  const parts = holdOut(training, { share, seed });
  const [kept, held] = parts.map((rows) => takeMatrixRows(training.examples.labels, rows));
  if (!canJudge(kept, held)) return Math.min(patience, learner.trees);
  const { loss, classes } = head.objective(held, headState);
  const { roots, outputs } = boost(takeMatrixRows(features, parts[0]), {
    ...learner,
    seed,
    objective: slowingBeta(head.objective(kept, headState), learner),
    validation: { features: takeMatrixRows(features, parts[1]), loss, classes, patience },
  });
  return roots.length / outputs;
}

/** Whether these held-out labels can choose a round for a fit to the `kept` ones. */
export function canJudge(kept: Matrix, held: Matrix): boolean {
  return held.rows >= FEWEST_HELD_OUT && varies(held) && varies(kept);
}
