// `--at`: an example at every occurrence of an event, with the history strictly before it.
import { whole } from "../base/mod.ts";
import { type Dataset, ownersOf, seenBefore } from "../events/mod.ts";
import { type Examples, examplesWhere } from "./examples.ts";
import { occurrences } from "./occurrences.ts";
import type { Scoring, TargetSettings } from "./target.ts";

/** How occurrences are scored: each while its outcome is still to come. */
export const OPEN_OCCURRENCES = {
  timed: true,
  goesStale: true,
  none: "no occurrence with a history is still open",
} satisfies Partial<Scoring>;

/** Each distinct time at which an entity had the event, with a note on those that had no history. */
export function momentsAt(
  data: Dataset,
  { at, scoring }: TargetSettings,
): Examples & { notes: string[] } {
  const { offsets, times } = occurrences(data.log, at!, { mayLack: scoring });
  const entities = ownersOf({ offsets });
  const distinct = examplesWhere(
    { entities, times },
    (entity, time, i) => entity !== entities[i - 1] || time !== times[i - 1],
  );
  const moments = examplesWhere(distinct, (entity, time) => seenBefore(data, entity, time));
  const bare = distinct.times.length - moments.times.length;
  const note = `Occurrences left out for having no history before them: ${whole(bare)}.`;
  return { ...moments, notes: bare > 0 ? [note] : [] };
}
