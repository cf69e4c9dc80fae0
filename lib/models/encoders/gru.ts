import { gru, lastStep, readout, steps } from "../layers/mod.ts";
import { stepsAt } from "../layers/steps_at.ts";
import type { Encoder } from "./encoder.ts";

/** A state that each event updates in turn; the summary is the state after the latest. */
export const gruEncoder: Encoder = (scope, batch) => {
  const { mask, reads } = batch;
  const x = steps(scope.at("steps"), batch); // [batch, steps, width]
  const states = gru(scope.at("gru"), x, { mask });
  // A state knows nothing of later steps, so one pass can serve an example at each of them.
  const summary = reads ? stepsAt(states, { mask, reads }) : lastStep(states, { mask });
  return readout(scope.at("head"), summary, batch);
};
