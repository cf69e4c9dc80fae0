// An export often holds today's status, which was written after the outcomes that it would predict.
import { columnOf, indices, InputError, listChoices, mix, splitSeed } from "../base/mod.ts";
import type { Dataset } from "../events/mod.ts";
import { chanceVariance, quantile, rankScores, rocAuc } from "../stats/mod.ts";
import { type Labelled, takeExamples } from "./examples.ts";
import { attributeValues } from "./representations/attributes.ts";
import { sampleExamples } from "./sampling.ts";

/** An attribute with this AUC on its own nearly separates the labels. */
const SEPARATES = 0.9;
/** It must also be this many standard errors above chance, which a handful of labels cannot be. */
const STANDARD_ERRORS = 3;
const [MOST_EXAMPLES, FOLDS, BINS] = [20_000, 5, 16];
const SEED = splitSeed(0, "giveaway folds");

/** Refuses undated attributes that alone nearly separate training labels, unless they are `safe`. */
export function refuseGiveaways(
  { log, attributes }: Dataset,
  { examples, safe }: { examples: Labelled; safe: string[] },
): void {
  const names = attributes?.columns.map(({ name }) => name) ?? [];
  const unknown = safe.find((name) => !names.includes(name));
  if (unknown !== undefined) {
    const known = attributes
      ? `the attributes are ${listChoices(unknown, names)}`
      : "there are no attributes. Give their file with --attributes";
    throw new InputError(`Cannot find "${unknown}" of --safe-attributes: ${known}`);
  }
  if (!attributes || attributes.dated) return;

  // Today's status tells most about the latest snapshot, and earlier ones would dilute it.
  const { times } = examples;
  const last = times.reduce((a, b) => Math.max(a, b));
  const latest = indices(times.length).filter((i) => times[i] === last);
  const sets =
    (latest.length < times.length ? [takeExamples(examples, latest), examples] : [examples])
      .flatMap(halves);
  const found = new Map<string, number>();
  for (const set of sets) {
    const sample = sampleExamples(set, { log, limit: MOST_EXAMPLES, balance: true }).examples;
    const labels = sample.labels.data;
    const folds = sample.entities.map((entity) => (mix(SEED, log.keys[entity]) >>> 0) % FOLDS);
    const bar = Math.max(SEPARATES, 0.5 + STANDARD_ERRORS * chanceError(sample.entities, labels));
    for (const column of attributes.columns.filter(({ name }) => !safe.includes(name))) {
      const values = attributeValues(sample, { attributes, column });
      const auc = aucAlone(values, { labels, folds, ordered: column.kind !== "category" });
      if (auc >= bar) found.set(column.name, auc);
    }
  }
  if (found.size === 0) return;
  const listed = [...found].map(([name, auc]) => `"${name}" (AUC ${auc.toFixed(2)})`).join(", ");
  throw new InputError(
    `Cannot use the undated attribute${found.size > 1 ? "s" : ""} ${listed}: alone, such a ` +
      "column nearly separates the training labels, so it was probably written after the outcome. " +
      "Remove it, or date the rows with --valid-from. If it was known beforehand, give " +
      `--safe-attributes ${[...safe, ...found.keys()].join(",")}`,
  );
}

/** Each column of labels as a yes or no: whether it is in the upper half of its values. */
function halves(examples: Labelled): Labelled[] {
  const { rows, columns } = examples.labels;
  return Array.from({ length: columns }, (_, column) => {
    const values = columnOf(examples.labels, column);
    const middle = quantile(values.filter(Number.isFinite), 0.5);
    const topHeavy = !values.some((value) => value > middle);
    const upper = values.map((value) => Number(topHeavy ? value === middle : value > middle));
    const known = indices(rows).filter((row) => !Number.isNaN(values[row]));
    return takeExamples({ ...examples, labels: { rows, columns: 1, data: upper } }, known);
  });
}

/** The standard error of the AUC of a random score, over entities. */
function chanceError(entities: Int32Array, labels: Float32Array): number {
  const [n, p] = [0, 1].map((label) =>
    new Set(entities.filter((_, i) => labels[i] === label)).size
  );
  return Math.sqrt(chanceVariance(p, n));
}

interface Judging {
  labels: Float32Array;
  folds: Int32Array;
}

/** The best AUC from having a value at all, from its size, and from its category or range. */
function aucAlone(values: Float64Array, judging: Judging & { ordered: boolean }): number {
  const auc = (scores: Float64Array): number => rocAuc(rankScores(judging.labels, scores));
  const eitherWay = (missing: number, present?: number): number =>
    0.5 + Math.abs(auc(values.map((x) => Number.isNaN(x) ? missing : present ?? x)) - 0.5);
  if (!judging.ordered) return Math.max(eitherWay(0, 1), auc(heldOutRates(values, judging)));

  const sorted = values.filter((value) => !Number.isNaN(value)).sort();
  const edges = Array.from(
    { length: BINS },
    (_, b) => sorted[Math.floor(b * sorted.length / BINS)],
  );
  const bins = values.map((value) => edges.findLastIndex((edge) => edge <= value));
  const bySize = [eitherWay(-Number.MAX_VALUE), eitherWay(Number.MAX_VALUE)];
  return Math.max(eitherWay(0, 1), ...bySize, auc(heldOutRates(bins, judging)));
}

/**
 * The share of positives in each example's group, among the entities of the other folds. With its
 * own label counted, any column of names or serial numbers would separate the labels perfectly.
 */
function heldOutRates(groups: Float64Array, { labels, folds }: Judging): Float64Array {
  const base = labels.reduce((sum, label) => sum + label, 0) / labels.length;
  const rates = new Float64Array(groups.length);
  for (let fold = 0; fold < FOLDS; fold++) {
    const tallies = new Map<number, { positives: number; all: number }>();
    // Each group starts with one example at the base rate.
    const tallyOf = (group: number) => tallies.get(group) ?? { positives: base, all: 1 };
    groups.forEach((group, i) => {
      if (folds[i] === fold) return;
      const { positives, all } = tallyOf(group);
      tallies.set(group, { positives: positives + labels[i], all: all + 1 });
    });
    groups.forEach((group, i) => {
      if (folds[i] === fold) rates[i] = tallyOf(group).positives / tallyOf(group).all;
    });
  }
  return rates;
}
