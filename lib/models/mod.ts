/** The registry of models, and the networks, trees, linear models and ensembles in it. @module */
export {
  blend,
  type BlendModel,
  type BlendOptions,
  type ChosenModel,
  type ControlOptions,
  type Input,
  type ModelChoice,
  type ModelOverrides,
  nested,
  type OwnModel,
  seriesCnn,
  seriesMlp,
  seriesResCnn,
  stack,
  type StackModel,
  type StackOptions,
} from "./choice.ts";
export { MODEL, MODEL_LIST } from "./choice_schema.ts";
export { allowCode } from "./custom_code.ts";
export type { BlendState } from "./ensembles/blend.ts";
export { type FoldScore, type LevelScores, overFolds } from "./ensembles/level_scores.ts";
export { type ModelSettings, type Role, type View, VIEW_NAMES } from "./entry.ts";
export { causesOf, type Fit, fitLearner, levelScores, predict } from "./fit_learner.ts";
export type { BinaryState } from "./heads/binary.ts";
export type { OwnHead } from "./heads/custom_checks.ts";
export type { DurationState } from "./heads/duration.ts";
export type { Calibration, Metric } from "./heads/head.ts";
export type { Scaling as LabelScaling } from "./heads/labels.ts";
export { headOf, printedColumns } from "./heads/mod.ts";
export type { OrdinalState } from "./heads/ordinal.ts";
export { classColumns, responsesOf } from "./heads/responses.ts";
export { type SumState, WINDOW_WEIGHTS } from "./heads/sum.ts";
export { fitMembers, inTurn } from "./kinds.ts";
export {
  childrenOf,
  isEnsemble,
  type Learner,
  type Member,
  type Nesting,
  partsOf,
  shortened,
  type SingleLearner,
} from "./learner.ts";
export type { MemberJob, Query, Runner } from "./learner_kind.ts";
export type { RidgeState } from "./linear/ridge.ts";
export type { Term } from "./linear/terms.ts";
export type { TunedState } from "./linear/tuned.ts";
export type { Batch, SparseBatch } from "./networks/batch.ts";
export type { SeriesCnn, SeriesMlp, SeriesResCnn } from "./networks/encoders/architectures.ts";
export type { Encoder } from "./networks/encoders/encoder.ts";
export { addNorm } from "./networks/layers/add_norm.ts";
export { attention, type AttentionOptions } from "./networks/layers/attention.ts";
export { batchNorm, type BatchNormOptions } from "./networks/layers/batch_norm.ts";
export { convolution, type ConvolutionOptions } from "./networks/layers/convolution.ts";
export { dense, type DenseOptions } from "./networks/layers/dense.ts";
export { dropout, type DropoutOptions } from "./networks/layers/dropout.ts";
export { LOG_LN2 } from "./heads/duration.ts";
export { MAX_BETA, SCALE_LIMIT, SHAPE_LIMIT } from "./networks/layers/duration_loss.ts";
export { addGelu, gelu } from "./networks/layers/gelu.ts";
export { gru, type GruOptions } from "./networks/layers/gru.ts";
export { labelsLoss, LOG_RATE_LIMIT } from "./networks/layers/labels_loss.ts";
export {
  localMaxPool,
  type LocalPoolOptions,
  type MaskedSteps,
} from "./networks/layers/local_pool.ts";
export type { Masked } from "./networks/layers/mask.ts";
export { lastStep, maxPool, meanPool, type PoolOptions } from "./networks/layers/pool.ts";
export { addPositions, type PositionOptions } from "./networks/layers/positions.ts";
export { readout } from "./networks/layers/readout.ts";
export { squeezeExcite, type SqueezeExciteOptions } from "./networks/layers/squeeze_excite.ts";
export { steps } from "./networks/layers/steps.ts";
export { seriesStateOf } from "./networks/network_inputs.ts";
export { BATCH_STEPS } from "./networks/rounds.ts";
export {
  fanIn,
  type Initialiser,
  networkScope,
  normal,
  type Scope,
  type ScopeOptions,
  uniform,
  type Weights,
} from "./networks/scope.ts";
export {
  type Network,
  type TrainedNetwork,
  trainNetwork,
  type TrainNetworkOptions,
} from "./networks/train_network.ts";
export { MODELS } from "./registry.ts";
export {
  inputsRead,
  isMatch,
  matchName,
  type Model,
  modelOf,
  modelsOf,
  readsSeries,
  twinName,
  twinsOf,
} from "./resolve.ts";
export { type EffortName, EFFORTS } from "./search/efforts.ts";
export { type Carried, refit } from "./search/refit.ts";
export { sizesOf } from "./search/sizes.ts";
export type { Choice, Tuned } from "./search/tune.ts";
export { needsTuning, tuneModels } from "./search/tuner.ts";
export type { TreesState } from "./trees/boosted_trees.ts";
export { type Forest, sendsLeft } from "./trees/forest.ts";
export type { TreeOptions } from "./trees/options.ts";
export { splitsAreSound } from "./trees/predict.ts";
export { type TrainedTrees, trainTrees, type TrainTreesOptions } from "./trees/train_trees.ts";
