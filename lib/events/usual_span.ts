// One mistyped year, or a placeholder such as 1970-01-01, moves the start or the end of a whole log.
import { type EventLog, timeSpan } from "./event_log.ts";
import { DAY } from "./time.ts";

/** At most this share of the times can be outliers at either end. */
const OUTLIER_SHARE = 0.01;
/** Outliers lie beyond a silence of more than half the span of the rest, and of this many days. */
const LEAST_SILENCE = 60;

/** The whole days, from `from` until just before `to`, that hold all calendar times but outliers. */
export function usualSpan(times: Float64Array): { from: number; to: number } {
  let [least, most] = [Infinity, -Infinity];
  for (let i = 0; i < times.length; i++) {
    least = Math.min(least, times[i]);
    most = Math.max(most, times[i]);
  }
  if (times.length === 0) return { from: least, to: most };
  const first = Math.floor(least / DAY);
  const counts = new Int32Array(Math.floor(most / DAY) - first + 1);
  for (let i = 0; i < times.length; i++) counts[Math.floor(times[i] / DAY) - first]++;

  /** Walks inwards from one end, and stops on the day where the outliers would be too many. */
  const inner = (day: number, step: number): number => {
    for (let passed = counts[day]; passed <= OUTLIER_SHARE * times.length; passed += counts[day]) {
      day += step;
    }
    return day;
  };
  const [early, late] = [inner(0, 1), inner(counts.length - 1, -1)];
  const silence = Math.max(LEAST_SILENCE, (late - early) / 2);
  /** Walks outwards again, and stops on the last busy day before a long silence. */
  const outer = (busy: number, step: number): number => {
    for (let day = busy; Math.abs(day - busy) <= silence; day += step) {
      if (counts[day] > 0) busy = day;
    }
    return busy;
  };
  return { from: (first + outer(early, -1)) * DAY, to: (first + outer(late, 1) + 1) * DAY };
}

/** The times of a log's first and last events, outliers aside. An end that has some is a midnight. */
export function usualTimeSpan(log: EventLog): { first: number; last: number } {
  const { first, last } = timeSpan(log);
  if (log.clock !== "calendar") return { first, last };
  const { from, to } = usualSpan(log.times);
  return { first: Math.max(first, from), last: Math.min(last, to) };
}
