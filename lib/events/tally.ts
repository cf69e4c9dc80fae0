// How many events a log has on each day.
import { countBelow } from "../base/mod.ts";
import type { Timeline } from "./event_log.ts";

/** The days that have events, ascending, and how many events came before each and before the end. */
export interface Tally {
  days: number[];
  before: number[];
  /**
   * An entity's events come in bursts, such as the lines of an order. That multiplies the variance of
   * a day's count by sum(n²) / sum(n), where n is the number of one entity's events on one day.
   */
  burst: number;
}

/** Counts each entity's run of events on one day at a time, so that only the days are sorted. */
export function tallyOf({ offsets, times }: Timeline, length: number): Tally {
  const counts = new Map<number, number>();
  let squares = 0;
  for (let entity = 0; entity < offsets.length - 1; entity++) {
    for (let i = offsets[entity]; i < offsets[entity + 1];) {
      const [first, day] = [i, Math.floor(times[i] / length)];
      do i++; while (i < offsets[entity + 1] && Math.floor(times[i] / length) === day);
      counts.set(day, (counts.get(day) ?? 0) + i - first);
      squares += (i - first) ** 2;
    }
  }
  const days = [...counts.keys()].sort((a, b) => a - b);
  const before = [0];
  for (const day of days) before.push(before.at(-1)! + counts.get(day)!);
  return { days, before, burst: squares / times.length };
}

/** The events of `days[at]`. */
export function eventsOn({ before }: Tally, at: number): number {
  return before[at + 1] - before[at];
}

/** The events after one day, up to and including another. */
export function eventsIn({ days, before }: Tally, [after, until]: number[]): number {
  return before[countBelow(days, until + 1)] - before[countBelow(days, after + 1)];
}
