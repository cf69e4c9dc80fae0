// A store hands out a dataset's entities, so that only those in use need be in memory.
import { countBelow, indices, takeRows } from "../base/mod.ts";
import type { Attributes } from "./attributes.ts";
import type { Dataset } from "./dataset.ts";
import { entityCount, type EventLog } from "./event_log.ts";
import { joinLogs } from "./join_logs.ts";
import type { Labels } from "./labels.ts";

/** The events of a log, wherever they lie. */
export interface EntityStore extends Pick<EventLog, "keys" | "offsets"> {
  /** The log of some entities, which are given in ascending order. */
  logOf(entities: Int32Array): EventLog;
}

const STORED = new WeakMap<object, { store: EntityStore; rest: Omit<Dataset, "log"> }>();

/** A dataset whose events are in a store. Its whole `log` is loaded only if someone reads it. */
export function storedDataset(store: EntityStore, rest: Omit<Dataset, "log">): Dataset {
  let log: EventLog | undefined;
  const data = {
    ...rest,
    get log() {
      return log ??= store.logOf(indices(store.keys.length));
    },
  };
  STORED.set(data, { store, rest });
  return data;
}

/** Whether a value is a dataset that {@linkcode storedDataset} made. */
export function isStored(data: object): boolean {
  return STORED.has(data);
}

/** The store of any dataset. */
export function storeOf(data: Dataset): EntityStore {
  const stored = STORED.get(data);
  if (stored) return stored.store;
  const { log } = data;
  return { keys: log.keys, offsets: log.offsets, logOf: (entities) => takeLog(log, entities) };
}

/** Whether {@linkcode takeEntities} can divide this data. A company's files are always whole. */
export function isDivisible(data: Dataset): boolean {
  return !data.lifetimes && !data.sideLogs && !data.profile && !data.fullLog;
}

/** How many events some entities have. */
export function eventsOf({ offsets }: Pick<EventLog, "offsets">, entities: Int32Array): number {
  return entities.reduce((sum, entity) => sum + offsets[entity + 1] - offsets[entity], 0);
}

/** The data of some entities alone, which are given in ascending order. */
export function takeEntities(data: Dataset, entities: Int32Array): Dataset {
  const { attributes, labels } = data;
  return {
    ...STORED.get(data)?.rest ?? data,
    log: storeOf(data).logOf(entities),
    ...attributes && { attributes: takeAttributes(attributes, entities) },
    ...labels && { labels: takeLabels(labels, entities) },
  };
}

/** All the entities in order, in blocks of at most so many `entities`, and about so many `events`. */
export function blocksOf(data: Dataset, most: { entities: number; events: number }): Int32Array[] {
  const { keys: { length }, offsets } = storeOf(data);
  const [all, blocks] = [indices(length), [] as Int32Array[]];
  if (!isDivisible(data)) return [all];
  for (let first = 0, end = 1; first < length; first = end++) {
    while (
      end < length && end - first < most.entities &&
      offsets[end + 1] - offsets[first] <= most.events
    ) end++;
    blocks.push(all.subarray(first, end));
  }
  return blocks;
}

function takeLog(log: EventLog, entities: Int32Array): EventLog {
  if (entities.length === entityCount(log)) return log;
  const size = { entities: entities.length, events: eventsOf(log, entities) };
  return joinLogs([{ log, entities }], { like: log, ...size });
}

function takeAttributes(attributes: Attributes, entities: Int32Array): Attributes {
  const { rows, columns } = attributes;
  const taken = takeLog({ ...rows, values: columns }, entities);
  return {
    ...attributes,
    rows: { ...taken, values: [] },
    columns: columns.map((column, c) => ({ ...column, data: taken.values[c].data })),
  };
}

function takeLabels(labels: Labels, entities: Int32Array): Labels {
  const { times, values: { columns, data }, group } = labels;
  // Both lists ascend, so one walk pairs them.
  const [rows, places]: number[][] = [[], []];
  let row = countBelow(labels.entities, entities[0]);
  for (let place = 0; row < labels.entities.length && place < entities.length;) {
    if (labels.entities[row] > entities[place]) place++;
    else if (labels.entities[row++] === entities[place]) {
      rows.push(row - 1);
      places.push(place);
    }
  }
  return {
    ...labels,
    entities: Int32Array.from(places),
    times: times && takeRows(times, rows),
    values: { rows: rows.length, columns, data: takeRows(data, rows, columns) },
    group: group && { ...group, keys: Uint32Array.from(entities, (entity) => group.keys[entity]) },
  };
}
