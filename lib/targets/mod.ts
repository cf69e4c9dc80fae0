/** Who is scored, when, and with what label: a file for each kind of target. @module */
export { logsOf } from "./activity.ts";
export { closedNotes } from "./closing_types.ts";
export { type DurationTarget, expectDuration } from "./durations.ts";
export {
  type DurationTask,
  during,
  type Examples,
  examplesWhere,
  type Labelled,
  originOf,
  type ResponseKind,
  type Sampling,
  samplingWeight,
  takeExamples,
  takeMatrixRows,
  tallyHistories,
  type Task,
  type Training,
} from "./examples.ts";
export { parseTarget, scoringOf, TARGETS, targetSettings } from "./kinds.ts";
export { momentsOf } from "./labels.ts";
export { codesOf } from "./occurrences.ts";
export { expectSharedClock } from "./own_clocks.ts";
export { strataOf } from "./strata.ts";
export { sumBetween } from "./sums.ts";
export {
  type ByDate,
  examplesAt,
  labelsOf,
  type Sample,
  type Scoring,
  type Target,
  type TargetSettings,
} from "./target.ts";
export { valueColumn } from "./value.ts";
