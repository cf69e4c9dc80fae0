/** Jobs, the bake-off, the order experiments and the findings. @module */
export type { Role } from "./choices/catalogue.ts";
export {
  type ChosenModel,
  type ControlOptions,
  type ModelChoice,
  type OwnModel,
  type OwnSettings,
  seriesCnn,
  seriesMlp,
  seriesResCnn,
} from "./choices/model_choice.ts";
export type { Progress, RunOptions } from "./options.ts";
export * from "./results/results.ts";
export * from "./results/results_file.ts";
export * from "./runs.ts";
export type { Answer, Finding, Findings, Measured, Unmeasured } from "./findings/findings.ts";
export type { Climb, Rung } from "./findings/ladder.ts";
export { startWorkers, type Workers } from "./trials.ts";
export * from "./briefs/mod.ts";
export * from "./fits/fit.ts";
export { loadFit, saveFit } from "./fits/fit_file.ts";
export { score, type ScoreOptions, type Table } from "./fits/score.ts";
export * from "./views/rows_at.ts";
export { type PaddedPanel, padPanel, panelTable } from "./views/panel_forms.ts";
export * from "./fits/score_path.ts";
export {
  type PanelOptions,
  type PanelSteps,
  type WaitPanel,
  waitPanel,
} from "./views/wait_panel.ts";
export * from "./views/series_bins.ts";
export * from "./fits/occlusion.ts";
export {
  blend,
  type BlendModel,
  type BlendOptions,
  nested,
  stack,
  type StackModel,
  type StackOptions,
} from "./choices/ensemble_choice.ts";
