// The ways to name a model: by its name, with settings of its own, or as the user's own encoder.
import * as v from "valibot";
import { checkSettings, numberBetween, wholeNumber } from "../../base/mod.ts";
import type { CodeReference, SeriesCnn, SeriesMlp, SeriesResCnn } from "../../models/mod.ts";
import type { BlendModel, StackModel } from "./ensemble_choice.ts";

/** How networks are trained. A model's own control overrides the run's, for that model alone. */
export interface ControlOptions {
  /** Passes over the training examples. Default 20; 40 for a wait, 60 for a series. */
  epochs?: number;
  /** Examples a step. Default 512; 256 for a wait, 64 for a series. */
  batchSize?: number;
  /** AdamW's learning rate. Default 0.003; 0.005 for a wait, 0.001 for a series. */
  rate?: number;
  /** AdamW's weight decay. Default 0; 0.3 for a wait, 0.0001 for a series. */
  weightDecay?: number;
  /** Whether the rate stays, or falls to zero as it does for a wait or a series. */
  schedule?: "constant" | "cosine";
  /** The share of training entities to hold out. The epoch that does best on them is kept. */
  validation?: number;
  /** With `validation`, stop after this many epochs without a better one. Default 10. */
  patience?: number;
  /** Whether to average the weights over the last quarter of the epochs. */
  averaging?: boolean;
}

/** What any model may have of its own. */
export interface OwnSettings {
  /** Overrides the run's training settings. */
  control?: ControlOptions;
  /** Pins it to one grain of a series. Otherwise it runs on each of the run's. */
  grain?: string | number;
}

/** A built-in model with settings of its own. */
export interface ChosenModel extends OwnSettings {
  /** The built-in model's name. */
  model: string;
  /** Its name in tables. Default: the built-in one. */
  name?: string;
  /** The options of a series encoder, of trees or of ridge, or the folds of `stack`. */
  architecture?: object;
}

/** A user's own encoder, which takes part under the run's settings like a built-in one. */
export interface OwnModel extends OwnSettings {
  /** Its name in tables. */
  name: string;
  /** Where workers find it. */
  encoder: CodeReference;
  /** Makes it a control: `row` is given no events, `bag` must ignore their order. Default `encoder`. */
  role?: "row" | "bag" | "encoder";
}

/** Any way to name a model. */
export type ModelChoice = string | ChosenModel | OwnModel | BlendModel | StackModel;

/** `series-mlp` with these options. */
export function seriesMlp(architecture: Partial<SeriesMlp> = {}): ChosenModel {
  return { model: "series-mlp", architecture };
}

/**
 * `series-cnn` with these options.
 *
 * @example
 * ```ts
 * import { seriesCnn } from "rowbeat";
 *
 * const models = ["linear", { ...seriesCnn({ kernel: 5 }), grain: "week", control: { epochs: 10 } }];
 * ```
 */
export function seriesCnn(architecture: Partial<SeriesCnn> = {}): ChosenModel {
  return { model: "series-cnn", architecture };
}

/** `series-rescnn` with these options. */
export function seriesResCnn(architecture: Partial<SeriesResCnn> = {}): ChosenModel {
  return { model: "series-rescnn", architecture };
}

/** The schemas of {@linkcode ControlOptions}. */
export const CONTROL: {
  [Name in keyof ControlOptions]-?: v.OptionalSchema<
    v.GenericSchema<Required<ControlOptions>[Name]>,
    undefined
  >;
} = {
  epochs: v.optional(wholeNumber(1, 10_000)),
  batchSize: v.optional(wholeNumber(2, 1_000_000)),
  rate: v.optional(numberBetween(1e-9, 10)),
  weightDecay: v.optional(numberBetween(0, 100)),
  schedule: v.optional(v.picklist(["constant", "cosine"], "constant or cosine")),
  validation: v.optional(numberBetween(0, 0.9)),
  patience: v.optional(wholeNumber(1, 10_000)),
  averaging: v.optional(v.boolean("true or false")),
};

const text = v.string("text");
/** The schema of a {@linkcode CodeReference}. */
export const CODE: v.GenericSchema<CodeReference> = v.object({
  module: v.string("text, such as import.meta.url"),
  export: text,
}, '{ module: import.meta.url, export: "NAME" }, since a function cannot be sent to a worker');
const OWN_SETTINGS = {
  control: v.optional(
    v.pipe(v.looseObject({}, "an object"), v.transform((given) => controlOf(given))),
  ),
  grain: v.optional(v.union([v.string(), v.number()], "text or a number")),
};
const CHOSEN = v.strictObject({
  model: text,
  name: v.optional(text),
  architecture: v.optional(v.looseObject({}, "an object")),
  ...OWN_SETTINGS,
}, "given");
const OWN = v.strictObject({
  name: text,
  encoder: CODE,
  role: v.optional(v.picklist(["row", "bag", "encoder"], "row, bag or encoder")),
  ...OWN_SETTINGS,
}, "given");

/** The schemas of the folds in folds. */
export const NESTING = {
  outer: v.optional(wholeNumber(2, 20)),
  inner: v.optional(wholeNumber(1, 20)),
  grouped: v.optional(v.boolean("true or false")),
};
const MEMBERS = v.pipe(
  v.array(v.lazy(() => MODEL), "a list of models"),
  v.minLength(1, "a list of at least one model"),
);
const BLEND = v.strictObject({
  members: MEMBERS,
  by: v.optional(v.picklist(["mean", "rank"], "mean or rank")),
  name: v.optional(text),
}, "given");
const STACK = v.strictObject({
  levels: v.pipe(v.array(MEMBERS, "a list of levels"), v.minLength(1, "at least one level")),
  ...NESTING,
  name: v.optional(text),
}, "given");

function formOf(given: object): v.GenericSchema {
  if ("members" in given) return BLEND;
  if ("levels" in given) return STACK;
  return "encoder" in given ? OWN : CHOSEN;
}

function controlOf(given: object): ControlOptions {
  return checkSettings(v.strictObject(CONTROL), given);
}

/** A model as the user named it. Each form is checked alone, so that a refusal names the setting. */
export const MODEL: v.GenericSchema<ModelChoice> = v.pipe(
  v.union([v.string(), v.looseObject({})], "a name, { model, ... } or { name, encoder, ... }"),
  v.transform((given) => typeof given === "string" ? given : checkSettings(formOf(given), given)),
) as v.GenericSchema<ModelChoice>;
