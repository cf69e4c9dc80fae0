// The instants that a run chooses when the user names none.
import { type Dataset, dayLength, endOfDay, timeSpan } from "../events/mod.ts";

const COMPANY_DATES = [Date.UTC(2024, 5, 1), Date.UTC(2024, 8, 1)];

/** When the export was cut, unless the user says: the end of the last event's day. */
export function defaultLogEnd({ log, subscriptions }: Dataset): number {
  const last = Math.max(
    timeSpan(log).last,
    subscriptions ? timeSpan(subscriptions.usage).last : -Infinity,
  );
  return endOfDay(last, log.clock);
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
  const latest = Math.floor((logEnd - window) / day) * day;
  return [latest - window, latest];
}
