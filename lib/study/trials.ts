import { indices } from "../base/mod.ts";
import { choiceNotes, effortNote } from "../fits/mod.ts";
import { type Executor, LARGE_TEST, type Outcome, runnerOn, submitter } from "../jobs/mod.ts";
import {
  type Carried,
  type Choice,
  EFFORTS,
  isMatch,
  type Learner,
  matchName,
  type Model,
  needsTuning,
  tuneModels,
} from "../models/mod.ts";
import { shareOf, type Split } from "../splits/mod.ts";
import type { Plan } from "./plan.ts";

/** One model on one split, with an outcome for each seed. */
export interface Trial {
  /** Its learner is the one that was chosen on this split. */
  model: Model;
  split: Split;
  /** The share of the training examples that it gets. */
  share: number;
  /** What was chosen for it, if anything was left to choose. */
  choice?: Choice;
  carried?: Carried;
  /** Its chosen settings with the rounds left open, for training on other examples. */
  stopping?: Learner;
  /** For the user's own scores: as they were given, with NaN for a missing one. */
  given?: Float64Array;
  outcomes: Outcome[];
}

/** The part of a run's progress that tuning stands for. */
const TUNING = 0.5;
/** The progress of a capstone when only its curves are left. */
export const BEFORE_CURVES = 0.9;

/** Tunes every model on every split, and trains it with every seed. */
export async function runTrials(
  plan: Plan,
  { workers, shuffle }: { workers: Executor; shuffle: boolean },
): Promise<Trial[]> {
  const { splits, settings } = plan;
  const trials: Trial[] = [];
  for (const split of splits) trials.push(...await trialsOn(split, { plan, workers }));
  const latest = trials.filter(({ split, model }) => split === splits.at(-1) && !model.twinOf);
  for (const note of choiceNotes(latest.flatMap(({ choice }) => choice ?? []))) {
    settings.onNote(note);
  }

  const from = trials.some(({ choice }) => choice) ? TUNING : 0;
  const span: [number, number] = [from, shuffle ? BEFORE_CURVES : 1];
  await train(trials, { plan, workers, shuffle, span, seeds: settings.seeds });
  return trials;
}

/** Fills in the outcomes of trials, the longest jobs first. `span` is their part of the progress. */
export async function train(
  trials: Trial[],
  options: {
    plan: Plan;
    workers: Executor;
    seeds: number;
    shuffle?: boolean;
    span: [number, number];
  },
): Promise<void> {
  const { plan, workers, seeds: count, shuffle = false, span: [from, to] } = options;
  const { data, settings, splits, metrics } = plan;
  const jobs = trials.toSorted((a, b) => b.model.cost - a.model.cost)
    .flatMap((trial) => {
      const all = Array.from(indices(count));
      const groups = trial.split.test.labels.rows > LARGE_TEST ? [all] : all.map((seed) => [seed]);
      return groups.map((seeds) => ({ ...trial, seeds }));
    });
  const total = count * trials.reduce((sum, { model }) => sum + model.cost, 0);
  const submit = submitter(workers);
  let done = 0;
  settings.onProgress({ share: jobs.length > 0 ? from : to, step: "training" });
  await Promise.all(jobs.map(async ({ model, split, share, carried, seeds, outcomes }) => {
    const { data: _data, examples, ...training } = split.train;
    const found = await submit("trial", {
      ...{ data, training, carried, seeds },
      split: { train: shareOf(examples, { log: data.log, share }), test: split.test },
      learner: model.learner,
      sized: settings.effort !== "course",
      shuffle: shuffle && (model.role === "bag" || model.role === "encoder"),
      importance: shuffle && split === splits.at(-1) && !model.twinOf &&
          model.role !== "rule" && model.role !== "baseline"
        ? metrics[0].key
        : undefined,
    });
    seeds.forEach((seed, i) => outcomes[seed] = found[i]);
    done += seeds.length * model.cost;
    settings.onProgress({
      share: to - (to - from) * (1 - done / total),
      step: `${model.name}, ${split.date}, seed ${seeds.at(-1)}`,
    });
  }));
}

/** A split's trials, ready to run. One split is tuned at a time, so that workers reuse its inputs. */
async function trialsOn(
  split: Split,
  { plan: { models, splits, target, settings }, workers }: { plan: Plan; workers: Executor },
): Promise<Trial[]> {
  const open = models.filter((model) => needsTuning(model, settings));
  const { work, spare, candidates, copies } = EFFORTS[settings.effort];
  const training = split.train;
  let done = splits.indexOf(split) * open.length;
  const tuned = open.length === 0 ? [] : await tuneModels(open, {
    ...{ training, target, settings, seed: 0 },
    run: runnerOn(workers),
    budget: {
      work: work / splits.length,
      spare: spare / splits.length,
      candidates,
      copies,
      refits: settings.seeds,
    },
    onStart(on) {
      const count = open.filter(({ twinOf }) => !twinOf).length;
      const who = count > 1 ? `each of ${count} models` : open[0].name;
      if (split === splits[0]) settings.onNote(effortNote(settings, { who, on, training }));
    },
    onTuned: ({ name }) =>
      settings.onProgress({
        share: TUNING * ++done / (splits.length * open.length),
        step: `tuning ${name}, ${split.date}`,
      }),
  });
  const trials = models.map((model): Trial => {
    if (!open.includes(model)) return { model, split, share: 1, outcomes: [] };
    const { learner, share, choice, candidate, heldOut, blend } = tuned[open.indexOf(model)];
    const carried = { heldOut, blend };
    return {
      model: { ...model, learner },
      split,
      share,
      choice,
      carried,
      stopping: candidate?.learner,
      outcomes: [],
    };
  });
  // A match that has all of its model's examples is that model.
  const shares = new Map(trials.map(({ model, share }) => [model.name, share]));
  return trials.filter(({ model, share }) => !isMatch(model) || share < shares.get(model.twinOf!)!);
}

/** The trial that is on equal terms with a trial's twin: its match, or else itself. */
export function matchOf(trial: Trial, trials: Trial[]): Trial {
  const name = matchName(trial.model.name);
  return trials.find(({ split, model }) => split === trial.split && model.name === name) ?? trial;
}
