// Newton's method on a head's loss plus l2 / 2 times the squared weights. Under squared loss the
// first step lands on the answer.
import type { Matrix } from "../../base/mod.ts";
import type { Objective } from "../trees/mod.ts";

const MOST_STEPS = 50;
/** A step that moves no weight by more than this is the last. */
const TOLERANCE = 1e-4;
/** Keeps the intercept's step finite where the labels are all alike. */
const DAMPING = 0.01;
/** A step may end where the loss rises at up to this share of the rate at which it began to fall. */
const OVERSHOOT = 0.01;

/**
 * The weights that minimise the penalised loss: for each output, the features' and the intercept.
 * An output that `isConstant` has only its intercept.
 */
export function solveRidge(
  x: Matrix,
  options: { objective: Objective; l2: number; isConstant?(output: number): boolean },
): Float64Array[] {
  const { objective, l2, isConstant } = options;
  const { outputs, start } = objective;
  const [gradient, hessian] = [0, 1].map(() => new Float32Array(x.rows * outputs));
  let weights: Float64Array[] = start.map((intercept) =>
    new Float64Array(x.columns + 1).fill(intercept, x.columns)
  );
  objective.derivatives(linear(x, weights).data, gradient, hessian);
  for (let step = 0; step < MOST_STEPS; step++) {
    const from = weights;
    const changes = from.map((w, output) => {
      const terms = { output, gradient, hessian, l2 };
      if (!isConstant?.(output)) return newtonStep(x, { ...terms, w });
      const [change] = newtonStep({ ...x, columns: 0 }, { ...terms, w: w.slice(-1) });
      return new Float64Array(w.length).fill(change, x.columns);
    });
    const moves = linear(x, changes).data;
    /** How fast the loss falls along the step, at `weights`. */
    const fall = (): number =>
      moves.reduce((sum, move, i) => sum + move * gradient[i], 0) + l2 * changes.reduce(
          (sum, change, o) =>
            change.subarray(0, -1).reduce((part, c, i) => part + c * weights[o][i], sum),
          0,
        );
    // From far away, as for a rare class, a whole step can overshoot. It is halved until it does not.
    const least = -OVERSHOOT * fall();
    const size = changes.reduce((most, c) => Math.max(most, ...c.map(Math.abs)), 0);
    let share = 2;
    do {
      share /= 2;
      weights = from.map((w, o) => w.map((weight, i) => weight - share * changes[o][i]));
      objective.derivatives(linear(x, weights).data, gradient, hessian);
    } while (!(fall() >= least) && share * size > TOLERANCE);
    if (!(share * size > TOLERANCE)) break;
  }
  return weights;
}

type Gradients = Record<"gradient" | "hessian", Float32Array>;

/** Solves (X'HX + l2 I) step = X'g + l2 w for one output. The intercept is not penalised. */
function newtonStep(
  { rows, columns, data }: Matrix,
  { w, output, gradient, hessian, l2 }: Gradients & { w: Float64Array; output: number; l2: number },
): Float64Array {
  const [size, outputs] = [columns + 1, gradient.length / rows];
  const gradients = w.map((weight, i) => i < columns ? l2 * weight : 0);
  const curvature = new Float64Array(size * size);
  for (let i = 0; i < size; i++) curvature[i * size + i] = i < columns ? l2 : DAMPING;
  const features = new Float64Array(size).fill(1);
  for (let row = 0, at = output; row < rows; row++, at += outputs) {
    for (let i = 0; i < columns; i++) features[i] = data[row * columns + i];
    for (let i = 0; i < size; i++) {
      gradients[i] += gradient[at] * features[i];
      const scaled = hessian[at] * features[i];
      for (let j = i; j < size; j++) curvature[i * size + j] += scaled * features[j];
    }
  }
  return solveSymmetric(curvature, gradients);
}

/** Each row's logits under these weights. */
export function linear({ rows, columns, data }: Matrix, weights: Float64Array[]): Matrix {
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
