// Training a tuned model again, on the examples that were held out too.
import type { BlendState } from "../ensembles/blend.ts";
import { type Fit, fitLearner, type FitLearnerOptions } from "../fit_learner.ts";
import type { Learner } from "../learner.ts";
import type { Tuned } from "./tune.ts";

/** What a new fit takes over from validation. */
export type Carried = Pick<Tuned, "heldOut" | "blend">;

/** Trains a learner, and adds what validation left for it. */
export async function refit(
  learner: Learner,
  { carried: { heldOut, blend } = {}, ...options }: FitLearnerOptions & { carried?: Carried },
): Promise<Fit> {
  const fit = await fitLearner(blend?.toTrain ?? learner, { ...options, outOfFold: heldOut });
  if (!blend) return fit;
  const { toTrain, fits, shift } = blend;
  const members = [...toTrain.members, ...fits.map(({ state: _, ...member }) => member)];
  const states = [...(fit.state as BlendState).states, ...fits.map(({ state }) => state)];
  return { ...fit, learner: { ...toTrain, members, shift }, state: { states } };
}
