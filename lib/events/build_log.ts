import { indices, mix, mixNumber, mixText, sharedArray, takeRows } from "../base/mod.ts";
import type { EventLog, Field, NumberColumn, TextColumn } from "./event_log.ts";
import type { Clock } from "./time.ts";

/** Events in any order, as a reader or a simulator has them. Every column has one cell an event. */
export interface EventColumns {
  /** Whose event it is. A name that no event uses becomes an entity with no events. */
  id: TextColumn;
  /** What the times mean. */
  clock: Clock;
  /** When it happened. */
  times: Float64Array;
  /** Its type. */
  types?: TextColumn;
  /** Its further categorical columns. */
  fields?: Field[];
  /** The numbers it carries. */
  values?: NumberColumn[];
  /** Orders an entity's events that share a time. */
  tiebreak?: Float64Array;
  /** A number for its visit, or -1 for none. */
  visits?: Int32Array;
  /** 1 for a success, 0 for a failure, -1 for neither. */
  outcomes?: Int32Array;
}

/** Up to this many events, an insertion sort beats the built-in one, which calls back to compare. */
const SHORT_HISTORY = 64;

/** The same column with its names in ascending order. */
export function sortNames({ names, codes }: TextColumn): TextColumn {
  if (names.every((name, i) => i === 0 || names[i - 1] < name)) return { names, codes };
  const order = Array.from(indices(names.length)).sort((a, b) => names[a] < names[b] ? -1 : 1);
  const recoded = new Int32Array(names.length);
  order.forEach((old, code) => recoded[old] = code);
  return { names: order.map((old) => names[old]), codes: takeRows(recoded, codes) };
}

/**
 * Sorts events into a log. Events that share a time and a tiebreak are ordered by a hash of their
 * contents, so the order in which they arrived never matters. `onRepeats` is told how many events
 * equal another in every column, if any do.
 */
export function buildLog(
  columns: EventColumns,
  { onRepeats }: { onRepeats?: (count: number) => void } = {},
): EventLog {
  const { clock, times, tiebreak, visits, outcomes, values = [] } = columns;
  const id = sortNames(columns.id);
  const types = columns.types && sortNames(columns.types);
  const fields = columns.fields?.map((field) => ({ ...field, ...sortNames(field) }));
  const keys = sharedArray(Uint32Array, id.names.length);
  id.names.forEach((name, entity) => keys[entity] = mixText(0, name));

  const categorical = [types ?? [], fields ?? []].flat().map(({ names, codes }) => (
    { codes, hashes: names.map((name) => mixText(0, name)) }
  ));
  // Only events that tie need one, and the lines of an invoice are each compared many times.
  const known = new Int32Array(times.length);
  const contentHash = (event: number): number => {
    if (known[event] !== 0) return known[event] >>> 0;
    let hash = mixNumber(keys[id.codes[event]], times[event]);
    for (const { codes, hashes } of categorical) hash = mix(hash, hashes[codes[event]]);
    for (const { data } of values) hash = mixNumber(hash, data[event]);
    known[event] = hash;
    return hash;
  };
  const breakTie = (a: number, b: number): number =>
    (tiebreak && tiebreak[a] - tiebreak[b]) || contentHash(a) - contentHash(b) ||
    (visits && visits[a] - visits[b]) || (outcomes ? outcomes[a] - outcomes[b] : 0);

  const { offsets, order } = groupByEntity(id);
  const sortedTimes = takeNumbers(times, order);
  const contents = [
    ...categorical.map(({ codes }) => codes),
    ...values.map(({ data }) => data),
    ...[tiebreak, visits, outcomes].filter((data) => data !== undefined),
  ];
  let repeats = 0;
  for (let entity = 0; entity < id.names.length; entity++) {
    const [start, end] = [offsets[entity], offsets[entity + 1]];
    if (end - start <= SHORT_HISTORY) {
      insertionSort(sortedTimes, order, start, end, breakTie);
    } else {
      const events = order.subarray(start, end).sort((a, b) =>
        times[a] - times[b] || breakTie(a, b)
      );
      gather(times, events, sortedTimes.subarray(start, end));
    }
    // Equal events have equal hashes, so they are now neighbours.
    for (let at = start + 1; onRepeats && at < end; at++) {
      if (sortedTimes[at] !== sortedTimes[at - 1]) continue;
      if (areEqual(contents, order[at], order[at - 1])) repeats++;
    }
  }
  if (repeats > 0) onRepeats?.(repeats);
  return {
    ids: id.names,
    keys,
    offsets,
    clock,
    times: sortedTimes,
    tiebreak: tiebreak !== undefined,
    ...takeContents({ types, fields, values, visits, outcomes }, order),
  };
}

type Contents = Pick<EventLog, "types" | "fields" | "values" | "visits" | "outcomes">;

/** All that the given events hold but their times. Every column moves here, so they stay aligned. */
export function takeContents(contents: Contents, events: Int32Array): Contents {
  const { types, fields, values, visits, outcomes } = contents;
  const integers = (data: Int32Array) =>
    gather(data, events, sharedArray(Int32Array, events.length));
  return {
    types: types && { names: types.names, codes: integers(types.codes) },
    ...fields && { fields: fields.map((field) => ({ ...field, codes: integers(field.codes) })) },
    values: values.map(({ name, data }) => ({ name, data: takeNumbers(data, events) })),
    ...visits && { visits: integers(visits) },
    ...outcomes && { outcomes: integers(outcomes) },
  };
}

/** The given events' numbers, in memory that workers share. */
export function takeNumbers(data: Float64Array, events: Int32Array): Float64Array {
  return gather(data, events, sharedArray(Float64Array, events.length));
}

function areEqual(columns: ArrayLike<number>[], a: number, b: number): boolean {
  return columns.every((data) => Object.is(data[a], data[b]));
}

function gather<T extends Float64Array | Int32Array>(from: T, order: Int32Array, to: T): T {
  for (let i = 0; i < order.length; i++) to[i] = from[order[i]];
  return to;
}

/** Sorts `times` from `start` up to `end`, and the same stretch of `events` along with it. */
function insertionSort(
  times: Float64Array,
  events: Int32Array,
  start: number,
  end: number,
  breakTie: (a: number, b: number) => number,
): void {
  for (let next = start + 1; next < end; next++) {
    const time = times[next];
    const event = events[next];
    let at = next;
    for (; at > start && times[at - 1] >= time; at--) {
      if (times[at - 1] === time && breakTie(events[at - 1], event) <= 0) break;
      times[at] = times[at - 1];
      events[at] = events[at - 1];
    }
    times[at] = time;
    events[at] = event;
  }
}

/** A counting sort: the events of each entity together, and where each entity's start. */
function groupByEntity({ names, codes }: TextColumn): { offsets: Int32Array; order: Int32Array } {
  const offsets = sharedArray(Int32Array, names.length + 1);
  for (let event = 0; event < codes.length; event++) offsets[codes[event] + 1]++;
  for (let entity = 0; entity < names.length; entity++) offsets[entity + 1] += offsets[entity];
  const next = offsets.slice();
  const order = new Int32Array(codes.length);
  for (let event = 0; event < codes.length; event++) order[next[codes[event]]++] = event;
  return { offsets, order };
}
