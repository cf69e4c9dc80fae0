import { headOf } from "../models/mod.ts";
import { mean, standardDeviation } from "../stats/mod.ts";
import type { Plan } from "./plan.ts";
import { type Results, RESULTS_VERSION, type Row, type ShuffleRow } from "./results.ts";
import type { Trial } from "./trials.ts";

/** The part of the results that every run has: what was compared, and the table. */
export function summarise({ data, target, models, splits }: Plan, trials: Trial[]): Results {
  const { metrics } = headOf(target.task);
  return {
    formatVersion: RESULTS_VERSION,
    data: { name: data.name, simulated: data.simulated, outcome: target.outcome },
    metrics: metrics.map(({ key, label, digits }) => ({ key, label, digits })),
    models: models.map(({ name, role }) => ({ name, role })),
    splits: splits.map(({ date, train, test }) => ({
      date,
      trainRows: train.examples.labels.rows,
      testRows: test.labels.rows,
      testPositives: test.labels.data.reduce((sum, label) => sum + label, 0),
    })),
    rows: trials.map(({ split, model, outcomes }) => {
      const row: Row = { date: split.date, model: model.name };
      for (const { key } of metrics) {
        const seeds = outcomes.map(({ metrics }) => metrics[key]);
        row[key] = mean(seeds);
        row[`${key}Sd`] = standardDeviation(seeds);
      }
      return row;
    }),
  };
}

/** What each trained model lost, in the metric under `key`, when its test events were shuffled. */
export function shuffleRows(trials: Trial[], key: string): ShuffleRow[] {
  return trials.filter(({ outcomes }) => outcomes[0].shuffled).map(({ split, model, outcomes }) => {
    const asIs = outcomes.map(({ metrics }) => metrics[key]);
    const shuffled = outcomes.map(({ shuffled }) => shuffled!.metrics[key]);
    return {
      date: split.date,
      model: model.name,
      asIs: mean(asIs),
      shuffled: mean(shuffled),
      dropSd: standardDeviation(asIs.map((value, seed) => value - shuffled[seed])),
    };
  });
}
