import type { Dataset } from "../events/mod.ts";
import { type RunOptions, settingsOf } from "./options.ts";
import { planRun } from "./plan.ts";
import type { Results } from "./results.ts";
import { shuffleRows, summarise } from "./summary.ts";
import { runTrials, startWorkers } from "./trials.ts";

/** A dataset, or the promise of one, which lets the workers start while it is being read. */
export type Data = Dataset | Promise<Dataset>;

/**
 * Backtests every model on every date with every seed, and returns the table.
 *
 * @example
 * ```ts
 * import { bakeoff, simulateCompany } from "rowbeat";
 *
 * const company = simulateCompany({ customers: 3000 });
 * const { rows } = await bakeoff(company, { models: ["gbt", "bag"], seeds: 1 });
 * ```
 */
export async function bakeoff(data: Data, options: RunOptions = {}): Promise<Results> {
  const settings = settingsOf(options);
  await using workers = startWorkers(settings.jobs);
  const plan = planRun(await data, settings);
  return summarise(plan, await runTrials(plan, { workers, shuffle: false }));
}

/** The bake-off and the order experiments. */
export async function capstone(data: Data, options: RunOptions = {}): Promise<Results> {
  const settings = settingsOf(options);
  await using workers = startWorkers(settings.jobs);
  const plan = planRun(await data, settings);
  const trials = await runTrials(plan, { workers, shuffle: true });
  const results = summarise(plan, trials);
  return { ...results, shuffle: shuffleRows(trials, results.metrics[0].key) };
}

/** The order experiments alone. */
export function shuffle(data: Data, options: RunOptions = {}): Promise<Results> {
  return capstone(data, { models: ["bag", "cnn", "gru", "transformer"], ...options });
}
