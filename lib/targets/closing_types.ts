// Event types that close a case. An entity that has had one is easy to predict, and of no interest.
import { quote } from "shlex";
import { joined, percentage } from "../base/mod.ts";
import {
  type Dataset,
  entityCount,
  type EventLog,
  usualTimeSpan,
  withAllEvents,
} from "../events/mod.ts";
import { quantile } from "../stats/mod.ts";
import type { Examples } from "./examples.ts";
import { closingTimes } from "./until.ts";

/** A type is judged on at least this many entities, */
const FEWEST = 30;
/** of which this share may go on, as a few cases are reopened. */
const MOST_REOPENED = 0.03;
/** Where most events are the last anyway, being last says nothing of a type. */
const LEAST_FOLLOWED = 0.3;
/** An occurrence counts if the log goes on for longer than this share of the gaps between events. */
const GAP_QUANTILE = 0.95;
const MOST_GAPS = 100_000;

/** The types after which nothing follows, and those after which only these do. */
export function closingTypes(log: EventLog): string[] {
  const { types, times, offsets } = log;
  if (!types) return [];
  const stride = Math.ceil(times.length / MOST_GAPS);
  const gaps: number[] = [];
  for (let entity = 0, seen = 0; entity < entityCount(log); entity++) {
    for (let event = offsets[entity] + 1; event < offsets[entity + 1]; event++) {
      const gap = times[event] - times[event - 1];
      if (gap > 0 && seen++ % stride === 0) gaps.push(gap);
    }
  }
  if (gaps.length === 0) return [];
  const before = usualTimeSpan(log).last - quantile(Float64Array.from(gaps), GAP_QUANTILE);
  const last = followedOnlyBy(log, { allowed: new Set(), before });
  if (last.size === 0) return [];
  const closing = last.union(followedOnlyBy(log, { allowed: last, before }));
  return [...closing].map((code) => types.names[code]).sort();
}

/** The types whose first occurrence, if `before` that time, only `allowed` types come later than. */
function followedOnlyBy(
  log: EventLog,
  { allowed, before }: { allowed: Set<number>; before: number },
): Set<number> {
  const { offsets, times } = log;
  const { names, codes } = log.types!;
  const [judged, followed, opening] = [0, 0, 0].map(() => new Int32Array(names.length));
  const lastOwner = new Int32Array(names.length).fill(-1);
  for (let entity = 0; entity < entityCount(log); entity++) {
    const first = offsets[entity];
    let other = offsets[entity + 1] - 1;
    while (other > first && allowed.has(codes[other])) other--;
    for (let event = first; event < offsets[entity + 1] && times[event] < before; event++) {
      const code = codes[event];
      if (lastOwner[code] === entity) continue;
      lastOwner[code] = entity;
      judged[code]++;
      if (event === first) opening[code]++;
      // Beside closing types, a repeat of the type itself does not reopen a case.
      const repeats = allowed.size > 0 && onlyRepeats(codes, { from: event, to: other });
      if (times[other] > times[event] && !repeats) followed[code]++;
    }
  }
  const total = (counts: Int32Array): number => counts.reduce((a, b) => a + b, 0);
  if (allowed.size === 0 && total(followed) < LEAST_FOLLOWED * total(judged)) return new Set();
  return new Set(
    names.keys().filter((code) =>
      judged[code] >= FEWEST && followed[code] <= MOST_REOPENED * judged[code] &&
      opening[code] < judged[code] / 2
    ),
  );
}

function onlyRepeats(codes: Int32Array, { from, to }: { from: number; to: number }): boolean {
  for (let event = from; event <= to; event++) if (codes[event] !== codes[from]) return false;
  return true;
}

/** If some of these examples were closed already, a note with the `--until` that leaves them out. */
export function closedNotes(data: Dataset, { entities, times }: Examples): string[] {
  // A label without a time is about the whole history, its end included.
  if (data.labels && !data.labels.times) return [];
  const until = closingTypes(withAllEvents(data).log);
  if (until.length === 0) return [];
  const closed = closingTimes(data, { until });
  const share = entities.filter((entity, i) => closed[entity] < times[i]).length / times.length;
  if (share === 0) return [];
  // A comma separates the option's names, so a type's own is matched by `*`.
  const option = quote(until.map((name) => name.replaceAll(",", "*")).join());
  return [
    `Next to nothing else ever follows ${joined(until.map((name) => `"${name}"`), "or")}, and ` +
    `${percentage(share)} of the examples come after that, which flatters every model. To keep ` +
    `only open cases, give --until ${option}`,
  ];
}
