import { InputError, listChoices } from "../../base/mod.ts";
import { entityCount, type EventLog, historyEnd, type Timeline } from "../../events/mod.ts";

/** When each entity had the event of this name. A log that is only scored `mayLack` it. */
export function occurrences(log: EventLog, name: string, { mayLack = false } = {}): Timeline {
  const { types } = log;
  if (!types) {
    throw new InputError(
      `Cannot find the event "${name}": the log has no event types. Name their column with --event`,
    );
  }
  const code = types.names.indexOf(name.normalize());
  if (code < 0 && !mayLack) {
    throw new InputError(
      `Cannot find the event "${name}": the log has ${listChoices(name, types.names)}`,
    );
  }
  const offsets = new Int32Array(log.offsets.length);
  const times: number[] = [];
  for (let entity = 0; entity < entityCount(log); entity++) {
    for (let event = log.offsets[entity]; event < log.offsets[entity + 1]; event++) {
      if (types.codes[event] === code) times.push(log.times[event]);
    }
    offsets[entity + 1] = times.length;
  }
  return { offsets, times: Float64Array.from(times) };
}

/** An entity's first time at or after `from`; Infinity if it has none. */
export function nextTime(timeline: Timeline, entity: number, from = -Infinity): number {
  const place = historyEnd(timeline, entity, from);
  return place < timeline.offsets[entity + 1] ? timeline.times[place] : Infinity;
}
