// Every built-in model. Help, the docs' table and the contract tests are all made from this one.
import * as v from "valibot";
import { NESTING } from "./choice_schema.ts";
import { autoRecipe } from "./ensembles/auto_recipe.ts";
import { stackRecipe } from "./ensembles/recipe.ts";
import type { ModelEntry, View } from "./entry.ts";
import { buildLinear, buildRidge, RIDGE, TUNED_LINEAR } from "./linear/build.ts";
import { RULES } from "./linear/rules.ts";
import { buildNetwork, LONE_LAYER } from "./networks/build.ts";
import {
  CAUSAL,
  SERIES_CNN,
  SERIES_MLP,
  SERIES_RESCNN,
  UNORDERED,
} from "./networks/encoders/architectures.ts";
import {
  ATTENDING,
  CONVOLVING,
  FLATTENED,
  inStages,
  ONE_LAYER,
  POOLING,
  RECURRENT,
} from "./networks/multiplies.ts";
import { isDense, networkSearch } from "./networks/sizing.ts";
import { BAR, buildTrees, TUNED_TREES } from "./trees/build.ts";
import { TREE_PARAMETERS } from "./trees/options.ts";

const TREES = {
  role: "trees",
  view: "order",
  cost: 4,
  parameters: TREE_PARAMETERS,
  input: "wide",
  seriesInput: "bins",
  build: buildTrees,
} as const;

/** Trees that draw their rows and columns, and stop early. */
const SAMPLED = { featureShare: 0.3, rowShare: 0.8, stopping: { share: 0.2, patience: 20 } };

const ON_ROW = { role: "row", view: "row", cost: 1, input: "row", build: buildNetwork } as const;

const DROPOUTS = [0, 0.1, 0.2, 0.4];

/** A network that reads the latest events in order. */
export const ON_EVENTS = {
  role: "encoder",
  view: "order",
  input: "events",
  seriesInput: "series",
  search: networkSearch(),
  build: buildNetwork,
} as const;

/** The sized form of an encoder of order: one pass over a history serves every example in it. */
const IN_ONE_PASS = {
  causal: true,
  parameters: CAUSAL,
  search: networkSearch({ dropout: DROPOUTS, pooling: ["joined", "last", "max"] }),
} as const;

/** The same of a network that knows events by their windows of age. */
const BY_AGE = {
  input: "moments",
  seriesInput: "moments",
  causal: true,
  parameters: UNORDERED,
  search: networkSearch({ dropout: DROPOUTS }),
  multiplies: POOLING,
} as const;

const ON_SERIES = {
  ...ON_EVENTS,
  input: "series",
  fixedWidth: true,
  search: networkSearch({ dropout: [0.1, 0.3, 0.5] }, { fixedWidth: true }),
} as const;

const VIEWS: Record<View, string> = {
  row: "the row",
  what: "which events came, never when",
  when: "which event came at what age",
  order: "what followed what",
};

/** One learner on each view of the log, as `NAME-row`, `NAME-what` and so on. */
function readers(
  name: string,
  about: string,
  entry: Omit<ModelEntry, "about" | "view" | "input">,
): Record<string, ModelEntry> {
  return Object.fromEntries((Object.entries(VIEWS) as [View, string][]).map(([view, words]) => [
    `${name}-${view}`,
    { ...entry, about: `${about} on ${words}`, view, input: view },
  ]));
}

/** The built-in models, by name. */
export const MODELS: Record<string, ModelEntry> = {
  "gbt": {
    ...TREES,
    about: "Boosted trees on the row: what ships today",
    view: "row",
    cost: 1,
    input: "row",
    training: BAR,
  },
  "gbt-wide": {
    ...TREES,
    about: "Boosted trees on many more features of the history, stopped early",
    seriesInput: "wide",
    training: { trees: 300, depth: 2, rate: 0.1, l2: 100, ...SAMPLED },
  },
  ...readers("gbt", "Boosted trees, sized from the data,", TUNED_TREES),
  ...readers("linear", "A linear model with a tuned penalty", TUNED_LINEAR),
  "gbt-leafwise": {
    ...TREES,
    about: "Boosted trees that grow their best leaf first",
    training: { trees: 500, depth: 32, rate: 0.05, leaves: 8, minLeafRows: 30, l2: 10, ...SAMPLED },
  },
  "gbt-symmetric": {
    ...TREES,
    about: "Boosted trees with one split for each level",
    training: { trees: 500, depth: 4, rate: 0.05, symmetric: true, l2: 30, ...SAMPLED },
  },
  "ridge": {
    ...ON_ROW,
    about: "A linear model on the row with a penalty, solved without epochs",
    parameters: RIDGE,
    seriesInput: "bins",
    build: buildRidge,
  },
  ...RULES,
  "constant": {
    ...ON_ROW,
    about: "The same prediction for everyone",
    role: "baseline",
    fixedWidth: true,
    training: LONE_LAYER,
    multiplies: ONE_LAYER,
    encoder: async () => (await import("./networks/encoders/baselines.ts")).constantEncoder,
  },
  "linear": {
    ...ON_ROW,
    about: "One dense layer on the row: logistic, Weibull or the target's own regression",
    seriesInput: "bins",
    fixedWidth: true,
    training: LONE_LAYER,
    search: networkSearch(undefined, { fixedWidth: true, rate: LONE_LAYER.rate }),
    multiplies: ONE_LAYER,
    build: buildLinear,
    encoder: async () => (await import("./networks/encoders/baselines.ts")).linearEncoder,
  },
  "static": {
    ...ON_ROW,
    about: "A network with one hidden layer on the row",
    cost: 2,
    search: networkSearch(),
    encoder: async () => (await import("./networks/encoders/controls.ts")).staticEncoder,
  },
  "bag": {
    ...ON_EVENTS,
    about: "A network on the mean of the events, which cannot see their order",
    role: "bag",
    view: "when",
    cost: 4,
    encoder: async () => (await import("./networks/encoders/controls.ts")).bagEncoder,
    sized: {
      ...BY_AGE,
      encoder: async () => (await import("./networks/encoders/set.ts")).windowedBagEncoder,
    },
  },
  "set": {
    ...ON_EVENTS,
    ...BY_AGE,
    about: "A network on the set of events in each window of age, which cannot see their order",
    role: "bag",
    view: "when",
    cost: 6,
    encoder: async () => (await import("./networks/encoders/set.ts")).setEncoder,
  },
  "cnn": {
    ...ON_EVENTS,
    about: "A convolutional network on the events in order",
    cost: 9,
    encoder: async () => (await import("./networks/encoders/cnn.ts")).cnnEncoder,
    multiplies: CONVOLVING,
    sized: {
      ...IN_ONE_PASS,
      encoder: async () => (await import("./networks/encoders/causal_cnn.ts")).causalCnnEncoder,
    },
  },
  "gru": {
    ...ON_EVENTS,
    about: "A recurrent network on the events in order",
    cost: 16,
    causal: true,
    encoder: async () => (await import("./networks/encoders/gru.ts")).gruEncoder,
    multiplies: RECURRENT,
    sized: {
      ...IN_ONE_PASS,
      // With many labels along each history the state learns what to keep, and pools only cost time.
      suited: (sizes) => isDense(sizes) ? { pooling: "last" } : {},
      encoder: async () => (await import("./networks/encoders/causal_gru.ts")).causalGruEncoder,
    },
  },
  "transformer": {
    ...ON_EVENTS,
    about: "Self-attention over the events, with their positions",
    cost: 30,
    encoder: async () => (await import("./networks/encoders/transformer.ts")).transformerEncoder,
    multiplies: ATTENDING,
    sized: {
      ...IN_ONE_PASS,
      // Attention's work grows with the square of the steps.
      mostSteps: 128,
      encoder: async () =>
        (await import("./networks/encoders/causal_transformer.ts")).causalTransformerEncoder,
    },
  },
  "tfidf-gru": {
    ...ON_EVENTS,
    about: "A recurrent network on the latest visits, joined with the whole history as TF-IDF",
    cost: 16,
    input: "visits",
    seriesInput: "visits",
    multiplies: RECURRENT,
    encoder: async () => (await import("./networks/encoders/tfidf_gru.ts")).tfidfGruEncoder,
  },
  "series-mlp": {
    ...ON_SERIES,
    about: "Dense layers on the flattened bins of a series",
    cost: 15,
    parameters: SERIES_MLP,
    multiplies: FLATTENED,
    encoder: async () => (await import("./networks/encoders/series_mlp.ts")).seriesMlpEncoder,
  },
  "series-cnn": {
    ...ON_SERIES,
    about: "Blocks of convolutions on a series",
    cost: 20,
    parameters: SERIES_CNN,
    multiplies: inStages,
    encoder: async () => (await import("./networks/encoders/series_cnn.ts")).seriesCnnEncoder,
  },
  "series-rescnn": {
    ...ON_SERIES,
    about: "Residual blocks of convolutions on a series, with gates",
    cost: 200,
    parameters: SERIES_RESCNN,
    multiplies: inStages,
    encoder: async () => (await import("./networks/encoders/series_rescnn.ts")).seriesResCnnEncoder,
  },
  "auto": {
    about: "The model or blend that does best on held-out training data, calibrated there",
    role: "ensemble",
    view: "order",
    cost: 40,
    input: "events",
    seriesInput: "series",
    extras: ["cnn", "series-cnn", "linear-order"],
    build: autoRecipe,
  },
  "stack": {
    about: "Three levels: a network and two kinds of trees, then two models, then ridge",
    role: "ensemble",
    view: "order",
    cost: 500,
    parameters: v.strictObject(NESTING),
    input: "visits",
    seriesInput: "series",
    build: stackRecipe,
  },
};
