// Which events a row feature aggregates: a filter's events, and each example's window on them.
import { takeRows } from "../../base/mod.ts";
import {
  categoricalColumn,
  dayLength,
  type EventLog,
  historyEnd,
  type Match,
  type RowFeature,
  type TextColumn,
} from "../../events/mod.ts";
import type { Examples } from "../../targets/mod.ts";
import { cached } from "../representation.ts";
import { alike, type Scope, sortByCode, wholeHistories } from "./scopes.ts";
import { logSteps } from "./steps.ts";

/** Some events, and each example's share of them. The last three lists ascend. */
export interface Selection {
  /** The examples, in the order of these lists. */
  scope: Scope;
  /** Places in the log. */
  events: Int32Array;
  /** For each example, where in `events` its history starts, */
  origins: Int32Array;
  /** where its window starts, */
  firsts: Int32Array;
  /** and where it ends. */
  ends: Int32Array;
}

/** Gives the selection of a filter and a window. */
export type Select = (
  feature: Pick<RowFeature, "where" | "window" | "like" | "of" | "latest">,
) => Selection;

/** A filter's events, with what has been worked out of them so far. */
interface Subset {
  events: Int32Array;
  /** For each categorical column, the subset of each code. */
  parts: Map<string | undefined, (code: number) => Subset>;
  /** The subsets that have a value, or that follow a step of some kind. */
  filtered: Map<string, Subset>;
  /** For a place in the log for each example, the matching place in `events`. */
  ranks: Map<Int32Array, Int32Array>;
}

/**
 * Selections for examples in order of entity and time. An entity's examples share its history,
 * which is read once for each column that filters it, however many values are asked for.
 */
export function selector(log: EventLog, examples: Examples, codes: Map<Match, number>): Select {
  const whole = wholeHistories(log, { ...examples, now: placesBefore(log, examples, 0) });
  const selectors = new Map<string, Select>();
  return (feature) => {
    const { like } = feature;
    const key = like ? `${like.followers} ${like.field ?? ""}` : "";
    const create = () => selectorIn(like ? alike(log, whole, like) : whole, { log, codes });
    return cached(selectors, key, create)(feature);
  };
}

function selectorIn(
  scope: Scope,
  { log, codes }: { log: EventLog; codes: Map<Match, number> },
): Select {
  const all = subsetOf(scope.events);
  const [byDays, bySteps] = [new Map<number, Int32Array>(), new Map([[0, scope.now]])];
  const daysBack = (days: number) => cached(byDays, days, () => placesBefore(log, scope, days));
  const stepsBack = (count: number) => cached(bySteps, count, () => scope.stepsBack(count));
  const floors = new Map<number, Int32Array>();

  const narrow = ({ events, parts, filtered }: Subset, match: Match): Subset => {
    const { field, value, back } = match;
    const column = categoricalColumn(log, field);
    const code = cached(codes, match, () => column?.names.indexOf(value) ?? -1);
    if (!column || code < 0) return subsetOf(new Int32Array(0));
    if (!back) return cached(parts, field, () => partition(events, column))(code);
    const find = () => subsetOf(following(events, { log, column, code, back }));
    return cached(filtered, `${back} ${code} ${field ?? ""}`, find);
  };
  const valued = (subset: Subset, of: string): Subset =>
    cached(subset.filtered, `value ${of}`, () => {
      const column = log.values.find(({ name }) => name === of);
      if (!column) return subset;
      const listed = subset === all && scope.among &&
        cached(cached(SPARSE, log, () => new Map()), of, () => sparsePlaces(column.data));
      const events = listed ? scope.among!(listed) : present(subset.events, column.data);
      return events.length < subset.events.length ? subsetOf(events) : subset;
    });
  return ({ where = [], window: { days, steps, skip = 0 } = {}, of, like, latest }) => {
    const matching = where.reduce(narrow, all);
    const { events, ranks } = of === undefined ? matching : valued(matching, of);
    const rank = (places: Int32Array) => cached(ranks, places, () => scope.rank(events, places));
    const start = days !== undefined
      ? daysBack(days)
      : steps
      ? stepsBack(steps + skip)
      : scope.born;
    const [origins, firsts, ends] = [rank(scope.born), rank(start), rank(stepsBack(skip))];
    if (latest === undefined) return { scope, events, origins, firsts, ends };
    // An event that is chosen by the steps before it needs those to be among the latest too.
    const behind = Math.max(like?.followers ? 1 : 0, ...where.map(({ back = 0 }) => back));
    const count = Math.max(0, latest - behind);
    const floor = rank(cached(floors, count, () => scope.wholeStepsBack(count)));
    return { scope, events, origins, firsts: atLeast(firsts, floor), ends: atLeast(ends, floor) };
  };
}

/** Where each example's history ended so many days before its time. */
function placesBefore(log: EventLog, { entities, times }: Examples, days: number): Int32Array {
  const length = days * dayLength(log.clock);
  const places = new Int32Array(entities.length);
  for (let i = 0; i < places.length; i++) {
    places[i] = historyEnd(log, entities[i], times[i] - length);
  }
  return places;
}

function atLeast(places: Int32Array, floor: Int32Array): Int32Array {
  const raised = new Int32Array(places.length);
  for (let i = 0; i < places.length; i++) raised[i] = Math.max(places[i], floor[i]);
  return raised;
}

function subsetOf(events: Int32Array): Subset {
  return { events, parts: new Map(), filtered: new Map(), ranks: new Map() };
}

/** The events of each code, in the order that they had. */
function partition(events: Int32Array, { names, codes }: TextColumn): (code: number) => Subset {
  const keys = takeRows(codes, events);
  const { sorted, offsets } = sortByCode(events, { keys, codes: names.length });
  const parts = new Map<number, Subset>();
  return (code) =>
    cached(parts, code, () => subsetOf(sorted.subarray(offsets[code], offsets[code + 1])));
}

/** The places of each value's numbers, if it is mostly missing, as readings often are. */
const SPARSE = new WeakMap<EventLog, Map<string, Int32Array | undefined>>();

function sparsePlaces(values: Float64Array): Int32Array | undefined {
  let count = 0;
  for (let k = 0; k < values.length; k++) count += +(values[k] === values[k]);
  if (count > values.length / 3) return undefined;
  const places = new Int32Array(count + 1);
  for (let k = 0, at = 0; k < values.length; k++) places[at] = k, at += +(values[k] === values[k]);
  return places.subarray(0, count);
}

/** The events whose value is not missing. */
function present(events: Int32Array, values: Float64Array): Int32Array {
  const kept = new Int32Array(events.length);
  let count = 0;
  for (let k = 0; k < events.length; k++) {
    // No branch, as the processor cannot guess which are missing.
    const value = values[kept[count] = events[k]];
    count += +(value === value);
  }
  return kept.subarray(0, count);
}

/** The events that come `back` steps after a step with this code. */
function following(
  events: Int32Array,
  { log, column: { codes }, code, back }: {
    log: EventLog;
    column: TextColumn;
    code: number;
    back: number;
  },
): Int32Array {
  const { stepOf, starts, depths } = logSteps(log);
  const kept = new Int32Array(events.length);
  let count = 0;
  for (let k = 0, step = -1, found = false; k < events.length; k++) {
    if (stepOf[events[k]] !== step) {
      step = stepOf[events[k]];
      found = false;
      if (depths[step] < back) continue;
      const end = starts[step - back + 1];
      for (let event = starts[step - back]; event < end; event++) found ||= codes[event] === code;
    }
    if (found) kept[count++] = events[k];
  }
  return kept.subarray(0, count);
}
