import * as v from "valibot";
import { checkSettings, InputError, wholeNumber } from "../base/mod.ts";
import {
  type Clock,
  type Dataset,
  formatInstant,
  parseInstant,
  type Reading,
} from "../events/mod.ts";
import { type Fit, fitLearner } from "../models/mod.ts";
import { parseTarget, type TargetSettings, trainingAt } from "../splits/mod.ts";
import { account } from "./account.ts";
import { modelOf, type OwnModel } from "./catalogue.ts";
import { MODEL, type RunOptions, settingsOf, TIME } from "./options.ts";
import { targetSettings } from "./plan.ts";

/** The settings of {@linkcode fit}. Each has a command-line option of the same name. */
export interface FitOptions
  extends Omit<RunOptions, "dates" | "models" | "seeds" | "metric" | "margin" | "brief"> {
  /** A built-in model's name, or an encoder of your own. */
  model: string | OwnModel;
  /** Only what came before this is known, and all of it is. Default: the log's end. */
  asOf?: string | number;
  /** Default 0. */
  seed?: number;
}

/** The kind of data that a model was trained on, and so can score. */
export interface DataShape {
  /** What the times mean. */
  clock: Clock;
  /** Whether it is a company's three files. */
  company: boolean;
  /** Whether events have types. */
  types: boolean;
  /** The numbers that each event carries. */
  values: string[];
}

/** A trained model with all that scoring needs. It is plain data. */
export interface TrainedModel {
  /** The model's name. */
  name: string;
  /** The `asOf` of its training. */
  asOf: string;
  /** Options for `readDataset` that read a later export as the training data was read. */
  reading?: Reading;
  /** The kind of data that it scores. */
  shape: DataShape;
  /** What it predicts, and for whom. */
  target: TargetSettings;
  /** What it learned. */
  fit: Fit;
}

const OWN_OPTIONS = v.object({
  model: MODEL,
  asOf: v.optional(TIME),
  seed: v.optional(wholeNumber(0, 2 ** 31), 0),
});

/**
 * Trains one model on all that was known at `asOf`, as a backtest at that cut-off would.
 *
 * @example
 * ```ts
 * import { fit, score, simulateCompany } from "rowbeat";
 *
 * const company = simulateCompany({ customers: 3000 });
 * const model = await fit(company, { model: "gbt", asOf: "2024-06-01" });
 * (await score(model, company)).print();
 * ```
 */
export async function fit(data: Dataset, options: FitOptions): Promise<TrainedModel> {
  const { model: _model, asOf: _asOf, seed: _seed, ...shared } = options;
  const { model, asOf, seed } = checkSettings(OWN_OPTIONS, options);
  const given = settingsOf(shared);
  const { name, learner } = modelOf(model, given);
  const { logEnd, ...settings } = targetSettings(data, given);
  const { clock } = data.log;
  const cutOff = asOf === undefined ? logEnd : parseInstant(asOf, clock, "--as-of");
  if (cutOff > logEnd) {
    throw new InputError(
      `Cannot fit as of ${formatInstant(cutOff, clock)}: the log ends on ` +
        `${
          formatInstant(logEnd, clock)
        }, so later outcomes are unknown. Give an earlier --as-of, ` +
        "or the true --log-end",
    );
  }
  const target = parseTarget(data, settings);
  const training = trainingAt(data, { ...given, target, cutOff });
  for (const note of account(data, { ...training, target, length: given.length })) {
    given.onNote(note);
  }
  const onProgress = (share: number): void => given.onProgress({ share, step: name });
  onProgress(0);
  return {
    name,
    asOf: formatInstant(cutOff, clock),
    reading: data.reading,
    shape: shapeOf(data),
    target: settings,
    fit: await fitLearner(learner, { training, seed, onProgress }),
  };
}

/** What kind of data this is. */
export function shapeOf({ log, subscriptions }: Dataset): DataShape {
  return {
    clock: log.clock,
    company: subscriptions !== undefined,
    types: log.types !== undefined,
    values: log.values.map(({ name }) => name),
  };
}
