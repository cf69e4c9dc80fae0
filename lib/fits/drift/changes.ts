// The changes that make a score wrong: other units, and history that is cut off.
import { takeRows, whole } from "../../base/mod.ts";
import { dayLength, formatInstant, spellDuration } from "../../events/mod.ts";
import { ascendingOrder, quantile } from "../../stats/mod.ts";
import {
  ageOf,
  factsOf,
  gapEnds,
  type Histories,
  periodOf,
  periodTotals,
  valueEnds,
} from "./histories.ts";
import type { Ends, InputSummary } from "./input_summary.ts";
import { countOf, FEWEST, foldOf, ratioOf, sizesOf, unitFactor } from "./sizes.ts";
import { overlapOf, sketchOf } from "./sketch.ts";

/** A change that `score` refuses. `name` is what `--accept-drift` calls it. */
export type Change = { name: string; found: string; remedy: string };

/** On the very same rows, a value has another unit if it is this many times off throughout, */
const LEAST_EXACT = 1.05;
/** to within this factor, which allows for rounding. */
const ROUNDING = 1.01;
/** An export may be this much shorter than the fit's own, as months and holidays differ. */
const SHORTER = 0.9;
/** History is cut off if this share of the entities has lost some. */
const LEAST_CUT = 0.05;

function otherUnit(name: string, { what, factor }: { what: string; factor: number }): Change {
  const fold = Number(foldOf(factor).toPrecision(2));
  const size = `${fold < 100 ? fold : whole(fold)} times ${factor > 1 ? "larger" : "smaller"}`;
  return {
    name,
    found: `${what} about ${size} than in training, as if in another unit`,
    remedy: "Export it in the unit of training, or fit again",
  };
}

/** The factor by which both ends of the histories have moved, if they have. */
function endsFactor(before: Ends, now: { first: number[]; latest: number[] }): number | undefined {
  const factor = unitFactor(before.first, sizesOf(now.first));
  const latest = ratioOf(before.latest, sizesOf(now.latest));
  return factor && foldOf(latest / factor) < Math.sqrt(foldOf(factor)) ? factor : undefined;
}

/**
 * The factor by which a value has moved since the fit: for all entities that had it since, or for
 * ever fewer of the newest.
 */
function recentFactor(
  now: Histories,
  { known, ...value }: { known: Ends; column: number; type?: string; since: number },
): number | undefined {
  const { latest, times } = valueEnds(now, value);
  const inOrder = takeRows(Float64Array.from(latest), ascendingOrder(Float64Array.from(times)));
  for (let count = inOrder.length; count >= FEWEST; count = Math.floor(count / Math.SQRT2)) {
    const newest = inOrder.slice(-count);
    const factor = unitFactor(known.latest, sizesOf(newest));
    if (!factor) continue;
    // Rent at the end of a month is far from the usual payment too, but many had paid as much before.
    const middle = quantile(newest.map(Math.abs), 0.5);
    const keeps = (size: number): boolean => factor > 1 ? size >= middle : size <= middle;
    const earlier = valueEnds(now, { ...value, since: undefined, before: value.since, keeps });
    if (count > 4 * earlier.latest.length) return factor;
  }
}

/** The values that are in another unit, throughout or since the fit. */
export function valueChanges(before: InputSummary, now: Histories): Change[] {
  const periods = periodTotals(now, before);
  const same = before.periods.flatMap((old, p) =>
    old.checksum === periods[p]?.checksum ? [[old.totals, periods[p].totals]] : []
  );
  return now.data.log.values.flatMap(({ name }, column) => {
    const known = before.values[column];
    if (!known) return [];
    const ratios = same.map(([old, fresh]) => fresh[column] / old[column])
      .filter((ratio) => ratio > 0 && ratio < Infinity);
    const exact = ratios.length > 1 && foldOf(ratios[0]) >= LEAST_EXACT &&
      ratios.every((ratio) => foldOf(ratio / ratios[0]) <= ROUNDING);
    const { type } = known;
    const factor = exact ? ratios[0] : endsFactor(known, valueEnds(now, { column, type }));
    if (factor) return otherUnit(name, { what: `"${name}" is`, factor });

    // A running total grows by itself, so its recent values prove nothing.
    if (!(foldOf(ratioOf(known.first, known.latest)) < 2)) return [];
    const recent = recentFactor(now, { known, column, type, since: before.end });
    return recent ? otherUnit(name, { what: `since the fit, "${name}" is`, factor: recent }) : [];
  });
}

/** The numeric attributes that are in another unit. */
export function attributeChanges(before: InputSummary, now: Histories): Change[] {
  const facts = factsOf(now);
  // A tenure or a lifetime total is small for new entities, and large for old ones.
  const aging = ageOf(now) / before.age;
  return before.attributes.flatMap(({ name, sizes }) => {
    const found = [...facts].find(([other]) => other.toLowerCase() === name.toLowerCase());
    const factor = found && unitFactor(sizes, sizesOf(found[1]));
    if (!factor || (factor < 1 ? aging < 0.5 : aging > Math.sqrt(factor))) return [];
    return otherUnit(name, { what: `the attribute "${name}" is`, factor });
  });
}

/** Numeric time in another unit. */
export function clockChanges(before: InputSummary, now: Histories): Change[] {
  if (now.data.log.clock === "calendar") return [];
  const gaps = gapEnds(now);
  const factor = endsFactor(before.gaps, gaps);
  // Most new entities have had no second event yet, and those that have were quick.
  const seen = gaps.first.length / now.all.length / (countOf(before.gaps.first) / before.entities);
  if (!factor || (factor < 1 && seen < 0.5)) return [];
  const name = now.data.reading?.time ?? "time";
  return [otherUnit(name, { what: `the gaps between the times in "${name}" are`, factor })];
}

/**
 * An export that starts after events which the fit saw of these same entities, and which it reads
 * `back` to. New entities had no such events. A fit on a rolling export needs only its length.
 */
export function historyChanges(
  before: InputSummary,
  { now, back }: { now: Histories; back: number },
): Change[] {
  const { log, reading } = now.data;
  const [trained, given] = [before.end - before.start, now.end - now.start];
  const needed = Math.min(back, trained);
  const earlier = before.periods.slice(0, Math.max(0, periodOf(now.start, before))).at(-1);
  if (!earlier || given >= SHORTER * needed) return [];
  const lost = overlapOf(earlier.begun, sketchOf(now.all.map(({ entity }) => log.keys[entity])));
  // Five standard errors, and three more entities for the collisions of small sets.
  if (!(lost.count >= Math.max(3 + 5 * lost.error, LEAST_CUT * now.all.length))) return [];
  const day = dayLength(log.clock);
  const length = (span: number): string =>
    spellDuration(span > day ? Math.round(span / day) * day : span, log.clock);
  const share = Math.min(100, Math.round(100 * lost.count / now.all.length));
  return [{
    name: "history",
    found: `"${reading?.time ?? "time"}" starts at ${formatInstant(now.start, log.clock)}, which ` +
      `cuts off earlier events of about ${share}% of the entities or more. That leaves ` +
      `${length(given)} of history, and the fit reads ${length(needed)}`,
    remedy: "Export that much history, or fit again on an export of this length",
  }];
}
