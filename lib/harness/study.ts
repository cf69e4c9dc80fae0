// What a run and a fit both settle first: the target, and each default that depends on it or the data.
import { defined, InputError, optionName } from "../base/mod.ts";
import { type Dataset, type Labels, parseDuration, parseInstant } from "../events/mod.ts";
import {
  defaultLogEnd,
  isCount,
  isValue,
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
    visits: defined({
      length: given.length,
      gap: given.visitGap === undefined
        ? undefined
        : parseDuration(given.visitGap, data.log.clock, "--visit-gap"),
      counters: given.visitCounters,
    }),
    task: target.task,
    logEnd,
  };
  return { asked, target, settings: settings as Study["settings"] };
}

/** Labels say who is scored, when and with what outcome, which leaves these nothing to settle. */
const NOT_FOR_LISTS = ["horizon", "activeWithin", "logEnd", "snapshots", ...FOR_WAITS] as const;

/** Refuses the first of these options that was given. `why` follows its name. */
function refuse(given: Settings, names: readonly (keyof Settings)[], why: string): void {
  const misplaced = names.find((name) =>
    name === "snapshots" ? (given.snapshots ?? 1) > 1 : given[name] !== undefined
  );
  if (misplaced) throw new InputError(`Cannot use ${optionName(misplaced)} ${why}`);
}

function labelSettings({ times }: Labels, given: Settings): TargetSettings {
  refuse(
    given,
    ["target", "at", ...NOT_FOR_LISTS],
    "with --labels: the file says what is predicted, and from when. Leave one of them out",
  );
  const { head, levels } = given;
  return { target: "labels", horizon: Infinity, wholeHistories: !times, head, levels };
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
  const { at, levels } = given;
  if (isValue(target)) {
    refuse(given, NOT_FOR_LISTS, `with ${target}: each occurrence has its outcome. Leave it out`);
    return { target, horizon: Infinity, at, levels };
  }
  if (!isCount(target)) {
    refuse(given, ["levels"], `with ${target}: it is for count:, visits and value: targets`);
  }
  if (at !== undefined) {
    refuse(
      given,
      ["activeWithin", "snapshots"],
      "with --at: every occurrence is used. Leave it out",
    );
  }
  if (isWait(target)) {
    refuse(given, ["at"], `with ${target}: a wait is learned from every step. Leave it out`);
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

  refuse(given, FOR_WAITS, `with ${target}: it is for time-to: targets`);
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
    at,
    levels,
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
