// The events that a row feature starts from: whole histories, or the events like the latest.
import { countBelow, indices, takeRows } from "../../base/mod.ts";
import { categoricalColumn, type EventLog, type Likeness } from "../../events/mod.ts";
import type { Examples } from "../../targets/mod.ts";
import { cached } from "../representation.ts";
import { logSteps, sharedCodes } from "./steps.ts";

/** Events and examples, in an order in which each example's share lies at or after the last one's. */
export interface Scope extends Examples {
  /** Places in the log. */
  events: Int32Array;
  /** For each example, its place among the examples as they were given. */
  rows: Int32Array;
  /** Where in the log its history starts, */
  born: Int32Array;
  /** and where it ends. */
  now: Int32Array;
  /** Where in the log each example's last `count` steps of this scope start. */
  stepsBack(count: number): Int32Array;
  /** The same for the steps of its whole history. */
  wholeStepsBack(count: number): Int32Array;
  /** For a place in the log for each example, the matching place in some of `events`. */
  rank(some: Int32Array, places: Int32Array): Int32Array;
  /** Those of `events` that are among some ascending places, if that is quick to find. */
  among?(places: Int32Array): Int32Array;
}

/** The histories of examples in order of entity and time, which end at `now`. */
export function wholeHistories(log: EventLog, examples: Examples & { now: Int32Array }): Scope {
  const { now } = examples;
  const born = takeRows(log.offsets, examples.entities);
  const stepsBack = (count: number): Int32Array => {
    const { stepOf, starts, depths } = logSteps(log);
    const places = born.slice();
    for (let i = 0; i < places.length; i++) {
      if (now[i] === born[i]) continue;
      const last = stepOf[now[i] - 1];
      if (count <= depths[last]) places[i] = starts[last + 1 - count];
    }
    return places;
  };
  const events = eventsBetween(born, now);
  const [rows, rank] = [indices(now.length), countBefore];
  const among = (places: Int32Array): Int32Array => {
    const near = places.subarray(countBelow(places, born[0]));
    return takeRows(near, eventsBetween(rank(near, born), rank(near, now)));
  };
  return { ...examples, events, rows, born, stepsBack, wholeStepsBack: stepsBack, rank, among };
}

/** The part of each history that is like its latest step. Examples of one value come together. */
export function alike(log: EventLog, whole: Scope, { field, followers }: Likeness): Scope {
  const column = categoricalColumn(log, field) ??
    { names: [], codes: new Int32Array(log.times.length).fill(-1) };
  const [{ stepOf, depths }, shared] = [logSteps(log), sharedCodes(log, column)];
  const known = new Map<Int32Array, Int32Array>();
  const keysOf = (some: Int32Array): Int32Array =>
    cached(known, some, () => {
      if (!followers) return takeRows(column.codes, some);
      const keys = takeRows(stepOf, some);
      for (let k = 0; k < keys.length; k++) {
        keys[k] = depths[keys[k]] > 0 ? shared[keys[k] - 1] : -1;
      }
      return keys;
    });
  const latest = whole.now.map((end, i) => end > whole.born[i] ? shared[stepOf[end - 1]] : -1);
  const codes = column.names.length;
  const rows = sortByCode(whole.rows, { keys: latest, codes }).sorted;
  const { sorted, offsets } = sortByCode(whole.events, { keys: keysOf(whole.events), codes });
  const events = sorted.subarray(offsets[0]);
  const [keys, born, now, entities] = [latest, whole.born, whole.now, whole.entities]
    .map((list) => takeRows(list, rows));

  const rank = (some: Int32Array, places: Int32Array): Int32Array => {
    const [own, counts] = [keysOf(some), new Int32Array(places.length)];
    for (let i = 0, k = 0; i < places.length; i++) {
      while (k < some.length && (own[k] - keys[i] || some[k] - places[i]) < 0) k++;
      counts[i] = k;
    }
    return counts;
  };
  const [origins, ends] = [rank(events, born), rank(events, now)];
  const stepsBack = (count: number): Int32Array =>
    ends.map((k, i) => {
      let place = now[i];
      for (let left = count; left > 0; left--) {
        if (k === origins[i]) return born[i];
        const step = stepOf[events[k - 1]];
        while (k > origins[i] && stepOf[events[k - 1]] === step) place = events[--k];
      }
      return place;
    });
  const wholeStepsBack = (count: number): Int32Array => takeRows(whole.stepsBack(count), rows);
  const times = takeRows(whole.times, rows);
  return { events, rows, born, now, entities, times, stepsBack, wholeStepsBack, rank };
}

/** A stable counting sort by keys from -1. Those of code `c` lie from `offsets[c]` to the next. */
export function sortByCode(
  items: Int32Array,
  { keys, codes }: { keys: Int32Array; codes: number },
): { sorted: Int32Array; offsets: Int32Array } {
  const offsets = new Int32Array(codes + 2);
  for (let k = 0; k < keys.length; k++) offsets[keys[k] + 2]++;
  for (let code = 1; code < offsets.length; code++) offsets[code] += offsets[code - 1];
  const sorted = new Int32Array(items.length);
  for (let k = 0; k < keys.length; k++) sorted[offsets[keys[k] + 1]++] = items[k];
  return { sorted, offsets };
}

/** The places that any of these ascending ranges holds, each once. */
function eventsBetween(firsts: Int32Array, ends: Int32Array): Int32Array {
  let count = 0;
  for (let i = 0, done = 0; i < ends.length; done = ends[i++]) {
    count += ends[i] - Math.max(firsts[i], done);
  }
  const events = new Int32Array(count);
  for (let i = 0, at = 0, event = 0; i < ends.length; i++) {
    for (event = Math.max(firsts[i], event); event < ends[i]; event++) events[at++] = event;
  }
  return events;
}

function countBefore(events: Int32Array, places: Int32Array): Int32Array {
  const counts = new Int32Array(places.length);
  for (let i = 0, k = 0; i < places.length;) {
    const place = places[i];
    while (k + 8 < events.length && events[k + 8] < place) k += 8;
    while (k < events.length && events[k] < place) k++;
    // Most filters keep few events, so that many examples in a row have one count.
    const next = k < events.length ? events[k] : 2 ** 31 - 1;
    do counts[i++] = k; while (i < places.length && places[i] <= next);
  }
  return counts;
}
