// What a run and a fit both settle first: the target, and each default that depends on it or the data.
import { defined, InputError, optionName } from "../base/mod.ts";
import { type Dataset, type Labels, parseDuration, parseInstant } from "../events/mod.ts";
import {
  defaultLogEnd,
  isWait,
  parseTarget,
  type Target,
  type TargetSettings,
} from "../splits/mod.ts";
import { type Defaults, defaultsFor, type ModelSettings } from "./catalogue.ts";
import type { Settings } from "./options.ts";

/** A target, and settings with nothing left open. */
export interface Study {
  /** The target as plain data. */
  asked: TargetSettings;
  target: Target;
  settings: Settings & Omit<Defaults, "models"> & ModelSettings & {
    models: NonNullable<Settings["models"]>;
    logEnd: number;
  };
}

const FOR_WAITS = ["step", "family", "continuous", "artifactLearner"] as const;

/** Reads the target and fills in the defaults. */
export function studyOf(data: Dataset, given: Settings): Study {
  const asked = targetSettings(data, given);
  const target = parseTarget(data, asked);
  const logEnd = given.logEnd === undefined
    ? defaultLogEnd(data)
    : parseInstant(given.logEnd, data.log.clock, "--log-end");
  const { readings, series } = seriesOf(data, given);
  const settings = {
    ...defaultsFor(target.task, { readings }),
    ...defined(given),
    readings,
    series,
    task: target.task,
    logEnd,
  };
  return { asked, target, settings: settings as Study["settings"] };
}

/** Labels say who is scored, when and with what outcome, which leaves these nothing to settle. */
const NOT_FOR_LABELS = ["target", "horizon", "activeWithin", "logEnd", ...FOR_WAITS] as const;

function labelSettings({ times }: Labels, given: Settings): TargetSettings {
  const misplaced = NOT_FOR_LABELS.find((name) => given[name] !== undefined) ??
    (given.snapshots > 1 ? "snapshots" : undefined);
  if (misplaced) {
    throw new InputError(
      `Cannot use ${optionName(misplaced)} with --labels: the file says what is predicted, and ` +
        "from when. Leave one of them out",
    );
  }
  return { target: "labels", horizon: Infinity, wholeHistories: !times, head: given.head };
}

function targetSettings(
  { log: { clock }, subscriptions, labels }: Dataset,
  given: Settings,
): TargetSettings {
  if (labels) return labelSettings(labels, given);
  if (given.head) {
    throw new InputError("Cannot use your own head: it needs --labels. Give that file");
  }
  const duration = (name: "horizon" | "activeWithin" | "step"): number | undefined =>
    given[name] === undefined ? undefined : parseDuration(given[name], clock, optionName(name));
  const target = given.target ?? (subscriptions ? "churn" : "inactive");
  const activeWithin = duration("activeWithin");
  if (isWait(target)) {
    const { family, continuous, artifactLearner } = given;
    const horizon = duration("horizon") ?? Infinity;
    return {
      target,
      horizon,
      activeWithin,
      step: duration("step"),
      family,
      continuous,
      artifactLearner,
    };
  }

  const misplaced = FOR_WAITS.find((name) => given[name] !== undefined);
  if (misplaced) {
    throw new InputError(
      `Cannot use ${optionName(misplaced)} with ${target}: it is for time-to: targets`,
    );
  }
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
    target,
    horizon: parseDuration(given.horizon ?? "30d", clock, "--horizon"),
    activeWithin,
  };
}

/** How a series is binned, and whether the data is one: labelled readings, or given a grain. */
function seriesOf(data: Dataset, given: Settings): Pick<ModelSettings, "readings" | "series"> {
  const { log, labels } = data;
  const { grains, statistics, lookBack, attributeChannels: attributes } = given;
  const series = defined({
    grain: grains?.[0],
    statistics,
    lookBack: lookBack === undefined
      ? undefined
      : parseDuration(lookBack, log.clock, "--look-back"),
    attributes,
  });
  const labelledReadings = labels !== undefined && log.values.length > 0 && !log.types;
  return { readings: labelledReadings || Object.keys(series).length > 0, series };
}
