// The library's features, each as something that can be timed at any size.
import {
  capstone,
  type Dataset,
  fit,
  type FitOptions,
  readDataset,
  reportHtml,
  rowsAt,
  score,
  simulateCompany,
  simulateSites,
} from "rowbeat";
import { UNTUNED_SEED as seed } from "./growth.ts";

/** The cut-off of every split and fit. */
export const DATE = "2024-09-01";

/** The seconds of each part of a step. */
export type Seconds = Record<string, number>;

/** A feature to time. */
export interface Step {
  /** How many entities its small input has. */
  entities: number;
  /** `folder` holds the files of the simulated company of that size. */
  run(entities: number, folder: string): Promise<Seconds>;
}

async function timed<T>(work: () => T): Promise<[Awaited<T>, number]> {
  const started = performance.now();
  return [await work(), (performance.now() - started) / 1000];
}

const company = (customers: number): Dataset => simulateCompany({ customers, seed });

async function fitAndScore(data: Dataset, options: FitOptions): Promise<Seconds> {
  const [model, fitting] = await timed(() => fit(data, { ...options, jobs: 1 }));
  const [, scoring] = await timed(() => score(model, data, { asOf: options.asOf }));
  return { fit: fitting, score: scoring };
}

function learner(model: string, options: Partial<FitOptions> = {}): Step {
  return {
    entities: 1000,
    run: (entities) => fitAndScore(company(entities), { model, asOf: DATE, epochs: 5, ...options }),
  };
}

function seriesLearner(model: string): Step {
  const options = { model, grains: ["month"], epochs: 2 };
  return {
    entities: 60,
    run: (sites) => fitAndScore(simulateSites({ sites, perDay: 1, seed }), options),
  };
}

/** The intervals are all but a sliver of what a capstone does once its last model is trained. */
async function afterTraining(entities: number): Promise<Seconds> {
  let trained = 0;
  const results = await capstone(company(entities), {
    ...{ models: ["gbt", "bag"], dates: [DATE], seeds: 1, epochs: 1, jobs: 1 },
    onProgress: () => trained = performance.now(),
  });
  const intervals = (performance.now() - trained) / 1000;
  return { intervals, report: (await timed(() => reportHtml(results)))[1] };
}

const TREES = ["gbt", "gbt-wide", "gbt-leafwise", "gbt-symmetric"];
const NETWORKS = ["linear", "static", "bag", "cnn", "gru", "transformer", "tfidf-gru"];
const SERIES = ["series-mlp", "series-cnn", "series-rescnn"];

/** Every step, by name. */
export const STEPS: Record<string, Step> = {
  files: {
    entities: 5000,
    run: async (_, folder) => ({ read: (await timed(() => readDataset(folder)))[1] }),
  },
  backtest: {
    entities: 5000,
    async run(entities) {
      const data = company(entities);
      return { split: (await timed(() => rowsAt(data, { date: DATE, trainRows: entities })))[1] };
    },
  },
  ...Object.fromEntries([...TREES, "ridge", ...NETWORKS].map((name) => [name, learner(name)])),
  "gru, time to event": learner("gru", { target: "time-to:next", epochs: 1 }),
  stack: { ...learner("stack", { epochs: 1 }), entities: 500 },
  ...Object.fromEntries(SERIES.map((name) => [name, seriesLearner(name)])),
  capstone: { entities: 1000, run: afterTraining },
};
