import type { Matrix } from "../base/mod.ts";
import type { Task } from "../splits/mod.ts";
import { wantsArtifactLearner, weighCensored } from "./artifact_learner.ts";
import { boostedTrees, type TreesLearner } from "./boosted_trees.ts";
import { loadHead } from "./heads/mod.ts";
import type { Fitting, LearnerKind, Query } from "./learner_kind.ts";
import { type NetworkLearner, networks } from "./network.ts";

/** Something that can be trained, as plain settings. */
export type Learner = NetworkLearner | TreesLearner;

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

const KINDS: Record<Learner["kind"], LearnerKind<Learner, unknown>> = {
  network: networks,
  trees: boostedTrees,
};

/** Trains a learner. The same training examples and seed give the same bytes. */
export async function fitLearner(
  learner: Learner,
  options: Pick<Fitting, "training" | "seed" | "onProgress">,
): Promise<Fit> {
  const kind = KINDS[learner.kind];
  const { task } = options.training;
  const head = await loadHead(task);
  const { seed } = options;
  const training = wantsArtifactLearner(options.training)
    ? await weighCensored(
      options.training,
      async (training) => predict(await fitLearner(learner, { training, seed }), training),
    )
    : options.training;
  const headState = head.learn(training, kind);
  return {
    learner,
    task,
    headState,
    state: await kind.fit(learner, { ...options, training, head, headState }),
  };
}

/** A fit's predictions, one row an example. */
export async function predict(fit: Fit, query: Query): Promise<Matrix> {
  const { learner, task, headState, state } = fit;
  const head = await loadHead(task);
  const outputs = head.width(headState);
  const logits = await KINDS[learner.kind].logits(learner, state, { ...query, outputs });
  return head.link(logits, headState);
}
