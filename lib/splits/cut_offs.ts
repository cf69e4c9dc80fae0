// The instants that a run chooses when the user names none.
import { InputError } from "../base/mod.ts";
import {
  type Dataset,
  dayLength,
  endOfDay,
  formatInstant,
  parseInstant,
  shiftTime,
  timeSpan,
  usualSpan,
} from "../events/mod.ts";

const COMPANY_DATES = [Date.UTC(2024, 5, 1), Date.UTC(2024, 8, 1)];

/** When the export was cut, unless the user says: the end of the last event's day. */
export function defaultLogEnd({ log, subscriptions }: Dataset): number {
  const last = Math.max(
    timeSpan(log).last,
    subscriptions ? timeSpan(subscriptions.usage).last : -Infinity,
  );
  return endOfDay(last, log.clock);
}

/** The log's end as the user gives it, or else the default. */
export function logEndOf(data: Dataset, given?: string | number): number {
  return given === undefined
    ? defaultLogEnd(data)
    : parseInstant(given, data.log.clock, "--log-end");
}

/**
 * Refuses to look as far as `until` where only a few stray times carry the log on, since everyone
 * else would seem silent.
 */
export function refuseStrayEnd(data: Dataset, until: number): void {
  const { clock, times } = data.log;
  const usual = clock === "calendar" ? usualSpan(times).to : Infinity;
  if (until <= usual || timeSpan(data.log).last < usual) return;
  const [early, late] = [usual, defaultLogEnd(data)].map((time) => formatInstant(time, clock));
  throw new InputError(
    `Cannot tell where the log ends: nearly all events are before ${early}, and after a long ` +
      `silence a few run until ${late}. Correct their times, or give either date as --log-end`,
  );
}

/** A wait with no horizon is tested on this share of the log, at its end. */
const FOLLOW_UP = 0.2;

/** The course's two dates for a company that covers them, else the latest two that the log does. */
export function defaultCutOffs(
  { log, subscriptions }: Dataset,
  { horizon, logEnd }: { horizon: number; logEnd: number },
): number[] {
  const day = dayLength(log.clock);
  const { first } = timeSpan(log);
  const window = horizon < Infinity ? horizon : Math.ceil(FOLLOW_UP * (logEnd - first) / day) * day;
  const [early, late] = COMPANY_DATES;
  if (subscriptions && first < early - window && late + window <= logEnd) return COMPANY_DATES;
  const latest = Math.floor(shiftTime(logEnd, -window) / day) * day;
  return [shiftTime(latest, -window), latest];
}
