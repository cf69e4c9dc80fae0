/**
 * Rowbeat: does the order of events beat the row?
 *
 * @module
 */
export { InputError, type Random, seededRandom, splitSeed, writeFiles } from "./base/mod.ts";
export type { Dataset, EventLog } from "./events/mod.ts";
export { readDataset, type ReadOptions } from "./read/mod.ts";
export { companyFiles, type CompanyOptions, simulateCompany } from "./simulate/mod.ts";
export { tf } from "./engine/mod.ts";
export {
  addNorm,
  addPositions,
  attention,
  type Batch,
  convolution,
  dense,
  dropout,
  type Encoder,
  fanIn,
  gru,
  lastStep,
  maxPool,
  meanPool,
  networkScope,
  normal,
  readout,
  type Scope,
  steps,
  uniform,
} from "./models/mod.ts";
export {
  bakeoff,
  capstone,
  parseResults,
  type Progress,
  type Results,
  resultsText,
  type RunOptions,
  shuffle,
} from "./harness/mod.ts";
export { orderMarkdown, reportMarkdown, tableMarkdown, verdictMarkdown } from "./report/mod.ts";
