// Minimises a head's loss plus an elastic net penalty, from wherever the weights stand.
import type { Objective } from "../trees/mod.ts";
import { type Design, product, weightGradients } from "./design.ts";
import { newtonDirection, type Penalty } from "./newton_direction.ts";

/** A step may end where the loss rises at up to this share of the rate at which it began to fall. */
const OVERSHOOT = 0.2;
const MOST_TRIES = 12;
/** The curvature is sampled on no fewer rows than this. */
const LEAST_ROWS = 1024;

/** A linear model on some rows, whose weights are improved in place. */
export interface Solver {
  /** Steps until one gains less than `tolerance` times the squared gradients of the logits. */
  solve(penalty: Penalty, limits: { tolerance: number; steps: number }): void;
  /** The mean square of the gradient of a logit: the variance that one row adds to a weight's. */
  noise(): number;
}

/** A solver that starts from `weights`: for each output, the terms' and then the intercept. */
export function solverOf(
  design: Design,
  { weights, peaks, objective: { outputs, derivatives } }: {
    weights: Float64Array[];
    peaks: number[];
    objective: Objective;
  },
): Solver {
  const { rows } = design;
  let logits = product(design, { weights });
  let tried: Float32Array = new Float32Array(logits.length);
  const [gradient, hessian, moves] = [0, 1, 2].map(() => new Float32Array(logits.length));
  const own = new Float32Array(rows);
  const leastRows = Math.max(LEAST_ROWS, rows / (8 * outputs));
  let gradients: Float64Array[] | undefined;
  let seed = 0;
  derivatives(logits, gradient, hessian);

  function squares(): number {
    let sum = 0;
    for (let i = 0; i < gradient.length; i++) sum += gradient[i] * gradient[i];
    return sum;
  }

  /** Takes one step, and gives about how much it gained. */
  function step(penalty: Penalty): number {
    gradients ??= weightGradients(design, gradient);
    const changes = gradients.map((gradients, k) => {
      for (let row = 0; row < rows; row++) own[row] = hessian[row * outputs + k];
      const output = { weights: weights[k], gradients, hessian: own, peaks, penalty, leastRows };
      return newtonDirection(design, { ...output, seed: seed += 100 });
    });
    const falls = changes.map((change, k) =>
      -change.reduce((sum, c, j) => sum + c * gradients![k][j], 0) -
      penaltyGradient(weights[k], { change, share: 0, ...penalty })
    );
    const fall = falls.reduce((a, b) => a + b);
    if (!(fall > 1e-9 * rows)) return 0;
    product(design, { weights: changes, into: moves });

    // From far away, as for a rare class, a whole step can overshoot. Each output's is cut back.
    const shares = new Float64Array(outputs).fill(1);
    for (let tries = 1;; tries++) {
      if (tries === MOST_TRIES) shares.fill(0);
      move(tried, { logits, moves, shares });
      derivatives(tried, gradient, hessian);
      const rises = columnDots(moves, { gradient, outputs }).map((rise, k) =>
        rise + penaltyGradient(weights[k], { change: changes[k], share: shares[k], ...penalty })
      );
      const excess = shares.reduce((sum, share, k) => sum + share * Math.max(0, rises[k]), 0);
      const expected = shares.reduce((sum, share, k) => sum + share * falls[k], 0);
      if (excess <= OVERSHOOT * expected || tries === MOST_TRIES) {
        changes.forEach((change, k) => change.forEach((c, j) => weights[k][j] += shares[k] * c));
        [logits, tried, gradients] = [tried, logits, undefined];
        return expected / 2;
      }
      rises.forEach((rise, k) => {
        if (rise <= OVERSHOOT * falls[k]) return;
        shares[k] *= Math.min(0.7, Math.max(0.2, falls[k] / (falls[k] + rise) || 0));
      });
    }
  }

  return {
    solve(penalty, { tolerance, steps }) {
      for (let i = 0; i < steps && step(penalty) > tolerance * squares(); i++);
    },
    noise: () => squares() / gradient.length,
  };
}

/** How fast the penalty rises along a change, on leaving the weights or on reaching a `share` of it. */
function penaltyGradient(
  weights: Float64Array,
  { change, share, l1, l2 }: Penalty & { change: Float64Array; share: number },
): number {
  let sum = 0;
  for (let j = 0; j < weights.length - 1; j++) {
    const weight = weights[j] + share * change[j];
    const sign = Math.sign(weight || (share ? weights[j] : change[j]));
    sum += change[j] * (l1 * sign + l2 * weight);
  }
  return sum;
}

function move(
  to: Float32Array,
  { logits, moves, shares }: Record<"logits" | "moves", Float32Array> & { shares: Float64Array },
): void {
  for (let i = 0; i < to.length;) {
    for (let k = 0; k < shares.length; k++, i++) {
      to[i] = logits[i] + (shares[k] && shares[k] * moves[i]);
    }
  }
}

function columnDots(
  moves: Float32Array,
  { gradient, outputs }: { gradient: Float32Array; outputs: number },
): Float64Array {
  const sums = new Float64Array(outputs);
  for (let i = 0; i < moves.length;) {
    for (let k = 0; k < outputs; k++, i++) sums[k] += moves[i] * gradient[i];
  }
  return sums;
}
