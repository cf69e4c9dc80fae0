// Ridge regression under any head: Newton's method on the head's loss plus l2 / 2 times the squared
// weights. Under squared loss the first step lands on the answer.
import type { Matrix } from "../base/mod.ts";
import {
  learnRepresentation,
  learnRowScaling,
  represent,
  type RowSettings,
  scaleRows,
} from "../splits/mod.ts";
import type { Head } from "./heads/mod.ts";
import type { LearnerKind } from "./learner_kind.ts";
import type { InputState } from "./network_inputs.ts";

/** A linear model on the standardised row, with a penalty on its weights. */
export interface RidgeLearner {
  /** Tells learners apart. */
  kind: "ridge";
  /** The features of the row. */
  row: RowSettings;
  /** The penalty, against the loss summed over the examples. */
  l2: number;
}

/** What ridge learned. */
export interface RidgeState extends Pick<InputState, "row" | "scalings"> {
  /** For each output, a weight for each feature and then the intercept. */
  weights: Float64Array[];
}

const MOST_STEPS = 50;
/** A step that moves no weight by more than this is the last. */
const TOLERANCE = 1e-4;
/** Keeps the intercept's step finite where the labels are all alike. */
const DAMPING = 0.01;

/** Trains and scores ridge regressions. */
export const ridges: LearnerKind<RidgeLearner, RidgeState> = {
  balanced: false,

  fit({ row: settings, l2 }, { training, head, headState }) {
    const row = learnRepresentation(settings, training);
    const features = represent(row, training);
    const scalings = learnRowScaling(features);
    const objective = head.objective(training.examples.labels, headState);
    return { row, scalings, weights: solveRidge(scaleRows(features, scalings), { objective, l2 }) };
  },

  logits: (_learner, { row, scalings, weights }, query) =>
    linear(scaleRows(represent(row, query), scalings), weights),
};

/** The weights that minimise the penalised loss. */
export function solveRidge(
  x: Matrix,
  { objective, l2 }: { objective: ReturnType<Head["objective"]>; l2: number },
): Float64Array[] {
  const { outputs, start } = objective;
  const size = x.columns + 1;
  const weights = start.map((intercept) => new Float64Array(size).fill(intercept, x.columns));
  const [gradient, hessian] = [0, 1].map(() => new Float32Array(x.rows * outputs));
  const features = new Float64Array(size).fill(1);
  for (let step = 0, moved = Infinity; step < MOST_STEPS && moved > TOLERANCE; step++) {
    objective.derivatives(linear(x, weights).data, gradient, hessian);
    moved = 0;
    weights.forEach((w, output) => {
      // The step solves (X'HX + l2 I) step = X'g + l2 w. The intercept is not penalised.
      const slope = w.map((weight, i) => i < x.columns ? l2 * weight : 0);
      const curvature = new Float64Array(size * size);
      for (let i = 0; i < size; i++) curvature[i * size + i] = i < x.columns ? l2 : DAMPING;
      for (let row = 0, at = output; row < x.rows; row++, at += outputs) {
        for (let i = 0; i < x.columns; i++) features[i] = x.data[row * x.columns + i];
        for (let i = 0; i < size; i++) {
          slope[i] += gradient[at] * features[i];
          const scaled = hessian[at] * features[i];
          for (let j = i; j < size; j++) curvature[i * size + j] += scaled * features[j];
        }
      }
      solveSymmetric(curvature, slope).forEach((change, i) => {
        w[i] -= change;
        moved = Math.max(moved, Math.abs(change));
      });
    });
  }
  return weights;
}

function linear({ rows, columns, data }: Matrix, weights: Float64Array[]): Matrix {
  const outputs = weights.length;
  const logits = new Float32Array(rows * outputs);
  weights.forEach((w, output) => {
    for (let row = 0; row < rows; row++) {
      let sum = w[columns];
      for (let i = 0; i < columns; i++) sum += w[i] * data[row * columns + i];
      logits[row * outputs + output] = sum;
    }
  });
  return { rows, columns: outputs, data: logits };
}

/** Solves A x = b in place by elimination, given the upper triangle of a positive definite A. */
function solveSymmetric(a: Float64Array, b: Float64Array): Float64Array {
  const size = b.length;
  for (let k = 0; k < size; k++) {
    for (let i = k + 1; i < size; i++) {
      const factor = a[k * size + i] / a[k * size + k];
      for (let j = i; j < size; j++) a[i * size + j] -= factor * a[k * size + j];
      b[i] -= factor * b[k];
    }
  }
  for (let i = size - 1; i >= 0; i--) {
    for (let j = i + 1; j < size; j++) b[i] -= a[i * size + j] * b[j];
    b[i] /= a[i * size + i];
  }
  return b;
}
