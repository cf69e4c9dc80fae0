// Chooses a model's settings and rounds on held-out training examples, ready to be trained again.
import type { Matrix } from "../../base/mod.ts";
import type { Validation } from "../../splits/mod.ts";
import { mean } from "../../stats/mod.ts";
import type { Training } from "../../targets/mod.ts";
import type { ModelSettings } from "../entry.ts";
import { KINDS } from "../kinds.ts";
import type { BlendLearner, Learner, Member } from "../learner.ts";
import type { Model } from "../resolve.ts";
import { type Allowance, allowanceOf, type Budget } from "./budget.ts";
import type { Candidate } from "./candidates.ts";
import { bestOf } from "./halving.ts";
import type { Validated, Validator } from "./validator.ts";

/** What a search chose for one model. */
export interface Choice {
  /** The model's name. */
  model: string;
  /** How many settings were tried. */
  tried: number;
  /** The settings that beat the defaults. Empty if none did. */
  settings: Record<string, unknown>;
  /** How many training examples it gets. */
  examples: number;
  /** The epochs, trees or penalties at which it stopped. */
  rounds?: number;
  /** Its loss on the held-out examples. */
  loss?: number;
  /** For `auto` and its members: the main metric on those examples, such as the AUC. */
  metric?: number;
  /** What the budget cut short. */
  bound: ("examples" | "rounds")[];
  /** For `auto`: each member that was tried, with its weight. */
  members?: (Choice & { weight: number })[];
}

/** A model with everything chosen. */
export interface Tuned {
  /** What to train on the `share` of all training examples. */
  learner: Learner;
  share: number;
  choice: Choice;
  /** The winning settings, for a twin to start from. */
  candidate?: Candidate;
  /** Logits from fits that never saw their examples. */
  heldOut?: { logits: Matrix; labels: Matrix };
  /** For `auto`: its final form, in which fits from validation take some of the learner's weight. */
  blend?: {
    toTrain: BlendLearner;
    fits: (Member & { state: unknown })[];
    /** What its calibration adds to each logit. */
    shift?: number[];
  };
  /** For `auto`: the members that were left out, or not trained again, to save time. */
  skipped?: Record<"untried" | "notRefitted", string[]>;
}

/** What tuning works with, on one split. */
export interface Tuning {
  training: Training;
  validation: Validation;
  validator: Validator;
  /** The run's, with the sizes of this training set. */
  settings: ModelSettings;
  budget: Budget;
}

/** The best of a model's candidates. `allowance` overrides what its budget would buy. */
export async function tuneAmong(
  candidates: Candidate[],
  { name }: Model,
  tuning: Tuning & { allowance?: Partial<Allowance> },
): Promise<Tuned & { validated?: Validated }> {
  const { training, validation: { folds }, validator, budget } = tuning;
  const [{ learner: usual }] = candidates;
  const bought = allowanceOf(usual, training, { ...budget, candidates: candidates.length });
  const { share, first, ...most } = { ...bought, ...tuning.allowance };
  const examples = Math.ceil(share * training.examples.labels.rows);
  const bound: Choice["bound"] = share < 1 ? ["examples"] : [];
  const choice = { model: name, tried: 1, settings: {}, examples, bound };
  const { rounds } = KINDS[usual.kind];
  const open = candidates.length > 1 || rounds?.most(usual) !== undefined || tuning.allowance;
  if (folds.length === 0 || !open) {
    return { learner: usual, share, choice, candidate: candidates[0] };
  }

  const learners = candidates.map(({ learner }) =>
    (rounds?.most(learner) ?? 0) > most.rounds
      ? rounds!.set(learner, { count: most.rounds, exactly: false })
      : learner
  );
  const { place, ...validated } = await bestOf(learners, {
    ...{ validator, share, first },
    folds: Math.min(folds.length, most.folds),
    held: folds[0].heldOut.labels.rows,
  });
  const [best, { architecture, control, ...sizes }] = [learners[place], candidates[place].draw];
  const limit = rounds?.most(best);
  const count = limit &&
    Math.round(mean(validated.states.map((state) => rounds!.kept(best, state))));
  if (limit === most.rounds && count! >= STILL_IMPROVING * limit) bound.push("rounds");
  return {
    learner: limit ? rounds!.set(best, { count: count!, exactly: true }) : best,
    share,
    choice: {
      ...choice,
      tried: candidates.length,
      settings: { ...sizes, ...architecture, ...control },
      rounds: count,
      loss: Number(validated.loss.toPrecision(5)),
    },
    candidate: candidates[place],
    heldOut: { logits: validated.logits, labels: validated.labels },
    validated,
  };
}

/** A fit that kept this share of the rounds that it was allowed would have gone on. */
const STILL_IMPROVING = 0.9;
