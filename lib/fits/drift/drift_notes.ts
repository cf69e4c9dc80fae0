// Milder drift: at most one note for each kind, and only on what is both large and beyond chance.
import { joined, percentage } from "../../base/mod.ts";
import { categoriesOf, spellDuration } from "../../events/mod.ts";
import { mean, quantile } from "../../stats/mod.ts";
import { activityOf, factsOf, type Histories, mixOf, rankOf, valueEnds } from "./histories.ts";
import type { InputSummary, Level } from "./input_summary.ts";

/** Standard errors. It is strict because many columns are tested every night. */
const DEVIATIONS = 4;
/** A share must move by this much to be worth a note, */
const LEAST_SHIFT = 0.1;
/** and the mean score by this many of its standard deviations. */
const LEAST_SCORE_SHIFT = 0.25;
/** Fewer entities say nothing of a distribution. */
const FEWEST = 20;
/** A note names this many columns. */
const NAMED = 3;

/** A number to three significant digits. */
export function figure(value: number): string {
  return String(Number(value.toPrecision(3)));
}

/** A two-sample test of proportions. */
function sharesDiffer([a, b]: number[], [m, n]: number[]): boolean {
  const pooled = (a * m + b * n) / (m + n);
  const error = Math.sqrt(pooled * (1 - pooled) * (1 / m + 1 / n));
  return Math.min(m, n) >= FEWEST && Math.abs(a - b) >= Math.max(LEAST_SHIFT, DEVIATIONS * error);
}

/** Mood's median test. */
function hasMoved({ count, median, rank }: Level, numbers: ArrayLike<number>): boolean {
  return sharesDiffer([rank, rankOf(numbers, median)], [count, numbers.length]);
}

function noteOn(opening: string, items: string[]): string[] {
  const more = items.length > NAMED ? [`${items.length - NAMED} more`] : [];
  return items.length > 0 ? [`${opening} ${joined([...items.slice(0, NAMED), ...more])}.`] : [];
}

/** The values and numeric attributes that have moved. */
export function valueNotes(before: InputSummary, now: Histories): string[] {
  const facts = factsOf(now);
  const columns = [
    ...now.data.log.values.slice(0, before.values.length).map(({ name }, column) => {
      const { level, type } = before.values[column];
      return { name, level, numbers: valueEnds(now, { column, type, zeros: true }).latest };
    }),
    ...before.attributes.map(({ name, level }) => ({
      name,
      level,
      numbers: facts.get(name) ?? [],
    })),
  ];
  const moved = columns.filter(({ level, numbers }) => hasMoved(level, numbers));
  return noteOn(
    "Drift in values:",
    moved.map(({ name, level, numbers }) => {
      const median = quantile(numbers, 0.5);
      const [what, old, fresh] = figure(median) === figure(level.median)
        ? ["mean", level.mean, mean(numbers)] as const
        : ["median", level.median, median] as const;
      return `"${name}" has a ${what} of ${figure(fresh)} (${figure(old)} in training)`;
    }),
  );
}

/** For the type and each field, the value whose share has moved most. */
export function mixNotes(before: InputSummary, now: Histories): string[] {
  const moved = categoriesOf(now.data.log).flatMap((column, c) => {
    const [{ names = [], shares = [] } = {}, mix] = [before.mixes[c], mixOf(now, column)];
    const of = column.name === undefined ? "" : `${column.name} `;
    return names.map((name, i) => ({ name, old: shares[i], fresh: mix.get(name) ?? 0 }))
      .filter(({ old, fresh }) => sharesDiffer([old, fresh], [before.entities, now.all.length]))
      .sort((a, b) => Math.abs(b.fresh - b.old) - Math.abs(a.fresh - a.old)).slice(0, 1)
      .map(({ name, old, fresh }) =>
        `${of}${JSON.stringify(name)} is ${percentage(fresh)} (${percentage(old)} in training)`
      );
  });
  return noteOn("Drift in the mix of latest events:", moved);
}

/** Whether entities are busier or quieter. */
export function activityNotes({ activity }: InputSummary, now: Histories): string[] {
  const counts = activityOf(now, activity.window);
  if (!hasMoved(activity, counts)) return [];
  return [
    `Drift in activity: an entity has ${figure(mean(counts))} events on average in its last ` +
    `${spellDuration(activity.window, now.data.log.clock)} (${figure(activity.mean)} in training).`,
  ];
}

/** Whether the mean of these predictions, which are of so many `entities`, has moved. */
export function scoreNotes(
  { scores: before }: InputSummary,
  { scores, entities }: { scores: Float32Array; entities: number },
): string[] {
  if (!before || Math.min(before.count, entities) < FEWEST) return [];
  const chance = DEVIATIONS * Math.sqrt(1 / before.count + 1 / entities);
  const [now, least] = [mean(scores), before.deviation * Math.max(LEAST_SCORE_SHIFT, chance)];
  if (!(Math.abs(now - before.mean) > least) || figure(now) === figure(before.mean)) return [];
  return [`Drift in scores: their mean is ${figure(now)} (${figure(before.mean)} at the fit).`];
}
