import type { Clock } from "./time.ts";

/** A named column of numbers. NaN stands for a missing value. */
export interface NumberColumn {
  /** The column's name in the file. */
  name: string;
  /** One number a row. */
  data: Float64Array;
}

/** A column of text, with each distinct text stored once. */
export interface TextColumn {
  /** The distinct texts. */
  names: string[];
  /** For each row, the place of its text in `names`. */
  codes: Int32Array;
}

/** A named categorical column. */
export interface Field extends TextColumn {
  /** The column's name in the file. */
  name: string;
}

/**
 * Events in typed columns, sorted by entity and then by time. Entity `e` owns the events from
 * `offsets[e]` up to `offsets[e + 1]`, and may own none.
 */
export interface EventLog {
  /** The entities' ids as spelled in the file, in ascending order. */
  ids: string[];
  /** A hash of each id. Samples and folds are drawn from it, so other entities do not move them. */
  keys: Uint32Array;
  /** Where each entity's events start, and last the number of events. */
  offsets: Int32Array;
  /** What the times mean. */
  clock: Clock;
  /** When each event happened. */
  times: Float64Array;
  /** Whether the user named a column that orders the events of one time. */
  tiebreak: boolean;
  /** Each event's type, coded in an order that follows from the names. Absent if the log has no such column. */
  types?: TextColumn;
  /** The categorical columns after the type, coded in the same way. */
  fields?: Field[];
  /** The numbers that each event carries. */
  values: NumberColumn[];
  /** If a column names visits: a number that the events of one share, or -1 where it names none. */
  visits?: Int32Array;
  /** If a column holds outcomes: 1 for a success, 0 for a failure, -1 for neither. */
  outcomes?: Int32Array;
}

/** Times in ascending order for each entity: a log, or some of its events. */
export type Timeline = Pick<EventLog, "offsets" | "times">;

/** The field of this name, or without a name the first categorical column: the types. */
export function categoricalColumn(log: EventLog, field?: string): TextColumn | undefined {
  return field === undefined ? log.types : log.fields?.find(({ name }) => name === field);
}

/** How many entities a log has. */
export function entityCount(log: EventLog): number {
  return log.offsets.length - 1;
}

/** The entity that owns each row. */
export function ownersOf({ offsets }: Pick<EventLog, "offsets">): Int32Array {
  const owners = new Int32Array(offsets.at(-1)!);
  for (let e = 0; e + 1 < offsets.length; e++) owners.fill(e, offsets[e], offsets[e + 1]);
  return owners;
}

/**
 * Where an entity's history ends: the place of its first event at or after `time`. Everything
 * that keeps the future out of a model's input goes through here.
 */
export function historyEnd(log: Timeline, entity: number, time: number): number {
  let low = log.offsets[entity];
  let high = log.offsets[entity + 1];
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (log.times[middle] < time) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** How far back a model reads: so many events, or so many `moments`, each the events of one time. */
export interface Reach {
  length?: number;
  moments?: boolean;
}

/** Whether the events from `first` up to `end` are more than a model reads. */
export function outreaches(
  { times, tiebreak }: EventLog,
  { first, end }: { first: number; end: number },
  { length = Infinity, moments }: Reach,
): boolean {
  if (end - first <= length || !moments || tiebreak) return end - first > length;
  let steps = 1;
  for (let event = end - 1; event > first && steps <= length; event--) {
    if (times[event] !== times[event - 1]) steps++;
  }
  return steps > length;
}

/** Whether a log holds readings: values, with no event types. */
export function holdsReadings({ values, types }: EventLog): boolean {
  return values.length > 0 && !types;
}

/** The times of a log's first and last events. */
export function timeSpan(log: EventLog): { first: number; last: number } {
  let first = Infinity;
  let last = -Infinity;
  for (let entity = 0; entity < entityCount(log); entity++) {
    if (log.offsets[entity] === log.offsets[entity + 1]) continue;
    first = Math.min(first, log.times[log.offsets[entity]]);
    last = Math.max(last, log.times[log.offsets[entity + 1] - 1]);
  }
  return { first, last };
}

/** How often each type occurs before `time`. Those that do not are left out. */
export function typeCounts({ types, times }: EventLog, time: number): Map<string, number> {
  if (!types) return new Map();
  const counts = new Int32Array(types.names.length);
  for (let event = 0; event < times.length; event++) {
    if (times[event] < time) counts[types.codes[event]]++;
  }
  return new Map(
    types.names.flatMap((name, code) => counts[code] > 0 ? [[name, counts[code]]] : []),
  );
}
