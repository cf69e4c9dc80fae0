// What a run and a fit both settle first: the target, and each default that depends on it or the data.
import { defined } from "../base/mod.ts";
import { type Dataset, holdsReadings, parseDuration } from "../events/mod.ts";
import { type EffortName, type ModelSettings, sizesOf } from "../models/mod.ts";
import { logEndOf } from "../splits/mod.ts";
import {
  expectSharedClock,
  parseTarget,
  type Target,
  type TargetSettings,
  targetSettings,
  type Training,
} from "../targets/mod.ts";
import { defaultEffort, type Defaults, defaultsFor, rulesFor } from "./defaults.ts";
import type { Settings } from "./options.ts";

/** A target, and settings with nothing left open. */
export interface Study {
  /** The target as plain data. */
  asked: TargetSettings;
  target: Target;
  settings: Settings & Omit<Defaults, "models"> & ModelSettings & {
    models: NonNullable<Settings["models"]>;
    effort: EffortName;
    folds: number;
    logEnd: number;
  };
}

/** Reads the target and fills in the defaults. A run is `tested`, and a fit is not. */
export function studyOf(data: Dataset, given: Settings, { tested = false } = {}): Study {
  const { effort = defaultEffort(data) } = given;
  const asked = targetSettings(data, { ...given, prefersLater: tested && effort !== "course" });
  const parsed = parseTarget(data, asked);
  const target = { ...parsed, task: { ...parsed.task, ...defined({ top: given.top }) } };
  if (given.logEnd === undefined) expectSharedClock(data, parsed);
  const logEnd = logEndOf(data, given.logEnd);
  const { readings, series } = seriesOf(data, given);
  const settings = {
    ...defaultsFor(target.task, { effort, readings, rules: rulesFor(target, asked) }),
    folds: 5,
    ...defined(given),
    effort,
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
    repeating: target.lastPeriod && asked,
    logEnd,
  };
  return { asked, target, settings: settings as Study["settings"] };
}

/** The same settings, with the sizes that models follow at every effort but `course`. */
export function sizedFor(settings: Study["settings"], training: Training): Study["settings"] {
  return settings.effort === "course" ? settings : { ...settings, sizes: sizesOf(training) };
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
  const labelledReadings = labels !== undefined && holdsReadings(log);
  return { readings: labelledReadings || Object.keys(series).length > 0, series };
}
