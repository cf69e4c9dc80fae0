import { batchesOf, indices, type Matrix, stacked } from "../base/mod.ts";
import type { Dataset } from "../events/mod.ts";
import {
  type Calibration,
  type Carried,
  type Fit,
  headOf,
  type Learner,
  type LevelScores,
  levelScores,
  predict,
  refit,
} from "../models/mod.ts";
import { type Labelled, takeExamples, type Training } from "../targets/mod.ts";
import { importanceOf } from "./importance.ts";

/** One model, trained with some seeds. Its outcomes follow from these alone, so any worker can run it. */
export interface TrialInput {
  data: Dataset;
  split: { train: Labelled; test: Labelled };
  training: Omit<Training, "data" | "examples">;
  learner: Learner;
  /** What its validation left for it. */
  carried?: Carried;
  /** Whether its head may allow for how little data there is. */
  sized?: boolean;
  seeds: number[];
  /** Whether to score the test sequences a second time, with their events shuffled. */
  shuffle: boolean;
  /** Given to measure what the fit leans on: the key of the metric to do it in. */
  importance?: string;
}

/** Predictions for a split's test examples, and each of the head's metrics on them. */
export interface Scores {
  predictions: Matrix;
  metrics: Record<string, number>;
}

/** What a trial returns. */
export interface Outcome extends Scores {
  precision?: number[];
  calibration?: Calibration[];
  levels?: LevelScores;
  shuffled?: Scores;
  importance?: { group: string; loss: number }[];
}

/** The inputs of a larger test are not kept: it is scored a block at a time, by all seeds at once. */
export const LARGE_TEST = 100_000;
const BLOCK = 16_384;

/** For each seed, trains on the split's training examples and scores its test examples. */
export async function runTrial(input: TrialInput): Promise<Outcome[]> {
  const { data, split: { train, test }, learner, carried, sized, seeds, shuffle, importance } =
    input;
  const training = { ...input.training, data, examples: train };
  const fits: Fit[] = [];
  for (const seed of seeds) fits.push(await refit(learner, { training, carried, sized, seed }));

  const [asIs, shuffled] = [0, 1].map(() => seeds.map((): Matrix[] => []));
  const { rows } = test.labels;
  for (const block of batchesOf(indices(rows), rows > LARGE_TEST ? BLOCK : rows)) {
    // Features are remembered for the object, so a whole test is passed as it is.
    const examples = block.length < rows ? takeExamples(test, block) : test;
    for (const [i, seed] of seeds.entries()) {
      asIs[i].push(await predict(fits[i], { data, examples }));
      if (!shuffle) continue;
      const permutation = { moves: "events", seed } as const;
      shuffled[i].push(await predict(fits[i], { data, examples, permutation }));
    }
  }

  const head = headOf(fits[0].task);
  function judge(blocks: Matrix[]): Scores {
    const predictions = stacked(blocks.splice(0));
    const metrics = head.metrics.map((
      { key, prepare },
    ) => [key, prepare(test.labels, predictions)()]);
    return { predictions, metrics: Object.fromEntries(metrics) };
  }
  return Array.fromAsync(seeds, async (seed, i): Promise<Outcome> => {
    const scores = judge(asIs[i]);
    return {
      ...scores,
      precision: head.precision?.(test.labels, scores.predictions),
      levels: levelScores(fits[i]),
      // These two are reported for the first seed alone.
      ...seed === 0 && { calibration: head.calibration?.(test.labels, scores.predictions) },
      ...seed === 0 && importance !== undefined &&
        { importance: await importanceOf(fits[i], { data, test, key: importance }) },
      ...shuffle && { shuffled: judge(shuffled[i]) },
    };
  });
}
