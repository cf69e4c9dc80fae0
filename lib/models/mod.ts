/** Layers, encoders, heads, the trainer and the trees. @module */
export type { Batch, SparseBatch } from "./batch.ts";
export type { TreesLearner } from "./boosted_trees.ts";
export {
  builtIn,
  type Encoder,
  SERIES_MODELS,
  type SeriesCnn,
  type SeriesMlp,
  type SeriesResCnn,
} from "./encoders/mod.ts";
export * from "./heads/mod.ts";
export * from "./layers/mod.ts";
export * from "./learner.ts";
export type { Query } from "./learner_kind.ts";
export type { CodeReference, NetworkLearner } from "./network.ts";
export {
  fanIn,
  type Initialiser,
  networkScope,
  normal,
  type Scope,
  type ScopeOptions,
  uniform,
  type Weights,
} from "./scope.ts";
export type { Control } from "./trainer.ts";
export * from "./saving.ts";
export * from "./train_trees.ts";
export type { TreeOptions } from "./trees/mod.ts";
export * from "./train_network.ts";
export { seriesStateOf } from "./network_inputs.ts";
export type { Nesting } from "./cross_fit.ts";
export { type FoldScore, type LevelScores, overFolds } from "./level_scores.ts";
export {
  fitMembers,
  isEnsemble,
  type Learner,
  type Member,
  type MemberJob,
  type Runner,
} from "./members.ts";
export type { RidgeLearner } from "./ridge.ts";
