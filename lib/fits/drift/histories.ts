// The measurements that `fit` and `score` both take. Each is one number an entity, so that entities
// are the independent draws and no busy one decides.
import { indices, mixNumber } from "../../base/mod.ts";
import {
  attributeRow,
  type Dataset,
  entityCount,
  historyEnd,
  justAfter,
  subscriptionAt,
  type TextColumn,
} from "../../events/mod.ts";
import { mean, quantile } from "../../stats/mod.ts";
import type { Examples } from "../../targets/mod.ts";
import type { Level, Period } from "./input_summary.ts";

/** An entity's events from `first` up to `end`, which came before `time`. There is at least one. */
export type History = { entity: number; first: number; end: number; time: number };

/** The histories that a model reads, and the instants between which they lie. */
export type Histories = { data: Dataset; all: History[]; start: number; end: number };

/** How many equal parts the training period is cut into. */
const PERIODS = 8;

/** Everyone's history before `time` or, with labels, those of the examples alone. */
export function historiesOf(
  data: Dataset,
  { examples, time }: { examples: Examples; time?: number },
): Histories {
  const { log } = data;
  const times = new Float64Array(entityCount(log));
  times.fill(data.labels ? -Infinity : time ?? Infinity);
  if (data.labels) examples.entities.forEach((entity, i) => times[entity] = examples.times[i]);
  const all = Array.from(times, (time, entity) => (
    { entity, first: log.offsets[entity], end: historyEnd(log, entity, time), time }
  )).filter(({ first, end }) => end > first);
  const start = all.reduce((least, { first }) => Math.min(least, log.times[first]), Infinity);
  const last = all.reduce((most, { end }) => Math.max(most, log.times[end - 1]), -Infinity);
  return { data, all, start, end: time ?? justAfter(last) };
}

/** The median time from an entity's first event to its latest. */
export function ageOf({ data: { log: { times } }, all }: Histories): number {
  return quantile(all.map(({ first, end }) => times[end - 1] - times[first]), 0.5);
}

/** Each entity's first and latest number, and the latest's time. `read` gives NaN for none. */
function endsOf(
  { data: { log }, all }: Histories,
  read: (event: number, history: History) => number,
): Record<"first" | "latest" | "times", number[]> {
  const found: ReturnType<typeof endsOf> = { first: [], latest: [], times: [] };
  for (const history of all) {
    let [first, last] = [history.first, history.end - 1];
    while (first <= last && Number.isNaN(read(first, history))) first++;
    if (first > last) continue;
    while (Number.isNaN(read(last, history))) last--;
    found.first.push(read(first, history));
    found.latest.push(read(last, history));
    found.times.push(log.times[last]);
  }
  return found;
}

/** Each entity's first and latest number in a column of values. Zero has no unit, so may be skipped. */
export function valueEnds(
  histories: Histories,
  options: {
    column: number;
    type?: string;
    since?: number;
    before?: number;
    zeros?: boolean;
    /** Which numbers count, by their size. */
    keeps?(size: number): boolean;
  },
): ReturnType<typeof endsOf> {
  const { column, type, since = -Infinity, before = Infinity, zeros = false, keeps } = options;
  const { values, types, times } = histories.data.log;
  const [{ data }, code] = [values[column], types?.names.indexOf(type ?? "")];
  return endsOf(histories, (event) => {
    const value = data[event];
    if (Number.isNaN(value) || (value === 0 && !zeros)) return NaN;
    if (times[event] < since || times[event] >= before || keeps?.(Math.abs(value)) === false) {
      return NaN;
    }
    return type === undefined || types?.codes[event] === code ? value : NaN;
  });
}

/** Each entity's first and latest time between events. */
export function gapEnds(histories: Histories): ReturnType<typeof endsOf> {
  const { times } = histories.data.log;
  return endsOf(histories, (e, { first }) => (e > first && times[e] - times[e - 1]) || NaN);
}

/** The numeric facts about the entities, by name: attributes, and those of a profile. */
export function factsOf({ data, all }: Histories): Map<string, Float64Array> {
  const { attributes, profile, lifetimes } = data;
  const columns = attributes?.columns.filter(({ kind }) => kind === "number") ?? [];
  const rows = attributes
    ? all.map(({ entity, time }) => attributeRow(attributes, entity, time))
    : [];
  const subscriptions = profile ? all.map((history) => subscriptionAt(lifetimes, history)) : [];
  return new Map([
    ...columns.map(({ name, data }) => [name, finiteAt(data, rows)] as const),
    ...Object.entries(profile?.numbers ?? {})
      .map(([name, data]) => [name, finiteAt(data, subscriptions)] as const),
  ]);
}

function finiteAt(data: Float64Array, rows: number[]): Float64Array {
  const found = new Float64Array(rows.length);
  let count = 0;
  for (const row of rows) if (row >= 0 && Number.isFinite(data[row])) found[count++] = data[row];
  return found.subarray(0, count);
}

/** The share of each value of a column among the entities' latest events. */
export function mixOf({ all }: Histories, { names, codes }: TextColumn): Map<string, number> {
  const counts = new Int32Array(names.length);
  for (const { end } of all) counts[codes[end - 1]]++;
  return new Map(names.map((name, code) => [name, counts[code] / all.length]));
}

/** Each entity's number of events in the `window` before its time, or up to its latest event. */
export function activityOf({ data: { log }, all }: Histories, window: number): number[] {
  return all.map(({ entity, end, time }) =>
    end - historyEnd(log, entity, (time < Infinity ? time : justAfter(log.times[end - 1])) - window)
  );
}

/** The share of the numbers below `point`. Those that equal it count half. */
export function rankOf(numbers: ArrayLike<number>, point: number): number {
  let halves = 0;
  for (let i = 0; i < numbers.length; i++) halves += +(numbers[i] < point) + +(numbers[i] <= point);
  return halves / 2 / numbers.length;
}

/** Where some numbers lie. */
export function levelOf(numbers: ArrayLike<number>): Level {
  const median = quantile(numbers, 0.5);
  return { count: numbers.length, mean: mean(numbers), median, rank: rankOf(numbers, median) };
}

/** The period that holds a time. It is outside 0 to `PERIODS` - 1 if none does. */
export function periodOf(time: number, { start, end }: { start: number; end: number }): number {
  return Math.floor(PERIODS * (time - start) / (end - start));
}

/** The checksum and the totals of the events in each period of a span. */
export function periodTotals(
  { data: { log }, all }: Histories,
  span: { start: number; end: number },
): Omit<Period, "begun">[] {
  const periods = Array.from(indices(PERIODS), () => ({
    checksum: 0,
    totals: log.values.map(() => 0),
  }));
  for (const { entity, first, end } of all) {
    for (let event = first; event < end; event++) {
      const period = periods[periodOf(log.times[event], span)];
      if (!period) continue;
      period.checksum = (period.checksum + mixNumber(log.keys[entity], log.times[event])) >>> 0;
      for (let c = 0; c < log.values.length; c++) {
        period.totals[c] += Math.abs(log.values[c].data[event]) || 0;
      }
    }
  }
  return periods;
}
