import { gru, lastStep, readout, steps } from "../layers/mod.ts";
import type { Encoder } from "./encoder.ts";

/** A state that each event updates in turn; the summary is the state after the latest. */
export const gruEncoder: Encoder = (scope, batch) => {
  const { mask } = batch;
  const x = steps(scope.at("steps"), batch); // [batch, steps, width]
  const states = gru(scope.at("gru"), x, { mask });
  return readout(scope.at("head"), lastStep(states, { mask }), batch);
};
