/** Jobs, the bake-off, the order experiments and the findings. @module */
export type { Role } from "./catalogue.ts";
export {
  type ChosenModel,
  type ControlOptions,
  type ModelChoice,
  type OwnModel,
  type OwnSettings,
  seriesCnn,
  seriesMlp,
  seriesResCnn,
} from "./model_choice.ts";
export type { Progress, RunOptions } from "./options.ts";
export * from "./results.ts";
export * from "./results_file.ts";
export * from "./runs.ts";
export type { Answer, Finding, Findings, Measured, Unmeasured } from "./findings.ts";
export type { Climb, Rung } from "./ladder.ts";
export { startWorkers, type Workers } from "./trials.ts";
export * from "./briefs/mod.ts";
export * from "./fit.ts";
export { loadFit, saveFit } from "./fit_file.ts";
export { score, type ScoreOptions, type Table } from "./score.ts";
export * from "./rows_at.ts";
export { type PaddedPanel, padPanel, panelTable } from "./panel_forms.ts";
export * from "./score_path.ts";
export { type PanelOptions, type PanelSteps, type WaitPanel, waitPanel } from "./wait_panel.ts";
export * from "./series_bins.ts";
export * from "./occlusion.ts";
export {
  blend,
  type BlendModel,
  type BlendOptions,
  nested,
  stack,
  type StackModel,
  type StackOptions,
} from "./ensemble_choice.ts";
