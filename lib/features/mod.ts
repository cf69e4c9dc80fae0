/** Model input, from the past of each example alone: rows, sequences and series. @module */
export { type Inputs, noSequences, type Sequences, type SparseRows } from "./inputs.ts";
export { type Permutation, permute } from "./permute.ts";
export { type Cause, columnCauses, keyOf, topicOfColumn, type Usual } from "./reasons/causes.ts";
export { removalsOf } from "./reasons/removals.ts";
export { type Speech, speechOf } from "./reasons/speech.ts";
export {
  addendsOf,
  type Learned,
  learnRepresentation,
  represent,
  type RowSettings,
  type SequenceSettings,
} from "./represent.ts";
export {
  cached,
  type Feature,
  once,
  type Patch,
  rememberedFor,
  type Rows,
} from "./representation.ts";
export { attributeReader, type AttributeState } from "./rows/attributes.ts";
export { descriptionsOf } from "./rows/descriptions.ts";
export { columnsEstimate, mostColumns, permutingWork } from "./rows/estimate.ts";
export { columnsOf, featureOf } from "./rows/evaluate.ts";
export { rankIn } from "./rows/rules.ts";
export { extend, screenOf } from "./rows/views/screen.ts";
export { among, pairsOf, type Survey, surveyOf } from "./rows/views/survey.ts";
export { findTransitions } from "./rows/views/transitions.ts";
export { crossed } from "./rows/views/what.ts";
export { windowsOf } from "./rows/views/when.ts";
export { NAMED_LENGTHS } from "./rows/words.ts";
export { learnRowScaling, scaled, scaleRows, type Scaling } from "./scaling.ts";
export { scramblesOf } from "./scramble.ts";
export { recencyOf } from "./sequences/events.ts";
export { type HistoryState, stepTableOf } from "./sequences/history.ts";
export { spreadOver } from "./sequences/moment_walk.ts";
export {
  cheapestWalk,
  type MomentsState,
  type MomentTable,
  momentTableOf,
  rareShares,
} from "./sequences/moments.ts";
export { TOKENS } from "./sequences/tokens.ts";
export type { VisitSettings } from "./sequences/visits.ts";
export { type SeriesSettings, type Steps, stepsOf } from "./series/binning.ts";
export { channelsOf } from "./series/channels.ts";
export { parseGrains } from "./series/grains.ts";
export { type SeriesState, sourcesOf } from "./series/series.ts";
export {
  passesOf,
  type Sharing,
  type Spans,
  stepsIn,
  type StepTable,
  type Stretches,
  stretchesOf,
  takeSpans,
} from "./step_table.ts";
export { independentExamples, lastEvents, latestOfEach } from "./vocabulary.ts";
