// A linear model under ever weaker penalties, each solved from the answer to the one before.
import { indices, type Matrix, seededRandom } from "../../base/mod.ts";
import { Workspace } from "../../engine/mod.ts";
import type { Rows } from "../../features/mod.ts";
import { takeMatrixRows } from "../../targets/mod.ts";
import type { Objective, Validation } from "../trees/mod.ts";
import { designOf, firstRows, product } from "./design.ts";
import { type Solver, solverOf } from "./elastic_net.ts";
import { learnTerms, type Term } from "./terms.ts";

/** The penalty for each example in round 2. Round 1 fits the intercepts alone. */
const STRONGEST = 32;
/** The path ends at this penalty on the summed loss. Separable classes would lead it on for ever. */
const WEAKEST = 0.03;
/** The terms are measured on this many rows at most. */
const TERM_ROWS = 16_384;
/** Bounds the design matrix to 600 MB. Rows that do not fit are left out, at random. */
const MOST_ENTRIES = 1e8;
/** The early rounds use no fewer rows than this. */
const LEAST_ROWS = 4096;
/** The held-out loss is measured on this many rows at most. */
const MOST_HELD_OUT = 50_000;
/** With more rows than this, the held-out loss is smooth enough to stop at the first idle round. */
const MANY_ROWS = 50_000;
/** A round that lowers the held-out loss by less than this share is idle. */
const LEAST_GAIN = 1e-3;
/** By how much, summed over the held-out examples, a model must beat the constant. Noise seldom does. */
const EVIDENCE = 2;
/** How closely a round on the way is solved. The next round carries on from it. */
const ROUGHLY = { tolerance: 6e-3, steps: 6 };

/** The penalty for each example in a round. It halves from each to the next. */
function penaltyAt(round: number): number {
  return STRONGEST / 2 ** (round - 2);
}

/** The first round whose penalty for each example is at most this. */
export function roundOf(penalty: number): number {
  return Math.max(2, 2 + Math.ceil(Math.log2(STRONGEST / penalty)));
}

/** What to fit, and how far to go. */
export interface PathOptions {
  labels: Matrix;
  objectiveOf(labels: Matrix): Objective & Pick<Validation, "loss">;
  /** The penalty on absolute weights, as a multiple of that on half their squares. */
  l1: number;
  /** The last round. */
  rounds: number;
  /** The last round's penalty for each example, in place of its own. */
  last?: number;
  /** Examples that choose the round to keep. */
  heldOut?: { features: Matrix; labels: Matrix };
  /** The gain at which the last round counts as solved, as a share of the squared gradients. */
  tolerance?: number;
  seed: number;
}

/** A linear model: each output's logit is its intercept plus the weighted terms. */
export interface LinearModel {
  /** Those with a weight. */
  terms: Term[];
  /** For each output, a weight for each term and then the intercept. */
  weights: Float64Array[];
  /** The round that was kept. In round 1 the model is a constant. */
  rounds: number;
}

/** Follows the path to its last round, or until the held-out loss no longer falls. */
export function followPath(features: Rows, options: PathOptions): LinearModel {
  const space = new Workspace();
  try {
    return withoutUnused(follow(features, { ...options, space }));
  } finally {
    space.close();
  }
}

function follow(features: Rows, options: PathOptions & { space: Workspace }): LinearModel {
  const { labels, objectiveOf, l1, rounds, last, heldOut, seed, space, tolerance = 1e-3 } = options;
  // In a random order, the first rows are a sample.
  const order = seededRandom(seed, "rows").shuffle(indices(features.rows));
  const { terms, peaks } = learnTerms(features, order.slice(0, TERM_ROWS).sort());
  const whole = designOf(features, { terms, rows: order, space, mostEntries: MOST_ENTRIES });
  const weights = objectiveOf(labels).start
    .map((start) => new Float64Array(whole.places).fill(start, terms.length));
  const judge = heldOut && judgeOf(heldOut, { ...options, terms, weights });
  const patience = whole.rows > MANY_ROWS ? 1 : 2;
  let solver: Solver | undefined;

  for (let round = 1, rows = 0, idle = 0; round <= rounds && idle < patience; round++) {
    const isLast = round === rounds;
    const penalty = isLast && last ? last : penaltyAt(round);
    // A strong penalty hides the noise of a sample, whose gradients err by sqrt(noise / rows).
    const enough = 2 * (solver?.noise() ?? 0) / (penalty * Math.max(l1, 0.05)) ** 2;
    // Where nothing judges the rounds before the last, they only give it a start.
    const wanted = Math.max(LEAST_ROWS, judge ? enough : Math.min(enough, whole.rows / 4));
    const isSmall = whole.rows <= 4 * LEAST_ROWS;
    const design = isLast || isSmall || 2 * wanted > whole.rows ? whole : firstRows(whole, wanted);
    if (!solver || design.rows > rows) {
      rows = design.rows;
      const objective = objectiveOf(takeMatrixRows(labels, order.subarray(0, rows)));
      solver = solverOf(design, { weights, peaks, objective });
    }
    solver.solve(
      round === 1
        ? { l1: Number.MAX_VALUE, l2: 0 }
        : { l1: l1 * penalty * rows, l2: penalty * rows },
      isLast || isSmall ? { tolerance, steps: isLast ? 30 : ROUGHLY.steps } : ROUGHLY,
    );
    if (!judge) continue;
    // Until the penalty is about as weak as the noise, a weight that matters may still be held at 0.
    const telling = rows === whole.rows && 4 * enough > rows;
    idle = judge.helped(round) || !telling ? 0 : idle + 1;
    if (penalty * whole.rows < WEAKEST) break;
  }
  return judge?.best() ?? { terms, weights, rounds };
}

/** Watches the held-out loss of weights that change in place. */
interface Judge {
  /** Whether the round that has just ended lowered the loss by enough to go on. */
  helped(round: number): boolean;
  best(): LinearModel;
}

function judgeOf(
  { features, labels }: Required<PathOptions>["heldOut"],
  { terms, weights, objectiveOf, seed, space }: PathOptions & Omit<LinearModel, "rounds"> & {
    space: Workspace;
  },
): Judge {
  const rows = seededRandom(seed, "held out").shuffle(indices(features.rows))
    .subarray(0, MOST_HELD_OUT);
  const design = designOf(features, { terms, rows, space, mostEntries: MOST_ENTRIES / 4 });
  const objective = objectiveOf(takeMatrixRows(labels, rows.subarray(0, design.rows)));
  const lossNow = (): number => objective.loss(product(design, { weights }));
  const copy = (rounds: number): LinearModel => (
    { terms, weights: weights.map((own) => own.slice()), rounds }
  );
  const evidence = EVIDENCE / design.rows;
  let [best, lowest] = [copy(1), lossNow()];
  let toBeat = lowest - evidence;
  return {
    helped(round) {
      const loss = lossNow();
      const helped = loss < lowest - LEAST_GAIN * Math.abs(loss);
      const score = round === 1 ? loss - evidence : loss;
      if (score < toBeat) [best, toBeat] = [copy(round), score];
      if (loss < lowest) lowest = loss;
      return helped;
    },
    best: () => best,
  };
}

function withoutUnused({ terms, weights, rounds }: LinearModel): LinearModel {
  const used = (_: unknown, j: number): boolean => j === terms.length || weights.some((w) => w[j]);
  return { terms: terms.filter(used), weights: weights.map((own) => own.filter(used)), rounds };
}
