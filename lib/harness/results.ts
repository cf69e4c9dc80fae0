// What a run leaves behind: results.json. It holds no clock time, duration or path, so that equal
// runs give equal bytes.
import type { Role } from "./catalogue.ts";

/** The version of results.json that this release writes. */
export const RESULTS_VERSION = 1;

/** One backtest date. */
export interface SplitSummary {
  /** The cut-off. */
  date: string;
  /** Training examples after sampling. */
  trainRows: number;
  /** Test examples. */
  testRows: number;
  /** Test examples whose label is 1. */
  testPositives: number;
}

/** One model on one date: under each metric's key its mean over seeds, and under `keySd` its spread. */
export type Row = { date: string; model: string } & Record<string, number | string>;

/** The main metric of one trained model, on test sequences as they are and shuffled. */
export interface ShuffleRow {
  /** The cut-off. */
  date: string;
  /** The model's name. */
  model: string;
  /** Mean over seeds on the sequences as they are. */
  asIs: number;
  /** Mean over seeds with each entity's events shuffled. */
  shuffled: number;
  /** The spread over seeds of the first minus the second. */
  dropSd: number;
}

/** All that a run found. */
export interface Results {
  /** See docs/formats.md. */
  formatVersion: 1;
  /** What the run was on. */
  data: { name: string; simulated: boolean; outcome: string };
  /** The metrics of the table; the first is the main one. */
  metrics: { key: string; label: string; digits: number }[];
  /** The models that took part. */
  models: { name: string; role: Role }[];
  /** The backtest dates. */
  splits: SplitSummary[];
  /** The table. */
  rows: Row[];
  /** The shuffle experiment; a bare bake-off has none. */
  shuffle?: ShuffleRow[];
}
