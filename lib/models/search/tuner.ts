import { type Validation, validationOf } from "../../splits/mod.ts";
import type { Target, Training } from "../../targets/mod.ts";
import type { ModelSettings } from "../entry.ts";
import { handingOut } from "../kinds.ts";
import { twinOf } from "../learner.ts";
import type { Runner } from "../learner_kind.ts";
import { isMatch, type Model, modelOf } from "../resolve.ts";
import { tuneBlend } from "./auto.ts";
import { allowanceOf, type Budget, sharedOut } from "./budget.ts";
import { candidatesOf } from "./candidates.ts";
import { sizesOf } from "./sizes.ts";
import { tuneAmong, type Tuned, type Tuning } from "./tune.ts";
import { validatorOf } from "./validator.ts";

/** How models are tuned on one training set. */
export interface TuneOptions {
  training: Training;
  target: Target;
  settings: ModelSettings;
  /** That of all the models together. */
  budget: Budget;
  run: Runner;
  seed: number;
  /** Told what the choices will be judged on, before any is made. */
  onStart?(on: Validation["on"]): void;
  /** Told of each model that is settled. */
  onTuned?(model: Model): void;
}

/** Whether anything about a model is left to choose on held-out examples. */
export function needsTuning({ learner }: Model, { sizes }: ModelSettings): boolean {
  return sizes !== undefined || (learner.kind === "blend" && learner.by === "best");
}

/** Chooses everything about each model. It is given nothing of a test. */
export async function tuneModels(models: Model[], options: TuneOptions): Promise<Tuned[]> {
  const { training, target, run, seed, onStart, onTuned } = options;
  const settings = { ...options.settings, sizes: options.settings.sizes && sizesOf(training) };
  const sized = models.map(({ choice }) => modelOf(choice, settings));
  const learners = sized.filter((_, m) => !isMatch(models[m])).map((m) => m.learner);
  const budget = sharedOut(options.budget, { learners, training });
  const validation = validationOf(training, target);
  const validator = await validatorOf(training, {
    ...validation,
    run: handingOut(run),
    seed,
    sized: settings.sizes !== undefined,
  });
  const tuning: Tuning = { training, validation, validator, settings, budget };
  onStart?.(validation.on);

  const tuned = new Map<string, Promise<Tuned>>();
  async function tune(model: Model, place: number): Promise<Tuned> {
    if (model.twinOf === undefined) {
      const { learner } = model;
      return learner.kind === "blend" && learner.by === "best"
        ? tuneBlend({ ...sized[place], extras: model.extras }, tuning)
        : tuneAmong(candidatesOf(model, { settings, count: budget.candidates }), model, tuning);
    }
    // A twin and its match take the settings of their model, and stop early for themselves.
    const own = await tuned.get(model.twinOf)!;
    const { draw, learner } = own.candidate!;
    const twin = twinOf(learner);
    const share = Math.min(
      own.share,
      allowanceOf(twin, training, { ...budget, candidates: 1 }).share,
    );
    if (isMatch(model) && share === own.share) return own;
    const candidate = { draw, learner: isMatch(model) ? learner : twin };
    const { rounds, folds } = allowanceOf(learner, training, budget);
    return tuneAmong([candidate], model, { ...tuning, allowance: { share, rounds, folds } });
  }
  for (const [place, model] of models.entries()) {
    tuned.set(model.name, tune(model, place).finally(() => onTuned?.(model)));
  }
  return Promise.all(tuned.values());
}
