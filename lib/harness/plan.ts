import { InputError, lookUp } from "../base/mod.ts";
import { type Dataset, parseDuration, parseInstant } from "../events/mod.ts";
import { headOf, type Metric } from "../models/mod.ts";
import {
  backtest,
  defaultCutOffs,
  defaultLogEnd,
  parseTarget,
  type Split,
  type Target,
  type TargetSettings,
} from "../splits/mod.ts";
import { account } from "./account.ts";
import { DEFAULT_MODELS, type Model, modelOf } from "./catalogue.ts";
import type { Settings } from "./options.ts";

/** A run with every default filled in and its splits made, before anything is trained. */
export interface Plan {
  data: Dataset;
  settings: Settings & TargetSettings & { logEnd: number; margin: number };
  target: Target;
  /** The head's metrics, the main one first. */
  metrics: Metric[];
  splits: Split[];
  models: Model[];
}

/** Checks the options against the data, so that any refusal comes before the long part. */
export function planRun(data: Dataset, given: Settings): Plan {
  const models = (given.models ?? DEFAULT_MODELS).map((model) => modelOf(model, given));
  expectDistinct(models.map(({ name }) => name), "--models");

  const { clock } = data.log;
  const settings = { ...given, ...targetSettings(data, given) };
  const target = parseTarget(data, settings);
  const metrics = metricsOf(target, given.metric);
  const margin = given.margin ?? metrics[0].findings!.margin;
  const cutOffs = given.dates?.map((date) => parseInstant(date, clock, "--dates")) ??
    defaultCutOffs(data, settings);
  const splits = cutOffs.toSorted((a, b) => a - b)
    .map((cutOff) => backtest(data, { ...settings, target, cutOff }));
  expectDistinct(splits.map(({ date }) => date), "--dates");
  const examples = splits.at(-1)!.test;
  for (const note of account(data, { target, examples, length: given.length })) given.onNote(note);
  return { data, settings: { ...settings, margin }, target, metrics, splits, models };
}

function metricsOf({ task }: Target, name: string | undefined): Metric[] {
  const { metrics } = headOf(task);
  if (name === undefined) return metrics;
  const choices = metrics.flatMap((metric) =>
    metric.findings ? [[metric.findings.name, metric]] : []
  );
  const main = lookUp<Metric>(Object.fromEntries(choices), name, "metric");
  return [main, ...metrics.filter((metric) => metric !== main)];
}

/** The target's settings as plain numbers, with the defaults that depend on the data. */
export function targetSettings(
  data: Dataset,
  given: Pick<Settings, "target" | "horizon" | "activeWithin" | "logEnd" | "onNote">,
): TargetSettings & { activeWithin: number | undefined; logEnd: number } {
  const { log: { clock }, subscriptions } = data;
  if (given.horizon === undefined && clock === "numeric") {
    throw new InputError(
      "Cannot choose a horizon: the log's times are plain numbers. Give --horizon",
    );
  }
  if (!subscriptions) {
    if (given.target === undefined) given.onNote("No --target was given, so it is inactive.");
    if (given.horizon === undefined) given.onNote("No --horizon was given, so it is 30d.");
  }
  return {
    target: given.target ?? (subscriptions ? "churn" : "inactive"),
    horizon: parseDuration(given.horizon ?? "30d", clock, "--horizon"),
    activeWithin: given.activeWithin === undefined
      ? undefined
      : parseDuration(given.activeWithin, clock, "--active-within"),
    logEnd: given.logEnd === undefined
      ? defaultLogEnd(data)
      : parseInstant(given.logEnd, clock, "--log-end"),
  };
}

function expectDistinct(names: string[], option: string): void {
  const repeated = names.find((name, i) => names.indexOf(name) < i);
  if (repeated) throw new InputError(`Cannot use ${option}: it names ${repeated} twice`);
}
