// The linear model whose rounds are ever weaker penalties: how it is stopped, scored and budgeted.
import { indices, type Matrix } from "../../base/mod.ts";
import { Workspace } from "../../engine/mod.ts";
import {
  columnsEstimate,
  type Learned,
  learnRepresentation,
  permutingWork,
  represent,
  type RowSettings,
} from "../../features/mod.ts";
import { holdOut } from "../../splits/mod.ts";
import { takeMatrixRows } from "../../targets/mod.ts";
import type { RidgeLearner } from "../learner.ts";
import type { Fitting, Rounds } from "../learner_kind.ts";
import { canJudge } from "../trees/boosted_trees.ts";
import { outputsOf } from "../trees/sizing.ts";
import { BLOCK, blockMaker, product } from "./design.ts";
import { followPath, type LinearModel, type PathOptions, roundOf } from "./penalty_path.ts";

/** What a linear model with a `path` learned. */
export interface TunedState extends LinearModel {
  /** The row's representation. */
  row: Learned<RowSettings>;
}

/** The share of the entities that choose the penalty, if no examples are given for that. */
const SHARE = 0.2;

/** Trains at the user's penalty, at a given round's, or at the best on held-out examples. */
export function fitTuned(
  { row: settings, l2, path }: RidgeLearner & Required<Pick<RidgeLearner, "path">>,
  { training, heldOut, head, headState, seed }: Fitting,
): TunedState {
  const row = learnRepresentation(settings, training);
  const features = represent(row, training);
  const { labels } = training.examples;
  const objectiveOf = (labels: Matrix) => head.objective(labels, headState);
  const options = { ...path, labels, objectiveOf, seed };
  const fitted = (more: Partial<PathOptions>): TunedState => (
    { row, ...followPath(features, { ...options, ...more }) }
  );
  if (l2) {
    const last = l2 / labels.rows;
    return fitted({ last, rounds: roundOf(last), tolerance: 1e-6 });
  }
  if (path.exactly) return fitted({});
  if (heldOut && canJudge(labels, heldOut.labels)) {
    const held = represent(row, { data: training.data, examples: heldOut });
    return fitted({ heldOut: { features: held, labels: heldOut.labels } });
  }
  const [kept, held] = holdOut(training, { share: SHARE, seed }).map((rows) => ({
    features: { ...features, ...takeMatrixRows(features, rows) },
    labels: takeMatrixRows(labels, rows),
  }));
  // With nothing to judge by, the penalty is about as strong as the noise in a gradient.
  const rounds = canJudge(kept.labels, held.labels)
    ? followPath(kept.features, { ...options, labels: kept.labels, heldOut: held }).rounds
    : Math.min(path.rounds, roundOf(4 / Math.sqrt(labels.rows)));
  return fitted({ rounds });
}

/** Each row's logits. The terms are made a block at a time, so memory does not grow with the rows. */
export function tunedLogits(features: Matrix, { terms, weights }: LinearModel): Matrix {
  const [{ rows }, columns] = [features, weights.length];
  const [blockOf, all] = [blockMaker(features, terms), indices(rows)];
  const data = new Float32Array(rows * columns);
  for (let first = 0; first < rows; first += BLOCK) {
    const space = new Workspace();
    const block = blockOf(all.subarray(first, first + BLOCK), space);
    const design = { blocks: [block], rows: block.rows, places: terms.length + 1 };
    product(design, { weights, into: data.subarray(first * columns) });
    space.close();
  }
  return { rows, columns, data };
}

/** The rounds of a path. A model with a given penalty has none to choose. */
export const TUNED_ROUNDS: Rounds<RidgeLearner, Partial<TunedState>> = {
  most: ({ l2, path }) => l2 || path?.exactly ? undefined : path?.rounds,
  kept: (_learner, { rounds = 1 }) => rounds,
  set: (learner, { count, exactly }) =>
    learner.path && !learner.l2
      ? { ...learner, path: { ...learner.path, rounds: Math.max(1, count), exactly } }
      : learner,
  work({ row, path }, training) {
    const { rows } = training.examples.labels;
    const columns = columnsEstimate(row, training);
    const outputs = outputsOf(training.task);
    // Screening the columns and measuring the terms read a sample, as do the early rounds.
    const sample = Math.min(rows, 16_384);
    const setUp = columns * (700 * rows + 2000 * sample) + permutingWork(row, training);
    if (!path) return { setUp, round: 40 * rows * outputs * columns ** 2, rounds: 1 };
    const round = (rows + 2 * sample) * (columns * (8 + 1.3 * outputs) + 700 * outputs);
    return { setUp, round, rounds: Math.min(18, path.rounds) };
  },
};
