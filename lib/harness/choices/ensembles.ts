// From the choice of a blend or a stack to its learner, and the recipe that `stack` names.
import * as v from "valibot";
import { checkSettings } from "../../base/mod.ts";
import type { Learner, Member } from "../../models/mod.ts";
import type { Model, ModelSettings } from "./catalogue.ts";
import { type BlendModel, nameOf, type StackModel } from "./ensemble_choice.ts";
import { type ChosenModel, type ModelChoice, NESTING } from "./model_choice.ts";

/**
 * The three levels of the fourth-placed entry in the 2019 Data Science Bowl. Its `architecture` is
 * the folds, and its `control` and `grain` go to the network of level 0.
 */
export function stackRecipe(
  { name, architecture = {}, control, grain }: ChosenModel,
  { readings, rate = 0.01 }: ModelSettings,
): StackModel {
  const network = readings || grain !== undefined ? "series-cnn" : "tfidf-gru";
  const shallow = { trees: 300, depth: 2, rate: 0.05, minLeafRows: 40, rowShare: 0.8 };
  // Series come by the dozen: too few to fill the usual leaves, or to move an MLP at their low rate.
  const [leaves, pace] = readings ? [{ minLeafRows: 5 }, { rate }] : [];
  return {
    name,
    ...checkSettings(v.strictObject(NESTING), architecture),
    levels: [
      [
        { model: network, grain, control: { patience: 3, ...control } },
        { model: "gbt-leafwise", architecture: leaves },
        { model: "gbt-symmetric", architecture: leaves },
      ],
      [
        { model: "static", name: "mlp", control: { patience: 3, ...pace } },
        { model: "gbt", architecture: { ...shallow, ...leaves } },
      ],
      ["ridge"],
    ],
  };
}

/** The model of a blend or a stack, given the way to resolve its members. */
export function ensembleOf(
  choice: BlendModel | StackModel,
  modelOf: (member: ModelChoice) => Model,
): Model {
  const lists = ("members" in choice ? [choice.members] : choice.levels)
    .map((list) => list.map(modelOf));
  const levels = lists.map(membersOf);
  const cost = lists[0].reduce((sum, model) => sum + model.cost, 0);
  const model = (learner: Learner, fits: number): Model => ({
    name: nameOf(choice),
    role: "ensemble",
    learner,
    cost: cost * fits,
  });
  if ("members" in choice) {
    return model({ kind: "blend", members: levels[0], by: choice.by ?? "mean" }, 1);
  }
  const { outer = 5, inner = 5, grouped = true } = choice;
  return model({ kind: "stack", levels, outer, inner, grouped }, outer * inner);
}

/** A model that is listed again gets a number, and with it a seed of its own. */
function membersOf(models: Model[]): Member[] {
  return models.map(({ name, learner }, place) => {
    const earlier = models.slice(0, place).filter((model) => model.name === name).length;
    return { name: earlier ? `${name} ${earlier + 1}` : name, learner };
  });
}
