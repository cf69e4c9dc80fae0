// What each network reads, and how it is trained.
import type { CodeReference, Control, NetworkLearner } from "../models/mod.ts";
import type { ModelSettings } from "./catalogue.ts";

type Recipe = Partial<Control>;

const PLAIN = { batchSize: 512, rate: 0.003, weightDecay: 0 };
/** A censored loss has rare, very steep batches, and its last steps must be small to settle. */
const WAITS: Recipe = {
  batchSize: 256,
  rate: 0.005,
  weightDecay: 0.3,
  schedule: "cosine",
  clip: 1,
};
/** A wait has an example at every step, which is too many for an encoder that cannot share passes. */
const WINDOWS: Recipe = { batchSize: 64, epochRows: 1000 };
/** An entity's rows are much alike from step to step, so a network could learn them by heart. */
const ROWS: Recipe = { weightDecay: 3 };
/** A lone layer's weights have far to go, and no poor minimum to fall into. */
const LONE_LAYER: Recipe = { rate: 0.03, weightDecay: 0.1, schedule: "cosine" };

/** The learner of an encoder under a run's settings. */
export function networkOf(
  encoder: string | CodeReference,
  { task, epochs, length, width, readsEvents }: ModelSettings & { readsEvents: boolean },
): NetworkLearner {
  const shares = task.wait !== undefined && encoder === "gru";
  const control = {
    epochs,
    ...PLAIN,
    ...task.wait && WAITS,
    ...task.wait && !shares && (readsEvents ? WINDOWS : ROWS),
    ...(encoder === "constant" || encoder === "linear") && LONE_LAYER,
  };
  return {
    kind: "network",
    encoder,
    width,
    row: { kind: "row" },
    sequence: readsEvents ? { kind: shares ? "history" : "events", length } : undefined,
    control,
  };
}
