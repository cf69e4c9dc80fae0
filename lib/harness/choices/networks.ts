// What each network reads, and how it is trained.
import { defined } from "../../base/mod.ts";
import type { CodeReference, Control, NetworkLearner } from "../../models/mod.ts";
import type { ModelSettings } from "./catalogue.ts";

type Recipe = Partial<Control>;

const PLAIN = { batchSize: 512, rate: 0.003, weightDecay: 0 };
const SERIES: Recipe = {
  batchSize: 64,
  leastSteps: 4,
  rate: 0.001,
  weightDecay: 1e-4,
  schedule: "cosine",
};
/** A censored loss has rare, very steep batches, and its last steps must be small to settle. */
const WAITS: Recipe = {
  batchSize: 256,
  rate: 0.005,
  weightDecay: 0.3,
  schedule: "cosine",
  clip: 1,
};
/** A long history is a fingerprint, by which the GRU could recall when that entity came back. */
const STRETCHES: Recipe = { penalty: 0.003, weightDecay: 0.1 };
/** A wait has an example at every step, which is too many for an encoder that cannot share passes. */
const WINDOWS: Recipe = { batchSize: 64, epochRows: 1000 };
/** An entity's rows are much alike from step to step, so a network could learn them by heart. */
const ROWS: Recipe = { weightDecay: 3 };
/** A lone layer's weights have far to go, and no poor minimum to fall into. */
const LONE_LAYER: Recipe = { rate: 0.03, weightDecay: 0.1, schedule: "cosine" };
/** TF-IDF has a weight for each of thousands of types, which must be kept small. */
const VISITS: Recipe = { rate: 0.005, weightDecay: 3, schedule: "cosine" };

/** The learner of an encoder under a run's settings. */
export function networkOf(
  encoder: string | CodeReference,
  settings: ModelSettings & { readsEvents: boolean; architecture?: object },
): NetworkLearner {
  const { task, epochs, length, width, readsEvents, architecture } = settings;
  const visits = encoder === "tfidf-gru" && { kind: "visits", ...settings.visits } as const;
  const series = visits ? undefined : settings.series;
  const { batchSize, rate, weightDecay, schedule, validation, patience, averaging } = settings;
  const shares = task.wait !== undefined && encoder === "gru" && !series;
  const control = {
    epochs,
    ...PLAIN,
    ...visits && VISITS,
    ...task.wait && WAITS,
    ...task.wait && (shares ? STRETCHES : readsEvents ? WINDOWS : ROWS),
    ...series && SERIES,
    ...(encoder === "constant" || encoder === "linear") && LONE_LAYER,
    ...batchSize && { leastSteps: 1 },
    ...defined({ batchSize, rate, weightDecay, schedule, validation, patience, averaging }),
  };
  const steps = series
    ? { kind: "series", ...series } as const
    : { kind: shares ? "history" : "events", length } as const;
  return {
    kind: "network",
    encoder,
    architecture: architecture as NetworkLearner["architecture"],
    width,
    row: series && encoder === "linear" ? { kind: "bins", ...series } : { kind: "row" },
    sequence: readsEvents ? visits || steps : undefined,
    control,
  };
}
