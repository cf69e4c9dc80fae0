/**
 * Rowbeat: does the order of events beat the row?
 *
 * @module
 */
export {
  expectWritable,
  InputError,
  type Random,
  seededRandom,
  splitSeed,
  writeFiles,
} from "./base/mod.ts";
export type {
  Clock,
  Dataset,
  EventLog,
  NumberColumn,
  Subscriptions,
  TextColumn,
} from "./events/mod.ts";
export { type FormatOptions, readDataset, type ReadOptions } from "./read/mod.ts";
export { companyFiles, type CompanyOptions, simulateCompany } from "./simulate/mod.ts";
export {
  averagePrecision,
  hitsAtK,
  mean,
  quantile,
  type Ranking,
  rankScores,
  rocAuc,
  standardDeviation,
} from "./stats/mod.ts";
export { tf } from "./tensorflow.ts";
export {
  addNorm,
  addPositions,
  attention,
  type AttentionOptions,
  type Batch,
  type CodeReference,
  convolution,
  type ConvolutionOptions,
  dense,
  type DenseOptions,
  dropout,
  type DropoutOptions,
  type Encoder,
  fanIn,
  gru,
  type GruOptions,
  type Initialiser,
  lastStep,
  type Masked,
  maxPool,
  meanPool,
  networkScope,
  normal,
  type PositionOptions,
  readout,
  type Scope,
  type ScopeOptions,
  steps,
  uniform,
  type Weights,
} from "./models/mod.ts";
export {
  bakeoff,
  capstone,
  type Data,
  type OwnModel,
  parseResults,
  type Progress,
  type Results,
  resultsText,
  type Role,
  type Row,
  type RunOptions,
  shuffle,
  type ShuffleRow,
  type SplitSummary,
} from "./harness/mod.ts";
export { orderMarkdown, reportMarkdown, tableMarkdown, verdictMarkdown } from "./report/mod.ts";
