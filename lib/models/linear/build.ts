import * as v from "valibot";
import { defined, numberBetween } from "../../base/mod.ts";
import { expectNoControl } from "../choice.ts";
import type { Building, ModelEntry } from "../entry.ts";
import { sharesBeta } from "../few_durations.ts";
import type { NetworkLearner, RidgeLearner } from "../learner.ts";
import { buildNetwork } from "../networks/build.ts";

/** The parameters of `ridge`. */
export const RIDGE = v.strictObject({ l2: v.optional(numberBetween(1e-6, 1e12), 10) });

function betaFor({ settings }: Building): { sharedBeta?: boolean } {
  return sharesBeta(settings.sizes) ? { sharedBeta: true } : {};
}

/** The learner of `linear`. */
export function buildLinear(building: Building): NetworkLearner {
  return { ...buildNetwork(building), ...betaFor(building) };
}

/** The learner of `ridge`. */
export function buildRidge(building: Building): RidgeLearner {
  const { given, parameters, row } = building;
  expectNoControl(given, "solved exactly");
  return { kind: "ridge", row, l2: parameters!.l2 as number, ...betaFor(building) };
}

/** Enough for a penalty of next to nothing on a million examples. */
const MOST_ROUNDS = 28;

/** A linear model whose penalty is chosen on held-out examples, on any row. */
export const TUNED_LINEAR: Omit<ModelEntry, "about" | "view" | "input"> = {
  role: "linear",
  cost: 2,
  parameters: v.strictObject({
    l2: v.optional(numberBetween(1e-6, 1e12)),
    l1: v.optional(numberBetween(0, 10)),
  }),
  search: () => ({ architecture: { l1: [0, 0.03, 0.2, 1] } }),
  build({ given, parameters, row }): RidgeLearner {
    expectNoControl(given, "solved without epochs");
    // A user who gives only l2 asks for ridge regression.
    const { l2, l1 = l2 ? 0 : 0.2 } = parameters as { l2?: number; l1?: number };
    return { kind: "ridge", row, ...defined({ l2 }), path: { l1, rounds: MOST_ROUNDS } };
  },
};
