import type { Matrix } from "../base/mod.ts";
import type { Cause, Usual } from "../features/mod.ts";
import type { Task } from "../targets/mod.ts";
import { wantsArtifactLearner, weighCensored } from "./artifact_learner.ts";
import { crossFit, planFolds } from "./ensembles/cross_fit.ts";
import type { LevelScores } from "./ensembles/level_scores.ts";
import type { StackState } from "./ensembles/stack.ts";
import { loadHead } from "./heads/mod.ts";
import { handingOut, inTurn, KINDS, logitsOf } from "./kinds.ts";
import type { Learner } from "./learner.ts";
import type { Explaining, Fitting, Query } from "./learner_kind.ts";

/**
 * A trained learner. It is plain data, so it can be saved or sent to a worker.
 * @internal
 */
export interface Fit {
  /** What was trained. */
  learner: Learner;
  /** What it predicts. */
  task: Task;
  /** What the head learned of the labels. */
  headState: unknown;
  /** What the learner learned. */
  state: unknown;
}

/** How a learner is trained. */
export interface FitLearnerOptions
  extends Pick<Fitting, "training" | "seed" | "onProgress">, Partial<Pick<Fitting, "run">> {
  /** Logits from fits that never saw their examples, if validation has left some. */
  outOfFold?: { logits: Matrix; labels: Matrix };
  /** Whether the head may allow for how little data there is, as at every effort but `course`. */
  sized?: boolean;
}

/** The folds on which a head is tuned, for a learner that has none of its own. */
const TUNING = { outer: 3, inner: 1, grouped: true };

/** Trains a learner. The same training examples and seed give the same bytes, whatever `run` is. */
export async function fitLearner(
  learner: Learner,
  options: FitLearnerOptions,
): Promise<Fit> {
  const kind = KINDS[learner.kind];
  const { task } = options.training;
  const head = await loadHead(task);
  const { seed, sized, onProgress } = options;
  const run = handingOut(options.run ?? inTurn());
  const training = wantsArtifactLearner(options.training)
    ? await weighCensored(
      options.training,
      async (training) => predict(await fitLearner(learner, { training, seed, run }), training),
    )
    : options.training;
  const balanced = kind.balanced?.(learner) ?? false;
  const headState = head.learn(training, { balanced, sized });
  const fitting = { training, head, headState, seed, run };

  // A head is tuned on logits like those it will meet: from fits that never saw the example.
  const folds = head.tune && !kind.outOfFold && !options.outOfFold
    ? planFolds(training, { ...TUNING, seed })
    : [];
  const own = 1 / Math.max(1, folds.length);
  const state = await kind.fit(learner, {
    ...fitting,
    onProgress: (share) => onProgress?.(share * own),
  });
  const [tuning] = folds.length === 0 ? [] : await crossFit([{ name: "tuning", learner }], {
    ...fitting,
    folds,
    onProgress: (share) => onProgress?.(1 - (1 - share) * (1 - own)),
  });
  const logits = tuning?.outOfFold ?? kind.outOfFold?.(state);
  const outOfFold = logits ? { logits, labels: training.examples.labels } : options.outOfFold;
  const tuned = outOfFold && head.tune?.(headState, outOfFold);
  return { learner, task, headState: tuned ?? headState, state };
}

/** A fit's predictions, one row an example. */
export async function predict(fit: Fit, query: Query): Promise<Matrix> {
  const { learner, task, headState, state } = fit;
  const ready = KINDS[learner.kind].predictions?.(learner, state, query);
  if (ready) return ready;
  const head = await loadHead(task);
  const outputs = head.width(headState);
  const logits = await logitsOf(learner, state, { ...query, outputs });
  // The constant is the baseline that knows nothing, so its head is shown no history either.
  const blind = learner.kind === "network" && learner.encoder === "constant";
  return head.link(logits, headState, blind ? undefined : query);
}

/** What moves each example's logits. Its `aims` are weights on its first logits, which are summed. */
export async function causesOf(
  { learner, task, headState, state }: Fit,
  { aims, ...query }: Query & { aims: number[][]; usual?: Usual },
): Promise<Cause[]> {
  const outputs = (await loadHead(task)).width(headState);
  const toward = {
    rows: aims.length,
    columns: outputs,
    data: new Float32Array(aims.length * outputs),
  };
  aims.forEach((weights, i) => toward.data.set(weights, i * outputs));
  const explain: Explaining["causesOf"] = (learner, state, explaining) =>
    KINDS[learner.kind].causes?.(learner, state, explaining) ?? [];
  return explain(learner, state, { ...query, outputs, toward, logitsOf, causesOf: explain });
}

/**
 * Each level's out-of-fold score and spread, if the fit is of a stack or of nested cross-validation.
 *
 * @example
 * ```ts
 * import { fit, levelScores, nested, simulateCompany } from "rowbeat";
 *
 * const model = nested("gbt", { outer: 3, inner: 2 });
 * const trained = await fit(simulateCompany({ customers: 3000 }), { model });
 * console.log(levelScores(trained.fit)?.stack);
 * ```
 */
export function levelScores({ learner, state }: Fit): LevelScores | undefined {
  return learner.kind === "stack" ? (state as StackState).scores : undefined;
}
