// What the entries of the table of aggregates have in common.
import type { Dataset, EventLog, RowFeature } from "../../events/mod.ts";
import { cached } from "../representation.ts";
import type { Select, Selection } from "./selections.ts";

/** What an aggregate works from. */
export interface Source extends Selection {
  data: Dataset;
  /** The feature's log. */
  log: EventLog;
  feature: RowFeature;
  /** Gives other events of the same log and examples. */
  select: Select;
}

/** One way to aggregate. */
export interface Aggregate {
  /** The feature in words, without its window. `events` is the selected events in words. */
  words(feature: RowFeature, events: string): string;
  /** Writes one number for each example. */
  fill(column: Float64Array, source: Source): void;
}

/** The place in the log of an example's last selected event, or -1. */
export function latest({ events, firsts, ends }: Selection, example: number): number {
  return firsts[example] < ends[example] ? events[ends[example] - 1] : -1;
}

/** How many periods of this length hold an event. A length of 0 counts instants. */
export function countPeriods(column: Float64Array, source: Source, length: number): void {
  const { log: { times }, events, firsts, ends } = source;
  const changes = new Int32Array(events.length);
  for (let k = 0, count = 0, previous = NaN; k < events.length; k++) {
    const period = length > 0 ? Math.floor(times[events[k]] / length) : times[events[k]];
    changes[k] = period === previous ? count : ++count;
    previous = period;
  }
  for (let i = 0; i < column.length; i++) {
    column[i] = firsts[i] < ends[i] ? 1 + changes[ends[i] - 1] - changes[firsts[i]] : 0;
  }
}

/** Numbers beside a selection's events, with each example's share of them. */
export interface Numbers extends Pick<Selection, "origins" | "firsts" | "ends"> {
  numbers: Float64Array;
}

/** For each example, the totals of its history's numbers before some place. Missing ones add nothing. */
type Totals = Record<"sums" | "squares" | "counts", Float64Array>;

/** All windows and statistics of some numbers share the totals at each list of places. */
const TOTALS = new WeakMap<Float64Array, Map<Int32Array, Totals>>();

function totalsBefore(places: Int32Array, { numbers, origins }: Numbers): Totals {
  const [sums, squares, counts] = [0, 1, 2].map(() => new Float64Array(places.length));
  for (let i = 0, k = 0, sum = 0, square = 0, count = 0; i < places.length; i++) {
    if (i === 0 || origins[i] !== origins[i - 1]) {
      k = origins[i];
      sum = square = count = 0;
    }
    for (; k < places[i]; k++) {
      if (Number.isNaN(numbers[k])) continue;
      sum += numbers[k];
      square += numbers[k] * numbers[k];
      count++;
    }
    sums[i] = sum, squares[i] = square, counts[i] = count;
  }
  return { sums, squares, counts };
}

/**
 * A function of the sum, the count and the sum of squares of each window's numbers that are not
 * missing. A window holds the totals at its end less those at its start, so its length costs nothing.
 */
export function fillMoments(
  column: Float64Array,
  source: Numbers,
  finish: (sum: number, count: number, squares: number) => number,
): void {
  const known = cached(TOTALS, source.numbers, () => new Map<Int32Array, Totals>());
  const [start, end] = [source.firsts, source.ends]
    .map((places) => cached(known, places, () => totalsBefore(places, source)));
  for (let i = 0; i < column.length; i++) {
    const sum = end.sums[i] - start.sums[i], count = end.counts[i] - start.counts[i];
    column[i] = finish(sum, count, end.squares[i] - start.squares[i]);
  }
}

/** The population's standard deviation, of two numbers or more. What rounding leaves is zero. */
export function deviation(sum: number, count: number, squares: number): number {
  const scatter = squares - sum * sum / count;
  return count < 2 ? NaN : scatter > 1e-13 * squares ? Math.sqrt(scatter / count) : 0;
}

/** Each window's greatest number, or with a `sign` of -1 its least. */
export function fillExtremes(column: Float64Array, source: Numbers, sign: 1 | -1): void {
  const { numbers, firsts, ends } = source;
  // The places that no later number has beaten. The first of them in a window is its extreme.
  const unbeaten = new Int32Array(numbers.length);
  for (let i = 0, head = 0, tail = 0, k = 0; i < column.length; i++) {
    // A window that shares no number with another needs no such list.
    if (k <= firsts[i] && (i + 1 === column.length || ends[i] <= firsts[i + 1])) {
      column[i] = extremeOf(numbers, { first: firsts[i], end: ends[i], sign });
      continue;
    }
    for (k = Math.max(k, firsts[i]); k < ends[i]; k++) {
      if (Number.isNaN(numbers[k])) continue;
      while (tail > head && sign * numbers[unbeaten[tail - 1]] <= sign * numbers[k]) tail--;
      unbeaten[tail++] = k;
    }
    while (head < tail && unbeaten[head] < firsts[i]) head++;
    column[i] = head < tail ? numbers[unbeaten[head]] : NaN;
  }
}

function extremeOf(
  numbers: Float64Array,
  { first, end, sign }: Record<"first" | "end" | "sign", number>,
): number {
  let extreme = NaN;
  for (let k = first; k < end; k++) {
    if (sign * numbers[k] >= sign * extreme || Number.isNaN(extreme)) extreme = numbers[k];
  }
  return extreme;
}
