// Penalised linear models under any head: solved exactly, or along a path of penalties.
import { InputError } from "../../base/mod.ts";
import {
  independentExamples,
  latestOfEach,
  learnRepresentation,
  learnRowScaling,
  represent,
  scaleRows,
} from "../../features/mod.ts";
import { isBeta } from "../few_durations.ts";
import type { RidgeLearner } from "../learner.ts";
import type { LearnerKind } from "../learner_kind.ts";
import { linearCauses } from "./causes.ts";
import { linear, solveRidge } from "./ridge_solver.ts";
import { fitTuned, TUNED_ROUNDS, tunedLogits, type TunedState } from "./tuned.ts";
import type { InputState } from "../networks/network_inputs.ts";

/** What ridge learned. */
export interface RidgeState extends Pick<InputState, "row" | "scalings"> {
  /** For each output, a weight for each feature and then the intercept. */
  weights: Float64Array[];
}

/** A step takes the square of the columns for each row. */
const MOST_COLUMNS = 1000;

/** Trains and scores ridge regressions. */
export const ridges: LearnerKind<RidgeLearner, RidgeState | TunedState> = {
  rounds: TUNED_ROUNDS,
  causes: (_learner, state, query) => linearCauses(state, query),

  fit(learner, fitting) {
    const { row: settings, l2, path } = learner;
    if (path) return fitTuned({ ...learner, path }, fitting);
    const { training, head, headState } = fitting;
    const row = learnRepresentation(settings, training);
    const features = represent(row, training);
    if (features.columns > MOST_COLUMNS) {
      throw new InputError(
        `Cannot train ridge: it takes at most ${MOST_COLUMNS} features, and the row has ` +
          `${features.columns}. Use linear, or coarser --grains`,
      );
    }
    const scalings = learnRowScaling(features, { shrinking: false });
    const objective = head.objective(training.examples.labels, headState);
    // In a stack the row is a few logits, betas among them, which need no such restraint.
    const few = learner.sharedBeta && row.kind !== "given";
    const independent = few ? latestOfEach(training.examples) : independentExamples(row, training);
    const weights = solveRidge(scaleRows(features, scalings), {
      objective,
      l2: l2! * (features.rows / independent.times.length),
      isConstant: few ? isBeta : undefined,
    });
    return { row, scalings, weights };
  },

  predictions({ asIs }, { row }, query) {
    if (!asIs) return undefined;
    const { rows, columns, data } = represent(row, query);
    return { rows, columns, data: data.slice() };
  },

  logits(_learner, state, query) {
    const features = represent(state.row, query);
    if ("terms" in state) return tunedLogits(features, state);
    return linear(scaleRows(features, state.scalings), state.weights);
  },
};
