import { InputError, listChoices, type Matrix } from "../base/mod.ts";
import {
  type Dataset,
  entityCount,
  type EventLog,
  historyEnd,
  spellDuration,
} from "../events/mod.ts";
import type { Examples, Task } from "./examples.ts";

/** What to predict, as plain data. */
export interface TargetSettings {
  /** As `--target` spells it, or `churn` for a company's subscriptions. */
  target: string;
  /** The length of the outcome window. */
  horizon: number;
  /** Score only entities that were active this recently. */
  activeWithin?: number;
  /** Whether the data is only scored, so that it need not hold the target's event. */
  scoring?: boolean;
}

/** Turns data and a cut-off into examples with labels. */
export interface Target {
  /** What kind of thing is predicted. */
  task: Task;
  /** The outcome in words, to follow "whether each entity". */
  outcome: string;
  /** The length of the outcome window. */
  horizon: number;
  /** How recently an entity must have been active to be scored, if that is asked. */
  activeWithin?: number;
  /** Whether an entity is scored at a cut-off. It may look only at what came before. */
  scored(entity: number, cutOff: number): boolean;
  /** The label of an entity whose outcome window starts at `cutOff`. */
  label(entity: number, cutOff: number): number;
}

/** Every entity that a target scores at each of the cut-offs, which ascend. */
export function examplesAt(log: EventLog, target: Target, cutOffs: number[]): Examples {
  const entities = new Int32Array(entityCount(log) * cutOffs.length);
  const times = new Float64Array(entities.length);
  let count = 0;
  for (let entity = 0; entity < entityCount(log); entity++) {
    for (const cutOff of cutOffs) {
      if (!target.scored(entity, cutOff)) continue;
      entities[count] = entity;
      times[count++] = cutOff;
    }
  }
  return { entities: entities.slice(0, count), times: times.slice(0, count) };
}

/** The outcome of each example. */
export function labelsOf(target: Target, { entities, times }: Examples): Matrix {
  const data = new Float32Array(entities.length).map((_, i) => target.label(entities[i], times[i]));
  return { rows: entities.length, columns: 1, data };
}

const BINARY: Task = { head: "binary", responses: ["score"] };

/** Whether an entity has an event, or a company's usage, from `from` until just before `to`. */
export function activeIn(
  { log, subscriptions }: Dataset,
  entity: number,
  { from, to }: { from: number; to: number },
): boolean {
  const has = (of: EventLog): boolean => historyEnd(of, entity, from) < historyEnd(of, entity, to);
  return has(log) || (subscriptions !== undefined && has(subscriptions.usage));
}

/** Reads a target as `--target` spells it. */
export function parseTarget(data: Dataset, settings: TargetSettings): Target {
  const target = namedTarget(data, settings);
  const { activeWithin } = settings;
  if (activeWithin === undefined) return target;
  const scored = (entity: number, to: number): boolean =>
    activeIn(data, entity, { from: to - activeWithin, to }) && target.scored(entity, to);
  return { ...target, activeWithin, scored };
}

function namedTarget(data: Dataset, { target, horizon, scoring }: TargetSettings): Target {
  const { log, subscriptions } = data;
  const within = `within ${spellDuration(horizon, log.clock)}`;
  const seen = (entity: number, cutOff: number): boolean =>
    historyEnd(log, entity, cutOff) > log.offsets[entity];
  const windowOf = (
    entity: number,
    cutOff: number,
  ): [number, number] => [
    historyEnd(log, entity, cutOff),
    historyEnd(log, entity, cutOff + horizon),
  ];
  const [, kind, name] = /^([^:]*)(?::(.*))?$/s.exec(target)!;

  if (target === "churn" && subscriptions) {
    const { signup, churn } = subscriptions;
    return {
      task: BINARY,
      outcome: `leaves ${within}`,
      horizon,
      scored: (entity, cutOff) => signup[entity] < cutOff && churn[entity] >= cutOff,
      label: (entity, cutOff) => Number(churn[entity] < cutOff + horizon),
    };
  }
  if (target === "inactive") {
    return {
      task: BINARY,
      outcome: `has no event ${within}`,
      horizon,
      scored: seen,
      label(entity, cutOff) {
        const [first, end] = windowOf(entity, cutOff);
        return Number(first === end);
      },
    };
  }
  if ((kind === "event" || kind === "next") && name) {
    const count = typeCounter(log, name, { mayLack: scoring });
    const notYet = (entity: number, cutOff: number): boolean =>
      seen(entity, cutOff) && count(log.offsets[entity], historyEnd(log, entity, cutOff)) === 0;
    return {
      task: BINARY,
      outcome: `has ${kind === "event" ? "a first" : "a"} "${name}" event ${within}`,
      horizon,
      scored: kind === "event" ? notYet : seen,
      label: (entity, cutOff) => Number(count(...windowOf(entity, cutOff)) > 0),
    };
  }
  const choices = `event:NAME, next:NAME${subscriptions ? ", churn" : ""} or inactive`;
  throw new InputError(`Cannot read --target "${target}": it must be ${choices}`);
}

/** Counts the events of one type from `first` up to `end`. */
function typeCounter(
  { types }: EventLog,
  name: string,
  { mayLack = false },
): (first: number, end: number) => number {
  if (!types) {
    throw new InputError(
      `Cannot find the event "${name}": the log has no event types. Name their column with --event`,
    );
  }
  const code = types.names.indexOf(name.normalize());
  if (code < 0 && !mayLack) {
    throw new InputError(
      `Cannot find the event "${name}" of --target: the log has ${listChoices(name, types.names)}`,
    );
  }
  return (first, end) => {
    let count = 0;
    for (let event = first; event < end; event++) if (types.codes[event] === code) count++;
    return count;
  };
}
