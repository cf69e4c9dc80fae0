// The instants that a run chooses when the user names none.
import {
  type Dataset,
  dayLength,
  endOfDay,
  parseInstant,
  shiftTime,
  steadyEnd,
  timeSpan,
  usualTimeSpan,
  withAllEvents,
} from "../events/mod.ts";
import { logsOf } from "../targets/mod.ts";

/** The end of the last event's day. Dropped events count, so that dropping them never moves it. */
export function defaultLogEnd(data: Dataset): number {
  const lasts = logsOf(withAllEvents(data)).map((log) => timeSpan(log).last);
  return endOfDay(Math.max(...lasts), data.log.clock);
}

/** The log's end as the user gives it, or else the default. */
export function logEndOf(data: Dataset, given?: string | number): number {
  return given === undefined
    ? defaultLogEnd(data)
    : parseInstant(given, data.log.clock, "--log-end");
}

/** Where default dates and a default `--as-of` stop: at `--log-end`, or where steady activity ends. */
export function steadyEndOf(data: Dataset, given?: string | number): number {
  if (given !== undefined) return logEndOf(data, given);
  const day = dayLength(data.log.clock);
  return Math.max(...logsOf(withAllEvents(data)).map((log) => steadyEnd(log, day)));
}

/** A duration with no horizon is tested on this share of the log, at its end. */
const FOLLOW_UP = 0.2;

/** The data's own dates if the log covers them, and otherwise the latest two that it does. */
export function defaultCutOffs(
  { log, defaults }: Dataset,
  { horizon, logEnd }: { horizon: number; logEnd: number },
): number[] {
  const day = dayLength(log.clock);
  const { first } = usualTimeSpan(log);
  const window = horizon < Infinity ? horizon : Math.ceil(FOLLOW_UP * (logEnd - first) / day) * day;
  const covered = (date: number): boolean =>
    first < shiftTime(date, -window) && shiftTime(date, window) <= logEnd;
  if (defaults?.dates.every(covered)) return defaults.dates;
  const latest = Math.floor(shiftTime(logEnd, -window) / day) * day;
  return [shiftTime(latest, -window), latest];
}
