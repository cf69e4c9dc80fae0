// Models made of models. Each goes wherever a model's name goes, another's list of members included.
import type { Nesting } from "../../models/mod.ts";
import type { ModelChoice } from "./model_choice.ts";

/** The settings of {@linkcode blend}. */
export interface BlendOptions {
  /** Whether logits are averaged, or their ranks among the training examples. Default `mean`. */
  by?: "mean" | "rank";
  /** Its name in tables. Default `blend`. */
  name?: string;
}

/** What {@linkcode blend} gives. */
export interface BlendModel extends BlendOptions {
  /** What is averaged. */
  members: ModelChoice[];
}

/** The settings of {@linkcode stack} and {@linkcode nested}. Small data gets fewer folds. */
export interface StackOptions extends Partial<Nesting> {
  /** Its name in tables. */
  name?: string;
}

/** What {@linkcode stack} and {@linkcode nested} give. */
export interface StackModel extends StackOptions {
  /** The members of each level, from level 0 up. */
  levels: ModelChoice[][];
}

/**
 * The average of some models, each trained on all the training examples.
 *
 * @example
 * ```ts
 * import { blend } from "rowbeat";
 *
 * const models = ["gbt", "gru", blend(["gbt", "gru"], { by: "rank" })];
 * ```
 */
export function blend(members: ModelChoice[], options: BlendOptions = {}): BlendModel {
  return { members, ...options };
}

/**
 * Levels of models on folds in folds. The row of a later level is the out-of-fold logits of the
 * level before, and the stack predicts the mean of its last level.
 *
 * @example
 * ```ts
 * import { stack } from "rowbeat";
 *
 * const model = stack([["gru", "gbt-wide"], ["ridge"]], { outer: 4, inner: 3 });
 * ```
 */
export function stack(levels: ModelChoice[][], options: StackOptions = {}): StackModel {
  return { levels, ...options };
}

/**
 * One model on folds in folds: the mean of `outer` times `inner` fits, each stopped early.
 *
 * @example
 * ```ts
 * import { nested } from "rowbeat";
 *
 * const models = ["gru", nested("gru", { outer: 5, inner: 5 })];
 * ```
 */
export function nested(model: ModelChoice, options: StackOptions = {}): StackModel {
  return { levels: [[model]], name: `nested ${nameOf(model)}`, ...options };
}

/** What a choice is called in tables. */
export function nameOf(choice: ModelChoice): string {
  if (typeof choice === "string") return choice;
  return choice.name ??
    ("model" in choice ? choice.model : "members" in choice ? "blend" : "stack");
}
